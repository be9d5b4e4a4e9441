#include "volume/texture.hpp"

#include "common/errors.hpp"
#include "volume/voxels.hpp"

#include <algorithm>
#include <string>

namespace demo::volume {

gl::Texture make_volume_texture(int3 size, TexelFormat format) {
    const std::string volume = "a volume of " + to_string(size) + " voxels";
    const GLint limit = gl::integer(GL_MAX_3D_TEXTURE_SIZE);
    if (std::max({size.x, size.y, size.z}) > limit) {
        throw BadInput{volume + " is beyond this GPU's limit of " + std::to_string(limit) +
                       " a side"};
    }
    gl::Texture texture = gl::make_texture(GL_TEXTURE_3D, GL_CLAMP_TO_BORDER);
    glTextureStorage3D(texture.name(), 1, format.internal, size.x, size.y, size.z);
    // A driver may put off the allocation, and its failure, until the first use.
    glClearTexSubImage(texture.name(), 0, 0, 0, 0, 1, 1, 1, format.channels, format.type, nullptr);
    gl::check("hold " + volume);
    return texture;
}

}  // namespace demo::volume
