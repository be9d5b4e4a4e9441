#pragma once

// Owners of images whose texels have the type T. With a const T, CUDA only reads them.
//
//     glcu::Texture3D<float> density{name};
//     glcu::ScopedMap mapped{stream, density};
//     advect<<<grid, block, 0, stream>>>(mapped.surface(density));
//
// With Conversion::allowed they also take images that CUDA cannot register:
//
//     glcu::Texture2D<const float> depth{name, {.conversion = glcu::Conversion::allowed}};
//
// They have the members of ImageResource and Resource.

#include <type_traits>

#include "glcu/any_texture.hpp"
#include "glcu/texel.hpp"

namespace glcu {

namespace detail {
namespace no_adl {
template <class T, Kind K>
class Image;
}
using no_adl::Image;
}  // namespace detail

/// Shares a GL_TEXTURE_2D or a GL_TEXTURE_RECTANGLE, or converts a GL_TEXTURE_1D or a
/// GL_TEXTURE_2D_MULTISAMPLE.
template <class T>
using Texture2D = detail::Image<T, detail::Kind::texture_2d>;

/// Shares a GL_TEXTURE_3D.
template <class T>
using Texture3D = detail::Image<T, detail::Kind::texture_3d>;

/// Shares a GL_TEXTURE_2D_ARRAY, or converts a GL_TEXTURE_2D_MULTISAMPLE_ARRAY.
template <class T>
using Texture2DArray = detail::Image<T, detail::Kind::texture_2d_array>;

/// Shares a GL_TEXTURE_CUBE_MAP, with all six faces.
template <class T>
using TextureCube = detail::Image<T, detail::Kind::texture_cube>;

/// Shares a colour renderbuffer that has one sample, or converts a depth or multisampled one.
template <class T>
using Renderbuffer = detail::Image<T, detail::Kind::renderbuffer>;

/// The constructor of all five.
template <class T, detail::Kind K>
class detail::no_adl::Image : public ImageResource {
    static_assert(RequireTexel<T>::satisfied);

public:
    /// Registers the object `gl_name` of the current GL context. Throws Error unless it exists, has
    /// this owner's target, has been allocated, and has a format that suits T. The driver may wait
    /// for GL and the device.
    explicit Image(unsigned gl_name, Options options = {},
                   SourceLocation where = SourceLocation::current())
        : ImageResource{{K, gl_name, TexelLayout::of<T>(), std::is_const_v<T>, options}, where} {}
};

}  // namespace glcu
