#include "volume/data/texture.hpp"

#include "common/errors.hpp"
#include "readers/voxels.hpp"

#include <algorithm>
#include <string>

namespace demo::volume {
namespace {

GLint property(GLuint texture, GLenum name) {
    GLint value = 0;
    glGetTextureLevelParameteriv(texture, 0, name, &value);
    return value;
}

}  // namespace

gl::Texture make_volume_texture(int3 size, TexelFormat format, GLint wrap) {
    const std::string volume = "a volume of " + to_string(size) + " voxels";
    const GLint limit = gl::integer(GL_MAX_3D_TEXTURE_SIZE);
    if (std::max({size.x, size.y, size.z}) > limit) {
        throw BadInput{volume + " is beyond this GPU's limit of " + std::to_string(limit) +
                       " a side"};
    }
    gl::Texture texture = gl::make_texture(GL_TEXTURE_3D, wrap);
    glTextureStorage3D(texture.name(), 1, format.internal, size.x, size.y, size.z);
    // A driver may defer the allocation, and so its failure, until the first use.
    glClearTexSubImage(texture.name(), 0, 0, 0, 0, 1, 1, 1, format.channels, format.type, nullptr);
    gl::check("hold " + volume);
    return texture;
}

int3 size_of(GLuint texture) {
    return {property(texture, GL_TEXTURE_WIDTH), property(texture, GL_TEXTURE_HEIGHT),
            property(texture, GL_TEXTURE_DEPTH)};
}

GLenum internal_format(GLuint texture) {
    return static_cast<GLenum>(property(texture, GL_TEXTURE_INTERNAL_FORMAT));
}

std::vector<float> read_floats(GLuint texture, GLenum channels, int first_slice, int slices) {
    const int3 size = size_of(texture);
    const std::size_t width = channels == GL_RGBA ? 4 : (channels == GL_RG ? 2 : 1);
    std::vector<float> values(width * voxel_count({size.x, size.y, slices}));
    const std::size_t slice = width * voxel_count({size.x, size.y, 1});
    // Read slice by slice, because the size argument of one call is a signed 32-bit integer.
    for (int z = 0; z < slices; ++z) {
        glGetTextureSubImage(texture, 0, 0, 0, first_slice + z, size.x, size.y, 1, channels,
                             GL_FLOAT, static_cast<GLsizei>(slice * sizeof(float)),
                             &values[slice * static_cast<std::size_t>(z)]);
    }
    gl::check("read a texture");
    return values;
}

}  // namespace demo::volume
