#pragma once

// Owners of images whose target and format are known only at run time.
//
//     glcu::AnyTexture frame{name};
//     glcu::ScopedMap mapped{stream, frame};
//     cudaArray_t array = mapped.array(frame);
//     auto surface = mapped.surface(frame).as<glcu::Surface2D<uchar4>>();
//
// They follow the image through changes of size and of format. Give them Access::read_only where a
// typed owner would have a const type.

#include "glcu/resource.hpp"
#include "glcu/texel_format.hpp"

namespace glcu {

/// The base class of every owner of a texture or a renderbuffer, typed or not. Its members describe
/// the image as it was at the last registration or map.
class ImageResource : public Resource {
public:
    /// The size of level 0, in texels. z counts slices, layers or faces. It is all zero for an
    /// empty image.
    [[nodiscard]] int3 extent() const { return state()->storage().extent; }

    /// The number of mip levels.
    [[nodiscard]] int levels() const { return state()->storage().levels; }

    /// The channels that CUDA sees, and their type.
    [[nodiscard]] TexelFormat format() const {
        const detail::Format& stored = *state()->storage().format;
        return detail::to_texel_format(stored.texel, stored.encoding);
    }

    /// The texture's target, such as GL_TEXTURE_3D, or GL_RENDERBUFFER.
    [[nodiscard]] unsigned gl_target() const { return state()->storage().target; }

protected:
    ImageResource(const detail::Request& request, SourceLocation where)
        : Resource{request, where} {}

    // Protected, so that one kind of owner cannot be assigned to another through this base.
    ImageResource(ImageResource&&) noexcept = default;
    ImageResource& operator=(ImageResource&&) noexcept = default;
};

/// Shares a 2D, rectangle, 3D, array or cube map texture.
class AnyTexture : public ImageResource {
public:
    /// Registers the texture `gl_name` of the current GL context. Throws Error unless it exists,
    /// has been allocated, and has a target and a format that CUDA can share or `options` lets glcu
    /// convert. The driver may wait for GL and the device.
    explicit AnyTexture(unsigned gl_name, Options options = {},
                        SourceLocation where = SourceLocation::current())
        : ImageResource{{detail::Kind::any_texture,
                         gl_name,
                         {},
                         options.access == Access::read_only,
                         options},
                        where} {}
};

/// Shares a colour renderbuffer that has one sample, or converts a depth or multisampled one.
class AnyRenderbuffer : public ImageResource {
public:
    /// Throws and waits as AnyTexture's constructor does.
    explicit AnyRenderbuffer(unsigned gl_name, Options options = {},
                             SourceLocation where = SourceLocation::current())
        : ImageResource{{detail::Kind::renderbuffer,
                         gl_name,
                         {},
                         options.access == Access::read_only,
                         options},
                        where} {}
};

}  // namespace glcu
