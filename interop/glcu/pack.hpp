#pragma once

#include <type_traits>

#include "glcu/buffer.hpp"
#include "glcu/detail/map/pack_level.hpp"

namespace glcu {

/// An attachment point of a framebuffer. The values are GL's.
enum class Attachment : unsigned {
    color0 = 0x8CE0,
    color1,
    color2,
    color3,
    color4,
    color5,
    color6,
    color7,
    depth = 0x8D00,
};

/// Whatever is attached at one point of a framebuffer of the current context.
struct Framebuffer {
    /// The attachment has no default, because `pack({name}, buffer)` names a texture.
    constexpr Framebuffer(unsigned name, Attachment point) : gl_name{name}, attachment{point} {}

    /// 0 is the window, which has `color0` (its back buffer, if it has two) and perhaps `depth`.
    unsigned gl_name;
    Attachment attachment;
};

/// Copies a texture's texels into a buffer with a GL shader, and returns the number of elements
/// written. They start at element `offset`, with x varying fastest and the bottom row first. It is
/// for the textures that CUDA cannot register: depth, RGB, packed, SNORM and compressed ones.
///
///     glcu::pack(depth_texture, depths);
///     glcu::ScopedMap mapped{stream, depths};
///
/// GL converts to T's channel type. A scalar T receives each texel's channels in turn; a vector, of
/// three channels too, receives one texel. Depth needs a scalar. Throws Error, having written
/// nothing, if the buffer is mapped or too small, or T cannot hold the format's channels. The first
/// call for each kind of image and T compiles a shader.
template <class T,
          detail::EnableIf<is_texel<T> || detail::has_three_channels<std::remove_const_t<T>>> = 0>
size_t pack(unsigned texture_name, const Buffer<T>& buffer, size_t offset = 0,
            LevelOptions options = {}, SourceLocation where = SourceLocation::current()) {
    return detail::located(where, [&] {
        return detail::pack_level(texture_name, options.level,
                                  *detail::ResourceAccess::state(buffer),
                                  detail::element_layout<std::remove_const_t<T>>(), offset);
    });
}

/// Packs an attachment in the same way. It may be a renderbuffer, a level or layer of a texture, or
/// one of the window's buffers. Of a multisampled image, colours are averaged, and depth and
/// integers are taken from sample 0.
///
///     for (const Camera& camera : cameras) {
///         draw(camera);
///         at += glcu::pack(glcu::Framebuffer{fbo, glcu::Attachment::depth}, depths, at);
///     }
///     glcu::ScopedMap mapped{stream, depths};  // One hand-off for all the cameras.
///
/// It also throws if the framebuffer does not exist or has nothing attached there.
template <class T,
          detail::EnableIf<is_texel<T> || detail::has_three_channels<std::remove_const_t<T>>> = 0>
size_t pack(Framebuffer source, const Buffer<T>& buffer, size_t offset = 0,
            SourceLocation where = SourceLocation::current()) {
    return detail::located(where, [&] {
        return detail::pack_attachment(source.gl_name, static_cast<unsigned>(source.attachment),
                                       *detail::ResourceAccess::state(buffer),
                                       detail::element_layout<std::remove_const_t<T>>(), offset);
    });
}

}  // namespace glcu
