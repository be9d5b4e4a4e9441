#pragma once

#include "common/gl.hpp"

#include <vector_types.h>

#include <cstdint>
#include <vector>

namespace demo::volume {

/// GL's internal format, pixel format and pixel type for one kind of texel.
struct TexelFormat {
    GLenum internal;
    GLenum channels;
    GLenum type;
};

constexpr TexelFormat format_of(uchar4 /*texel*/) { return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}; }
constexpr TexelFormat format_of(std::uint8_t /*texel*/) {
    return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
}
constexpr TexelFormat format_of(std::uint16_t /*texel*/) {
    return {GL_R16, GL_RED, GL_UNSIGNED_SHORT};
}
constexpr TexelFormat format_of(float /*texel*/) { return {GL_R32F, GL_RED, GL_FLOAT}; }

/// Calls `f` with a value of the C++ texel type for `format`, which is GL_R8, GL_R16 or GL_R32F.
template <class Function>
auto with_voxel(GLenum format, Function f) {
    if (format == GL_R8) return f(std::uint8_t{});
    return format == GL_R16 ? f(std::uint16_t{}) : f(float{});
}

/// Throws `BadInput` if the texture is beyond the GPU's limits.
gl::Texture make_volume_texture(int3 size, TexelFormat format, GLint wrap = GL_CLAMP_TO_EDGE);

int3 size_of(GLuint texture);
GLenum internal_format(GLuint texture);

/// Reads whole slices as the floats that a shader would sample. `channels` is GL_RED, GL_RG or
/// GL_RGBA.
std::vector<float> read_floats(GLuint texture, GLenum channels, int first_slice, int slices);

}  // namespace demo::volume
