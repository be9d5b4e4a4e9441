#pragma once

// Moves bytes to and from GL objects. Bindings and pixel-store state are left as they were.

#include <glad/gl.h>
#include <vector_types.h>

#include <array>
#include <cstddef>
#include <span>

#include "support/bytes.hpp"

namespace glcu::test {

/// The pixel-store state that affects uncompressed transfers.
inline constexpr auto pixel_store = std::to_array<GLenum>(
    {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_PIXELS,
     GL_PACK_SKIP_ROWS, GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES, GL_UNPACK_ALIGNMENT,
     GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
     GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES});

/// One mip level of a texture with all its layers or faces, or (GL_RENDERBUFFER) a renderbuffer.
struct GlImage {
    GLuint name = 0;
    GLenum target = GL_TEXTURE_2D;
    int level = 0;
};

/// Zero where the image has no storage. z counts slices, layers or faces.
int3 image_extent(GlImage image);
GLenum image_format(GlImage image);

/// Tightly packed texels, x fastest. The format must be one of shareable_formats().
Bytes read_image(GlImage image);
void write_image(GlImage image, std::span<const std::byte> texels);

std::size_t buffer_size(GLuint buffer);
Bytes read_buffer(GLuint buffer);
/// Overwrites the start of the buffer, which may be immutable.
void write_buffer(GLuint buffer, std::span<const std::byte> bytes);

inline std::size_t texel_count(int3 extent) {
    return static_cast<std::size_t>(extent.x) * static_cast<std::size_t>(extent.y) *
           static_cast<std::size_t>(extent.z);
}

}  // namespace glcu::test
