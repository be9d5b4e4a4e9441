#include "variety/gl/image_transfer.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "support/gl_objects.hpp"

namespace glcu::test::variety {
namespace {

GLenum cube_face(int index) { return GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(index); }

std::size_t slice_size(const ImageLevel& image, const Box& box) {
    return texel_count({box.extent.x, box.extent.y, 1}) * image.format->texel_bytes();
}

/// `start` is the address of the texels, or their offset in the bound pixel buffer. Cube maps go
/// face by face, because NVIDIA's driver gets the faces of a mutable one wrong when given a z.
void upload_box(const ImageLevel& image, const Box& box, std::uintptr_t start) {
    const auto [x, y, z] = box.offset;
    const auto [width, height, depth] = box.extent;
    const GlFormat& format = *image.format;
    const auto slice = [&](int index) {
        return reinterpret_cast<const void*>(
            start + (static_cast<std::size_t>(index) * slice_size(image, box)));
    };
    if (image.target == GL_TEXTURE_CUBE_MAP) {
        glBindTexture(image.target, image.name);
        for (int i = 0; i < depth; ++i) {
            glTexSubImage2D(cube_face(z + i), image.level, x, y, width, height, format.layout,
                            format.type, slice(i));
        }
        glBindTexture(image.target, 0);
    } else if (image.target == GL_TEXTURE_2D || image.target == GL_TEXTURE_RECTANGLE) {
        glTextureSubImage2D(image.name, image.level, x, y, width, height, format.layout,
                            format.type, slice(0));
    } else {
        glTextureSubImage3D(image.name, image.level, x, y, z, width, height, depth, format.layout,
                            format.type, slice(0));
    }
}

/// For a cube map, the box must be the whole level.
void download_box(const ImageLevel& image, const Box& box, std::span<std::byte> texels) {
    const GlFormat& format = *image.format;
    if (image.target != GL_TEXTURE_CUBE_MAP) {
        glGetTextureSubImage(image.name, image.level, box.offset.x, box.offset.y, box.offset.z,
                             box.extent.x, box.extent.y, box.extent.z, format.layout, format.type,
                             static_cast<GLsizei>(texels.size()), texels.data());
        return;
    }
    glBindTexture(image.target, image.name);
    for (int face = 0; face < 6; ++face) {
        glGetTexImage(cube_face(face), image.level, format.layout, format.type,
                      &texels[static_cast<std::size_t>(face) * slice_size(image, box)]);
    }
    glBindTexture(image.target, 0);
}

/// The other side of a glCopyImageSubData.
class ScratchArray {
public:
    ScratchArray(const GlFormat& format, int3 extent)
        : texture_{{.target = GL_TEXTURE_2D_ARRAY, .format = format.internal, .extent = extent}},
          format_{&format} {
        glTextureParameteri(texture_.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTextureParameteri(texture_.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }

    [[nodiscard]] ImageLevel image() const {
        return {texture_.name(), GL_TEXTURE_2D_ARRAY, format_};
    }

private:
    GlTexture texture_;
    const GlFormat* format_;
};

void copy_texels(const ImageLevel& from, int3 source, const ImageLevel& to, int3 target,
                 int3 size) {
    glCopyImageSubData(from.name, from.target, from.level, source.x, source.y, source.z, to.name,
                       to.target, to.level, target.x, target.y, target.z, size.x, size.y, size.z);
}

/// Attaches each slice of the box in turn, and calls `work` with the offset of its texels.
template <class Work>
void for_each_attached(const ImageLevel& image, const Box& box, const Work& work) {
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    {
        const FramebufferBinding bound{framebuffer};
        for (int i = 0; i < box.extent.z; ++i) {
            attach_layer(image, box.offset.z + i);
            work(static_cast<std::size_t>(i) * slice_size(image, box));
        }
    }
    glDeleteFramebuffers(1, &framebuffer);
}

/// The value of a normalised, half or float channel. A half must be a normal number.
float channel_value(const GlFormat& format, std::uint32_t bits) {
    if (format.type == GL_FLOAT) return std::bit_cast<float>(bits);
    if (format.type != GL_HALF_FLOAT) {
        return static_cast<float>(bits) / (format.channel_bytes == 1 ? 255.0F : 65535.0F);
    }
    const float size = std::ldexp(static_cast<float>(0x400U | (bits & 0x3FFU)),
                                  static_cast<int>((bits >> 10U) & 0x1FU) - 25);
    return (bits & 0x8000U) != 0 ? -size : size;
}

void clear_attachment(const GlFormat& format, const std::byte* texel) {
    std::array<GLuint, 4> bits{};
    std::array<GLint, 4> integers{};
    std::array<GLfloat, 4> floats{};
    const auto size = static_cast<std::size_t>(format.channel_bytes);
    const int unused_bits = 32 - (8 * format.channel_bytes);
    for (std::size_t i = 0; i < static_cast<std::size_t>(format.channels); ++i) {
        std::memcpy(&bits[i], texel + (i * size), size);
        integers[i] = static_cast<GLint>(bits[i] << unused_bits) >> unused_bits;
        floats[i] = channel_value(format, bits[i]);
    }
    if (!format.is_integer()) {
        glClearBufferfv(GL_COLOR, 0, floats.data());
    } else if (is_signed(format)) {
        glClearBufferiv(GL_COLOR, 0, integers.data());
    } else {
        glClearBufferuiv(GL_COLOR, 0, bits.data());
    }
}

}  // namespace

bool is_supported_attachment(const ImageLevel& image) {
    GLenum status = 0;
    for_each_attached(image, {{}, {1, 1, 1}},
                      [&](std::size_t) { status = glCheckFramebufferStatus(GL_FRAMEBUFFER); });
    return status != GL_FRAMEBUFFER_UNSUPPORTED;
}

void attach_layer(const ImageLevel& image, int layer) {
    constexpr GLenum colour = GL_COLOR_ATTACHMENT0;
    if (image.target == GL_RENDERBUFFER) {
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, colour, GL_RENDERBUFFER, image.name);
    } else if (image.target == GL_TEXTURE_CUBE_MAP) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, colour, cube_face(layer), image.name, image.level);
    } else if (image.target == GL_TEXTURE_2D || image.target == GL_TEXTURE_RECTANGLE) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, colour, image.target, image.name, image.level);
    } else {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, colour, image.name, image.level, layer);
    }
}

