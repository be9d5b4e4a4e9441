#include "support/gl_transfer.hpp"

#include <array>
#include <stdexcept>

#include "support/gl_formats.hpp"

namespace glcu::test {
namespace {

/// Sets GL up for tightly packed transfers to and from client memory, until the end of the scope.
class TightPixels {
public:
    TightPixels() {
        for (std::size_t i = 0; i < pixel_store.size(); ++i) {
            glGetIntegerv(pixel_store[i], &saved_[i]);
            const bool alignment =
                pixel_store[i] == GL_PACK_ALIGNMENT || pixel_store[i] == GL_UNPACK_ALIGNMENT;
            glPixelStorei(pixel_store[i], alignment ? 1 : 0);
        }
        glGetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &pack_buffer_);
        glGetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &unpack_buffer_);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    }
    TightPixels(const TightPixels&) = delete;
    TightPixels& operator=(const TightPixels&) = delete;
    ~TightPixels() {
        for (std::size_t i = 0; i < pixel_store.size(); ++i)
            glPixelStorei(pixel_store[i], saved_[i]);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, static_cast<GLuint>(pack_buffer_));
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, static_cast<GLuint>(unpack_buffer_));
    }

private:
    std::array<GLint, pixel_store.size()> saved_{};
    GLint pack_buffer_ = 0;
    GLint unpack_buffer_ = 0;
};

GLint query(GlImage image, GLenum of_texture, GLenum of_renderbuffer) {
    GLint value = 0;
    if (image.target == GL_RENDERBUFFER) {
        glGetNamedRenderbufferParameteriv(image.name, of_renderbuffer, &value);
    } else {
        glGetTextureLevelParameteriv(image.name, image.level, of_texture, &value);
    }
    return value;
}

const GlFormat& format_of(GlImage image) {
    const GlFormat* format = find_format(image_format(image));
    if (format == nullptr) throw std::invalid_argument{"the image's format is not shareable"};
    return *format;
}

