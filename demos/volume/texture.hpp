#pragma once

#include "common/gl.hpp"

#include <vector_types.h>

namespace demo::volume {

/// The three names that GL has for one layout of texels.
struct TexelFormat {
    GLenum internal;
    GLenum channels;
    GLenum type;
};

constexpr TexelFormat format_of(uchar4 /*texel*/) { return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}; }
constexpr TexelFormat format_of(unsigned short /*texel*/) {
    return {GL_R16, GL_RED, GL_UNSIGNED_SHORT};
}

/// A 3D texture that reads as zero outside. Throws `BadInput` if it is beyond the GPU's limits.
gl::Texture make_volume_texture(int3 size, TexelFormat format);

}  // namespace demo::volume
