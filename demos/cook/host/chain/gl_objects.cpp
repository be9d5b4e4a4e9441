#include "cook/host/chain/gl_objects.hpp"

#include "common/errors.hpp"

#include <algorithm>

namespace demo::cook {
namespace {

GLenum internal_format(const Type& type) {
    const bool floats = type.scalar == Scalar::float32;
    switch (type.components) {
        case 1: return floats ? GL_R32F : GL_R8;
        case 2: return floats ? GL_RG32F : GL_RG8;
        default: return floats ? GL_RGBA32F : GL_RGBA8;
    }
}

}  // namespace

gl::Buffer make_zeroed_buffer(std::size_t bytes) {
    gl::Buffer buffer = gl::make_buffer();
    glNamedBufferData(buffer.name(), static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_DRAW);
    gl::check("make a buffer of " + std::to_string(bytes) + " bytes");
    glClearNamedBufferData(buffer.name(), GL_R8, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    return buffer;
}

gl::Texture make_zeroed_texture(const Type& type, int3 extent) {
    const bool volume = type.kind == Kind::volume;
    const int longest = std::max({extent.x, extent.y, extent.z});
    const int limit = gl::integer(volume ? GL_MAX_3D_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE);
    if (longest > limit) {
        throw BadInput{std::string{volume ? "a volume" : "an image"} + " has a side of " +
                       std::to_string(longest) + ", but this GPU's textures end at " +
                       std::to_string(limit)};
    }
    gl::Texture texture = gl::make_texture(volume ? GL_TEXTURE_3D : GL_TEXTURE_2D);
    if (volume) {
        glTextureStorage3D(texture.name(), 1, internal_format(type), extent.x, extent.y, extent.z);
    } else {
        glTextureStorage2D(texture.name(), 1, internal_format(type), extent.x, extent.y);
    }
    gl::check("make a texture");
    glClearTexImage(texture.name(), 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    return texture;
}

}  // namespace demo::cook
