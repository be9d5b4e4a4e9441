#pragma once

#include "common/display.hpp"
#include "common/gl.hpp"

#include <glm/mat3x3.hpp>

namespace demo::volume {

/// Marches a ray for each pixel through a 3D texture. It uses compute shaders, which data-centre
/// cards run many times faster than fragment shaders.
class Renderer {
public:
    /// For a cube from -1 to 1 whose texels are emitted light and extinction.
    static Renderer glow();

    /// For one channel: the lit surface where it reaches `level`.
    static Renderer surface(const glm::mat3& world_from_texture, float level);

    void draw(const Frame& frame, const gl::Texture& volume) const;

private:
    Renderer(std::string_view shader, const glm::mat3& world_from_texture);

    gl::Program program_;
    gl::Texture color_map_{0};
};

}  // namespace demo::volume