/// Creates a texture of the renderbuffer's size and format. Copying through a texture is the only
/// way to transfer a renderbuffer's texels exactly.
GlImage scratch_for(GlImage renderbuffer) {
    const int3 extent = image_extent(renderbuffer);
    GlImage scratch;
    glCreateTextures(GL_TEXTURE_2D, 1, &scratch.name);
    glTextureStorage2D(scratch.name, 1, format_of(renderbuffer).internal, extent.x, extent.y);
    // glCopyImageSubData needs a complete texture, and an integer texture is complete only with
    // these filters.
    glTextureParameteri(scratch.name, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(scratch.name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return scratch;
}

void copy_image(GlImage from, GlImage to) {
    const int3 extent = image_extent(from);
    glCopyImageSubData(from.name, from.target, 0, 0, 0, 0, to.name, to.target, 0, 0, 0, 0, extent.x,
                       extent.y, 1);
}

/// Binds a cube map and transfers its faces one by one. NVIDIA's driver gets the faces of a mutable
/// cube map wrong when they are addressed by a z offset.
template <class Byte, class Transfer>
void for_each_face(GlImage cube, std::span<Byte> texels, const Transfer& transfer) {
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    glActiveTexture(GL_TEXTURE31);  // No test binds anything there.
    glBindTexture(GL_TEXTURE_CUBE_MAP, cube.name);
    for (GLenum face = 0; face < 6; ++face) {
        transfer(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, &texels[texels.size() / 6 * face]);
    }
    glBindTexture(GL_TEXTURE_CUBE_MAP, 0);
    glActiveTexture(static_cast<GLenum>(active));
}

Bytes read_texture(GlImage image) {
    const GlFormat& format = format_of(image);
    const int3 extent = image_extent(image);
    const std::size_t slice_bytes = texel_count({extent.x, extent.y, 1}) * format.texel_bytes();
    Bytes texels(texel_count(extent) * format.texel_bytes());
    const TightPixels tight;
    if (image.target == GL_TEXTURE_CUBE_MAP) {
        for_each_face(image, std::span{texels}, [&](GLenum face, void* to) {
            glGetTexImage(face, image.level, format.layout, format.type, to);
        });
        return texels;
    }
    // GL counts the bytes of one call in 32 bits, so large volumes need several.
    for (int z = 0; z < extent.z; ++z) {
        glGetTextureSubImage(image.name, image.level, 0, 0, z, extent.x, extent.y, 1, format.layout,
                             format.type, static_cast<GLsizei>(slice_bytes),
                             &texels[static_cast<std::size_t>(z) * slice_bytes]);
    }
    return texels;
}

void write_texture(GlImage image, std::span<const std::byte> texels) {
    const GlFormat& format = format_of(image);
    const int3 extent = image_extent(image);
    if (texels.size() != texel_count(extent) * format.texel_bytes()) {
        throw std::invalid_argument{"the bytes do not fill the image exactly"};
    }
    const TightPixels tight;
    if (image.target == GL_TEXTURE_2D || image.target == GL_TEXTURE_RECTANGLE) {
        glTextureSubImage2D(image.name, image.level, 0, 0, extent.x, extent.y, format.layout,
                            format.type, texels.data());
    } else if (image.target == GL_TEXTURE_CUBE_MAP) {
        for_each_face(image, texels, [&](GLenum face, const void* from) {
            glTexSubImage2D(face, image.level, 0, 0, extent.x, extent.y, format.layout, format.type,
                            from);
        });
    } else {
        glTextureSubImage3D(image.name, image.level, 0, 0, 0, extent.x, extent.y, extent.z,
                            format.layout, format.type, texels.data());
    }
}

}  // namespace

int3 image_extent(GlImage image) {
    int3 extent{query(image, GL_TEXTURE_WIDTH, GL_RENDERBUFFER_WIDTH),
                query(image, GL_TEXTURE_HEIGHT, GL_RENDERBUFFER_HEIGHT), 1};
    if (extent.x == 0) return {0, 0, 0};
    if (image.target == GL_TEXTURE_CUBE_MAP) extent.z = 6;
    if (image.target == GL_TEXTURE_3D || image.target == GL_TEXTURE_2D_ARRAY) {
        glGetTextureLevelParameteriv(image.name, image.level, GL_TEXTURE_DEPTH, &extent.z);
    }
    return extent;
}

GLenum image_format(GlImage image) {
    return static_cast<GLenum>(
        query(image, GL_TEXTURE_INTERNAL_FORMAT, GL_RENDERBUFFER_INTERNAL_FORMAT));
}

Bytes read_image(GlImage image) {
    if (image.target != GL_RENDERBUFFER) return read_texture(image);
    const GlImage scratch = scratch_for(image);
    copy_image(image, scratch);
    Bytes texels = read_texture(scratch);
    glDeleteTextures(1, &scratch.name);
    return texels;
}

void write_image(GlImage image, std::span<const std::byte> texels) {
    if (image.target != GL_RENDERBUFFER) {
        write_texture(image, texels);
        return;
    }
    const GlImage scratch = scratch_for(image);
    write_texture(scratch, texels);
    copy_image(scratch, image);
    glDeleteTextures(1, &scratch.name);
}

std::size_t buffer_size(GLuint buffer) {
    GLint64 size = 0;
    glGetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &size);
    return static_cast<std::size_t>(size);
}

Bytes read_buffer(GLuint buffer) {
    Bytes bytes(buffer_size(buffer));
    if (bytes.empty()) return bytes;
    glGetNamedBufferSubData(buffer, 0, static_cast<GLsizeiptr>(bytes.size()), bytes.data());
    return bytes;
}

void write_buffer(GLuint buffer, std::span<const std::byte> bytes) {
    if (bytes.empty()) return;
    const auto size = static_cast<GLsizeiptr>(bytes.size());
    GLuint staging = 0;
    glCreateBuffers(1, &staging);
    glNamedBufferStorage(staging, size, bytes.data(), 0);
    glCopyNamedBufferSubData(staging, buffer, 0, 0, size);
    glDeleteBuffers(1, &staging);
}

}  // namespace glcu::test
