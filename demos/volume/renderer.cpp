#include "volume/renderer.hpp"

#include "common/embedded.hpp"
#include "common/image.hpp"

#include <glm/matrix.hpp>

namespace demo::volume {
namespace {

// As the shaders declare them.
namespace uniform {
constexpr GLint world_from_view = 0;
constexpr GLint view_half_size = 1;
constexpr GLint eye = 2;
constexpr GLint texture_from_world = 3;
constexpr GLint level = 4;
}  // namespace uniform
constexpr int group_side = 8;

GLuint groups_for(int pixels) {
    return static_cast<GLuint>((pixels + group_side - 1) / group_side);
}

void set_matrix(const gl::Program& program, GLint location, const glm::mat3& matrix) {
    glProgramUniformMatrix3fv(program.name(), location, 1, GL_FALSE, &matrix[0][0]);
}

}  // namespace

Renderer::Renderer(std::string_view shader, const glm::mat3& world_from_texture)
    : program_{gl::make_program({shader})} {
    set_matrix(program_, uniform::texture_from_world, glm::inverse(world_from_texture));
}

Renderer Renderer::glow() { return {"volume_glow.comp", glm::mat3{2.0F}}; }

Renderer Renderer::surface(const glm::mat3& world_from_texture, float level) {
    Renderer renderer{"volume_surface.comp", world_from_texture};
    glProgramUniform1f(renderer.program_.name(), uniform::level, level);
    const std::string strip = "assets/colormaps/tissue.png";
    renderer.color_map_ = gl::make_texture(decode_image(embedded(strip), strip), GL_SRGB8_ALPHA8);
    return renderer;
}

void Renderer::draw(const Frame& frame, const gl::Texture& volume) const {
    const glm::mat4 projection = frame.camera.projection(frame.canvas.aspect());
    const glm::vec3 eye = frame.camera.eye();
    glUseProgram(program_.name());
    set_matrix(program_, uniform::world_from_view, glm::transpose(glm::mat3{frame.camera.view()}));
    glUniform2f(uniform::view_half_size, 1.0F / projection[0][0], 1.0F / projection[1][1]);
    glUniform3fv(uniform::eye, 1, &eye[0]);

    glBindTextureUnit(0, volume.name());
    glBindTextureUnit(1, color_map_.name());
    glBindImageTexture(0, frame.canvas.color(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    const auto [width, height] = frame.canvas.size();
    glDispatchCompute(groups_for(width), groups_for(height), 1);
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                    GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

}  // namespace demo::volume
