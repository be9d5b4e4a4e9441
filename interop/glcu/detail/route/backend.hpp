#pragma once

#include "glcu/detail/base/config.hpp"
#include "glcu/detail/base/non_movable.hpp"

namespace glcu::detail {

class Registration;

/// What one CUDA array holds: a mip level with all its slices or layers, or one face of a cube
/// map's.
struct Part {
    int level = 0;
    int face = 0;

    bool operator==(const Part&) const = default;
};

/// One way to share one storage with CUDA. The rules are checked above it, so that every route
/// obeys them alike. The base class shares nothing, which suits a buffer of zero bytes.
///
/// A map calls leave_gl() on all its resources, maps their registrations in one call, and calls
/// enter_cuda() on all. An unmap calls leave_cuda(), unmaps, and calls enter_gl().
class Backend : NonMovable {
public:
    virtual ~Backend() = default;

    /// What the map call must include for this resource, if anything.
    [[nodiscard]] virtual Registration* registration() { return nullptr; }

    /// Whether the registration serves only to order the two APIs, so that any other does as well.
    [[nodiscard]] virtual bool needs_only_order() const { return false; }

    virtual void leave_gl() {}
    virtual void enter_cuda(cudaStream_t /*stream*/) {}
    virtual void leave_cuda(cudaStream_t /*stream*/) {}
    virtual void enter_gl(cudaStream_t /*stream*/) {}

    // While mapped: a buffer's memory, and a part of an image.
    [[nodiscard]] virtual void* pointer() { return nullptr; }
    [[nodiscard]] virtual cudaArray_t array(Part /*part*/) { return nullptr; }

    /// Where a sampler must be made of all the levels together, those.
    [[nodiscard]] virtual cudaMipmappedArray_t sampled_levels() { return nullptr; }
};

}  // namespace glcu::detail