void write_texels(Shaders& shaders, ImageWriter how, const ImageLevel& image, const Box& box,
                  std::span<const std::byte> texels) {
    const auto [x, y, z] = box.offset;
    const auto [width, height, depth] = box.extent;
    const GlFormat& format = *image.format;
    const auto address = reinterpret_cast<std::uintptr_t>(texels.data());
    switch (how) {
        case ImageWriter::upload:
        case ImageWriter::mipmap: upload_box(image, box, address); break;
        case ImageWriter::pixel_buffer: {
            const GlBuffer pixels{texels};
            glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixels.name());
            upload_box(image, box, 0);
            glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
            break;
        }
        case ImageWriter::copy: {
            const ScratchArray scratch{format, box.extent};
            upload_box(scratch.image(), {{}, box.extent}, address);
            copy_texels(scratch.image(), {}, image, box.offset, box.extent);
            break;
        }
        case ImageWriter::clear:
            glClearTexSubImage(image.name, image.level, x, y, z, width, height, depth,
                               format.layout, format.type, texels.data());
            break;
        case ImageWriter::clear_attachment:
            glEnable(GL_SCISSOR_TEST);
            glScissor(x, y, width, height);
            for_each_attached(image, box,
                              [&](std::size_t) { clear_attachment(format, texels.data()); });
            glDisable(GL_SCISSOR_TEST);
            break;
        case ImageWriter::draw:
            for_each_attached(image, box, [&](std::size_t offset) {
                shaders.draw(format, {box.offset, {box.extent.x, box.extent.y, 1}},
                             texels.subspan(offset));
            });
            break;
        case ImageWriter::store: shaders.store(image, box, texels); break;
    }
}

Bytes read_texels(Shaders& shaders, ImageReader how, const ImageLevel& image, const Box& box) {
    if (how == ImageReader::fetch) return shaders.fetch(image, box);
    const GlFormat& format = *image.format;
    Bytes texels(texel_count(box.extent) * format.texel_bytes());
    if (how == ImageReader::download) {
        download_box(image, box, texels);
    } else if (how == ImageReader::copy) {
        const ScratchArray scratch{format, box.extent};
        copy_texels(image, box.offset, scratch.image(), {}, box.extent);
        download_box(scratch.image(), {{}, box.extent}, texels);
    } else {
        for_each_attached(image, box, [&](std::size_t offset) {
            glReadPixels(box.offset.x, box.offset.y, box.extent.x, box.extent.y, format.layout,
                         format.type, &texels[offset]);
        });
    }
    return texels;
}

}  // namespace glcu::test::variety
