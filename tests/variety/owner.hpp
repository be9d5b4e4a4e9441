#pragma once

// glcu's owners behind one interface, since a case chooses their types at run time.

#include <cuda_runtime_api.h>
#include <glad/gl.h>

#include <cstddef>
#include <memory>

#include <glcu/glcu.hpp>

#include "support/gl_formats.hpp"
#include "variety/cases/case.hpp"

namespace glcu::test::variety {

class Owner {
public:
    /// What the owner says about its object. A buffer is one row of bytes.
    struct Shape {
        int3 extent{};
        int levels = 1;
    };

    static Owner of_buffer(const Case& drawn, GLuint name);
    static Owner of_shared_buffer(const Case& drawn, std::size_t size);
    static Owner of_image(const Case& drawn, GLuint name, GLenum target, const GlFormat& format);

    [[nodiscard]] Resource& resource() const { return *resource_; }
    [[nodiscard]] Shape shape() const { return type_->shape(*resource_); }

    /// Queues a copy between a box of the mapped object and tightly packed host memory. `kind` is
    /// cudaMemcpyDeviceToHost or cudaMemcpyHostToDevice.
    [[nodiscard]] cudaError_t copy(const ScopedMap& mapped, cudaStream_t stream,
                                   cudaMemcpyKind kind, int level, const Box& box,
                                   std::byte* host) const;

    /// The calls that depend on the owner's C++ type.
    struct Type {
        Resource* (*make)(unsigned name_or_size, Options options);
        Shape (*shape)(const Resource& owner);
        /// The device pointer of a buffer, or the cudaArray_t of an image.
        const void* (*memory)(const ScopedMap& mapped, const Resource& owner, int level, int face);
    };

private:
    Owner(const Type& type, unsigned name_or_size, Options options, GLenum target,
          std::size_t texel_bytes)
        : type_{&type},
          resource_{type.make(name_or_size, options)},
          target_{target},
          texel_bytes_{texel_bytes} {}

    const Type* type_;
    std::unique_ptr<Resource> resource_;
    GLenum target_;  ///< GL_BUFFER for a buffer.
    std::size_t texel_bytes_;
};

}  // namespace glcu::test::variety
