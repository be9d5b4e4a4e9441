#include "particles/render/scene_renderer.hpp"

namespace demo::particles {
namespace {

/// The uniform block of particles_view.glsl.
struct SceneUniforms {
    View view;
    float4 ball;
};
static_assert(sizeof(SceneUniforms) == 80);

}  // namespace

SceneRenderer::SceneRenderer() {
    glNamedBufferStorage(uniforms_.name(), sizeof(SceneUniforms), nullptr, GL_DYNAMIC_STORAGE_BIT);
    glVertexArrayAttribFormat(particles_.name(), 0, 3, GL_FLOAT, GL_FALSE, 0);
    glVertexArrayAttribFormat(particles_.name(), 1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0);
    glEnableVertexArrayAttrib(particles_.name(), 0);
    glEnableVertexArrayAttrib(particles_.name(), 1);
}

void SceneRenderer::draw_fullscreen(const gl::Program& program) const {
    glUseProgram(program.name());
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void SceneRenderer::begin(const Canvas& canvas, const View& view, const Sphere& ball) const {
    const SceneUniforms uniforms{view, {ball.centre.x, ball.centre.y, ball.centre.z, ball.radius}};
    glNamedBufferSubData(uniforms_.name(), 0, sizeof uniforms, &uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_.name());
    canvas.bind();
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    draw_fullscreen(background_);
    glDepthFunc(GL_LESS);
}

void SceneRenderer::draw_sprites(const Vertices& vertices) const {
    if (vertices.count == 0) return;
    glVertexArrayVertexBuffer(particles_.name(), 0, vertices.positions, 0, sizeof(float4));
    glVertexArrayVertexBuffer(particles_.name(), 1, vertices.colors, 0, sizeof(uchar4));
    glUseProgram(sprites_.name());
    glBindVertexArray(particles_.name());
    glEnable(GL_PROGRAM_POINT_SIZE);
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(vertices.count));
    glDisable(GL_PROGRAM_POINT_SIZE);
}

void SceneRenderer::draw_splats(GLuint texture) const {
    glBindTextureUnit(0, texture);
    draw_fullscreen(splats_);
}

void SceneRenderer::finish(const Canvas& canvas) const {
    constexpr int group_side = 8;
    const auto groups = [](int pixels) {
        return static_cast<GLuint>((pixels + group_side - 1) / group_side);
    };
    glDisable(GL_DEPTH_TEST);
    glUseProgram(finish_.name());
    glBindTextureUnit(0, canvas.depth());
    glBindImageTexture(0, canvas.color(), 0, GL_FALSE, 0, GL_READ_WRITE, GL_RGBA8);
    glDispatchCompute(groups(canvas.size().width), groups(canvas.size().height), 1);
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    glBindTextureUnit(0, 0);
}

}  // namespace demo::particles
