#pragma once

#include <memory>

#include "glcu/detail/base/config.hpp"
#include "glcu/detail/base/non_movable.hpp"

namespace glcu::detail {

class Registration;

/// What one CUDA array holds: a mip level with all its slices or layers, or one face of a level of
/// a cube map.
struct Subimage {
    int level = 0;
    int face = 0;

    bool operator==(const Subimage& other) const {
        return level == other.level && face == other.face;
    }
};

/// One way to share a GL object's storage with CUDA. The rules are checked above the backends, so
/// that they are the same on every route. This base class shares nothing, which suits an empty
/// buffer.
///
/// A map calls leave_gl() on all its backends, maps their registrations in one call, and then calls
/// enter_cuda() on all of them. An unmap calls leave_cuda(), unmaps, and then calls enter_gl() and
/// write_back().
class Backend : NonMovable {
public:
    virtual ~Backend() = default;

    /// What the map call must include for this resource, if anything.
    [[nodiscard]] virtual Registration* registration() { return nullptr; }

    /// Whether the registration only orders the two APIs, so that any other would do instead.
    [[nodiscard]] virtual bool needs_only_order() const { return false; }

    /// Whether CUDA works on a copy of the object.
    [[nodiscard]] virtual bool is_copy() const { return false; }

    virtual void leave_gl() {}
    virtual void enter_cuda(cudaStream_t /*stream*/) {}
    virtual void leave_cuda(cudaStream_t /*stream*/) {}
    virtual void enter_gl(cudaStream_t /*stream*/) {}

    /// Copies CUDA's writes into the GL object. It is skipped if the object has changed meanwhile.
    virtual void write_back() {}

    // These are valid only while the resource is mapped.
    [[nodiscard]] virtual void* pointer() { return nullptr; }
    [[nodiscard]] virtual cudaArray_t array(Subimage /*subimage*/) { return nullptr; }

    /// All the levels together. This may be null for an image with one level, and for a cube map.
    [[nodiscard]] virtual cudaMipmappedArray_t mipmapped_array() { return nullptr; }
};

/// std::make_unique would instantiate a std::unique_ptr for each kind, in every file that includes
/// glcu.
template <class Kind, class... Arguments>
std::unique_ptr<Backend> make_backend(const Arguments&... arguments) {
    return std::unique_ptr<Backend>{new Kind{arguments...}};
}

}  // namespace glcu::detail
