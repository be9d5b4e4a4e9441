#pragma once

#include "glcu/detail/gl/object.hpp"
#include "glcu/detail/route/context_pair.hpp"

// cuda_gl_interop.h declares these too, but it includes GL/gl.h, which GL loaders forbid.
// NOLINTBEGIN(readability-identifier-naming, readability-redundant-declaration)
extern "C" {
__host__ cudaError_t CUDARTAPI cudaGraphicsGLRegisterBuffer(cudaGraphicsResource** resource,
                                                            unsigned buffer, unsigned flags);
__host__ cudaError_t CUDARTAPI cudaGraphicsGLRegisterImage(cudaGraphicsResource** resource,
                                                           unsigned image, unsigned target,
                                                           unsigned flags);
}
// NOLINTEND(readability-identifier-naming, readability-redundant-declaration)

namespace glcu::detail {

/// A GL object's registration with CUDA.
class Registration : NonMovable {
public:
    /// Registers `name`, which is the request's object or a proxy of it. `target` is 0 for a
    /// buffer.
    Registration(const ContextPair& contexts, const Request& request, GlName name, gl::Enum target)
        : contexts_{contexts} {
        unsigned flags = cudaGraphicsRegisterFlagsNone;
        if (request.read_only) flags = cudaGraphicsRegisterFlagsReadOnly;
        if (!request.keeps_contents()) flags = cudaGraphicsRegisterFlagsWriteDiscard;
        const cudaError_t status =
            detail::cleared(target == 0 ? cudaGraphicsGLRegisterBuffer(&handle_, name, flags)
                                        : cudaGraphicsGLRegisterImage(
                                              &handle_, name, target,
                                              flags | cudaGraphicsRegisterFlagsSurfaceLoadStore));
        if (status != cudaSuccess) {
            detail::fail_cuda(status, {target == 0 ? "cudaGraphicsGLRegisterBuffer"
                                                   : "cudaGraphicsGLRegisterImage",
                                       " of ", request.label()});
        }
    }

    ~Registration() { contexts_.unregister(handle_, mapped_); }

    [[nodiscard]] cudaGraphicsResource_t handle() const { return handle_; }

    [[nodiscard]] bool is_mapped() const { return mapped_; }
    void set_mapped(bool mapped) { mapped_ = mapped; }

    /// A guard that could not unmap, for example because its GL context was not current, leaves
    /// this mapped.
    void finish_failed_unmap(cudaStream_t stream) noexcept {
        if (mapped_) detail::cleared(cudaGraphicsUnmapResources(1, &handle_, stream));
        mapped_ = false;
    }

private:
    const ContextPair& contexts_;
    cudaGraphicsResource_t handle_ = nullptr;
    bool mapped_ = false;
};

}  // namespace glcu::detail
