#include "support/gl_objects.hpp"

#include <algorithm>
#include <stdexcept>

#include "support/gl_formats.hpp"

namespace glcu::test {
namespace {

GLuint create_buffer() {
    GLuint name = 0;
    glCreateBuffers(1, &name);
    return name;
}

GLuint create_image(GLenum target) {
    GLuint name = 0;
    if (target == GL_RENDERBUFFER) {
        glCreateRenderbuffers(1, &name);
    } else {
        glCreateTextures(target, 1, &name);
    }
    return name;
}

bool has_depth(GLenum target) {
    return target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY ||
           target == GL_TEXTURE_CUBE_MAP_ARRAY;
}

void allocate_immutable(GLuint name, const ImageSpec& spec) {
    const auto [x, y, z] = spec.extent;
    if (spec.target == GL_TEXTURE_1D) {
        glTextureStorage1D(name, spec.levels, spec.format, x);
    } else if (spec.target == GL_TEXTURE_2D_MULTISAMPLE) {
        glTextureStorage2DMultisample(name, spec.samples, spec.format, x, y, GL_TRUE);
    } else if (spec.target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY) {
        glTextureStorage3DMultisample(name, spec.samples, spec.format, x, y, z, GL_TRUE);
    } else if (has_depth(spec.target)) {
        glTextureStorage3D(name, spec.levels, spec.format, x, y, z);
    } else {
        glTextureStorage2D(name, spec.levels, spec.format, x, y);
    }
}

/// Specifies one level of the bound texture.
void allocate_level(const ImageSpec& spec, int level) {
    const GlFormat* known = find_format(spec.format);
    const GLenum layout = known != nullptr ? known->layout : spec.layout;
    const GLenum type = known != nullptr ? known->type : GL_UNSIGNED_BYTE;
    const auto format = static_cast<GLint>(spec.format);
    const auto shrunk = [level](int size) { return std::max(1, size / (1 << level)); };
    const int x = shrunk(spec.extent.x);
    const int y = shrunk(spec.extent.y);
    if (has_depth(spec.target)) {
        const int z = spec.target == GL_TEXTURE_3D ? shrunk(spec.extent.z) : spec.extent.z;
        glTexImage3D(spec.target, level, format, x, y, z, 0, layout, type, nullptr);
    } else if (spec.target == GL_TEXTURE_CUBE_MAP) {
        for (GLenum face = 0; face < 6; ++face) {
            glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, format, x, y, 0, layout,
                         type, nullptr);
        }
    } else {
        glTexImage2D(spec.target, level, format, x, y, 0, layout, type, nullptr);
    }
}

GLenum binding_of(GLenum target) {
    switch (target) {
        case GL_TEXTURE_3D: return GL_TEXTURE_BINDING_3D;
        case GL_TEXTURE_2D_ARRAY: return GL_TEXTURE_BINDING_2D_ARRAY;
        case GL_TEXTURE_CUBE_MAP: return GL_TEXTURE_BINDING_CUBE_MAP;
        case GL_TEXTURE_RECTANGLE: return GL_TEXTURE_BINDING_RECTANGLE;
        default: return GL_TEXTURE_BINDING_2D;
    }
}

void allocate_resizable(GLuint name, const ImageSpec& spec) {
    GLint texture = 0;
    GLint unpack_buffer = 0;
    glGetIntegerv(binding_of(spec.target), &texture);
    glGetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &unpack_buffer);
    glBindTexture(spec.target, name);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (int level = 0; level < spec.levels; ++level) allocate_level(spec, level);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, static_cast<GLuint>(unpack_buffer));
    glBindTexture(spec.target, static_cast<GLuint>(texture));
}

}  // namespace

GlBuffer::GlBuffer(std::size_t size, Storage storage) : GlBuffer{Bytes(size), storage} {}

GlBuffer::GlBuffer(std::span<const std::byte> contents, Storage storage)
    : GlObject{create_buffer(), glDeleteBuffers} {
    const auto size = static_cast<GLsizeiptr>(contents.size());
    if (storage == Storage::immutable) {
        glNamedBufferStorage(name(), size, contents.data(), 0);
    } else {
        glNamedBufferData(name(), size, contents.data(), GL_DYNAMIC_DRAW);
    }
}

void GlBuffer::resize(std::size_t size) const {
    glNamedBufferData(name(), static_cast<GLsizeiptr>(size), nullptr, GL_DYNAMIC_DRAW);
}

GlTexture::GlTexture(const ImageSpec& spec)
    : GlObject{create_image(spec.target),
               spec.target == GL_RENDERBUFFER ? glDeleteRenderbuffers : glDeleteTextures},
      spec_{spec} {
    if (spec.extent.x != 0) respecify(spec.format, spec.extent);
}

void GlTexture::respecify(GLenum format, int3 extent) {
    spec_.format = format;
    spec_.extent = extent;
    if (spec_.target == GL_RENDERBUFFER) {
        glNamedRenderbufferStorageMultisample(name(), spec_.samples, format, extent.x, extent.y);
    } else if (spec_.storage == Storage::immutable) {
        allocate_immutable(name(), spec_);
    } else {
        allocate_resizable(name(), spec_);
    }
}

std::size_t GlTexture::size_bytes(int level) const {
    const GlFormat* format = find_format(spec_.format);
    if (format == nullptr) throw std::invalid_argument{"the texture's format is not shareable"};
    return texel_count(extent(level)) * format->texel_bytes();
}

}  // namespace glcu::test
