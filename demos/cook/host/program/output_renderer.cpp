#include "cook/host/program/output_renderer.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <limits>

namespace demo::cook {

OutputRenderer::OutputRenderer() {
    glEnableVertexArrayAttrib(positions_.name(), 0);
    glVertexArrayAttribFormat(positions_.name(), 0, 3, GL_FLOAT, GL_FALSE, 0);
}

void OutputRenderer::draw(const Frame& frame, const AttributeData* picture,
                          const AttributeData* points) const {
    glClearColor(0.03F, 0.035F, 0.05F, 1.0F);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (picture != nullptr && picture->gl_name() != 0) draw_picture(frame.canvas.size(), *picture);
    if (points != nullptr && points->gl_name() != 0) draw_points(frame, *points);
    glBindVertexArray(0);
    glUseProgram(0);
}

void OutputRenderer::draw_picture(Size canvas, const AttributeData& picture) const {
    const GlcuSize size = picture.value().size;
    const glm::vec2 relative_size =
        glm::vec2{size.x, size.y} / glm::vec2{canvas.width, canvas.height};
    const glm::vec2 half_extent = relative_size / std::max(relative_size.x, relative_size.y);
    const bool volume = picture.format().type.kind == Kind::volume;
    const GLuint unit = volume ? 1 : 0;

    glUseProgram(picture_program_.name());
    glUniform2f(0, half_extent.x, half_extent.y);
    glUniform1i(1, volume ? GL_TRUE : GL_FALSE);
    glBindTextureUnit(unit, picture.gl_name());
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glBindTextureUnit(unit, 0);
}

void OutputRenderer::draw_points(const Frame& frame, const AttributeData& points) const {
    constexpr long long max = std::numeric_limits<GLsizei>::max();
    const long long count = std::min(points.value().size.x, max);
    const glm::mat4 clip_from_world =
        frame.camera.projection(frame.canvas.aspect()) * frame.camera.view();

    glUseProgram(points_program_.name());
    glUniformMatrix4fv(0, 1, GL_FALSE, glm::value_ptr(clip_from_world));
    glVertexArrayVertexBuffer(positions_.name(), 0, points.gl_name(), 0, sizeof(glm::vec3));
    glBindVertexArray(positions_.name());
    glPointSize(std::clamp(200.0F / std::sqrt(static_cast<float>(count)), 2.0F, 12.0F));
    glEnable(GL_DEPTH_TEST);
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(count));
    glDisable(GL_DEPTH_TEST);
}

}  // namespace demo::cook
