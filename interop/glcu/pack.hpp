#pragma once

#include <type_traits>

#include "glcu/buffer.hpp"
#include "glcu/detail/map/pack_level.hpp"

namespace glcu {

/// Has GL write a texture's texels into a buffer from element `offset` on, x fastest and bottom row
/// first, and returns the number of elements. It serves the textures that CUDA cannot register:
/// depth, RGB, packed, SNORM and compressed ones.
///
///     glcu::pack(depth_texture, depths);
///     glcu::ScopedMap mapped{stream, depths};
///
/// GL converts to T's channel type. A scalar T receives each texel's channels in turn; a vector, of
/// three channels too, receives one texel. Depth needs a scalar. Throws Error, having written
/// nothing, if the buffer is mapped or too small, or T does not suit.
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

}  // namespace glcu
