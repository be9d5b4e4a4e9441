#pragma once

#include <glcu/options.hpp>

#include <cuda_runtime_api.h>

#include <memory>

namespace demo::volume {

/// Writes `field(voxel)` to every texel of a GL 3D texture. A field is `Nebula` or `Rescaled`.
template <class Field>
class Writer {
public:
    Writer() = default;
    Writer(const Writer&) = delete;
    Writer(Writer&&) = delete;
    Writer& operator=(const Writer&) = delete;
    Writer& operator=(Writer&&) = delete;
    virtual ~Writer() = default;

    /// GL may sample the texture as soon as this returns.
    virtual void write(const Field& field) = 0;
};

/// Creates a writer that runs a kernel on `stream`. Any data that the field points to must be in
/// device memory.
template <class Field>
std::unique_ptr<Writer<Field>> make_cuda_writer(unsigned texture, cudaStream_t stream,
                                                glcu::Route route);

/// Creates the host reference, which evaluates the field on the CPU and uploads the result.
template <class Field>
std::unique_ptr<Writer<Field>> make_host_writer(unsigned texture, int3 size);

}  // namespace demo::volume
