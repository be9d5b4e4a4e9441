#pragma once

#include <type_traits>

#include "glcu/resource.hpp"
#include "glcu/texel.hpp"

namespace glcu {

namespace detail {

namespace no_adl {

/// The class behind the owners of textures and renderbuffers.
template <Texel T, Kind K>
class Image : public Resource {
public:
    /// Registers the object `gl_name` of the current GL context. Throws Error unless it exists, has
    /// this owner's target, has storage, and has a format that T suits. The driver may wait for GL
    /// and the device.
    explicit Image(unsigned gl_name, Options options = {},
                   SourceLocation where = SourceLocation::current())
        : Resource{{K, gl_name, TexelLayout::of<T>(), std::is_const_v<T>, options}, where} {}

    /// Of level 0, in texels, at the last registration or map. z counts slices, layers or faces.
    [[nodiscard]] int3 extent() const { return link()->storage().extent; }

    /// The number of mip levels at the last registration or map.
    [[nodiscard]] int levels() const { return link()->storage().levels; }
};

}  // namespace no_adl

using no_adl::Image;

}  // namespace detail

// Owners of images with texels of type T. With a const T, CUDA only reads. They have the
// members above, and throw and wait as those say.

/// GL_TEXTURE_2D or GL_TEXTURE_RECTANGLE.
template <class T>
using Texture2D = detail::Image<T, detail::Kind::texture_2d>;

/// GL_TEXTURE_3D.
template <class T>
using Texture3D = detail::Image<T, detail::Kind::texture_3d>;

/// GL_TEXTURE_2D_ARRAY.
template <class T>
using Texture2DArray = detail::Image<T, detail::Kind::texture_2d_array>;

/// GL_TEXTURE_CUBE_MAP, with all six faces.
template <class T>
using TextureCube = detail::Image<T, detail::Kind::texture_cube>;

/// A colour renderbuffer with one sample.
template <class T>
using Renderbuffer = detail::Image<T, detail::Kind::renderbuffer>;

}  // namespace glcu
