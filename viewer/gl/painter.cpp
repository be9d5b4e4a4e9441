#include "viewer/gl/painter.hpp"

#include "viewer/ui/font.hpp"

#include <glcu/detail/base/shutdown.hpp>
#include <glcu/detail/base/text.hpp>

#include <GL/glcorearb.h>

#include <array>
#include <cstddef>
#include <utility>

namespace glcu::viewer {
namespace {

constexpr const char* vertex_shader = R"(#version 450 core
layout(location = 0) in vec4 place;  // the position in pixels, then the texture coordinate
layout(location = 1) in vec4 color;
layout(location = 0) uniform vec2 size;
out vec2 at;
out vec4 tint;
void main() {
    gl_Position = vec4((2.0 * place.xy / size - 1.0) * vec2(1, -1), 0, 1);
    at = place.zw;
    tint = color;
})";

constexpr const char* fragment_shader = R"(#version 450 core
layout(binding = 0) uniform sampler2D picture;
in vec2 at;
in vec4 tint;
out vec4 color;
void main() { color = tint * textureLod(picture, at, 0.0); })";

void check_gl(const GlFunctions& gl, const detail::Text& action) {
    const GLenum error = gl.GetError();
    if (error == GL_NO_ERROR) return;
    const detail::Text start{"the viewer cannot ", action, ": "};
    if (error == GL_OUT_OF_MEMORY) {
        detail::fail(Reason::out_of_memory, {start, "OpenGL is out of memory"});
    }
    detail::fail(Reason::gl_context_lost, {start, "OpenGL reports error ", error});
}

}  // namespace

GlTexture::GlTexture(const GlFunctions& gl, Size size) : gl_{&gl}, size_{size} {
    gl.CreateTextures(GL_TEXTURE_2D, 1, &name_);
    gl.TextureParameteri(name_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.TextureParameteri(name_, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TextureParameteri(name_, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl.TextureStorage2D(name_, 1, GL_RGBA8, size.width, size.height);
    try {
        check_gl(gl, {"allocate a picture of ", size.width, "x", size.height});
    } catch (...) {
        gl.DeleteTextures(1, &name_);
        throw;
    }
}

GlTexture::~GlTexture() {
    if (!detail::drivers_are_gone()) gl_->DeleteTextures(1, &name_);
}

void GlTexture::upload(std::span<const uchar4> pixels) const {
    gl_->TextureSubImage2D(name_, 0, 0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE,
                           pixels.data());
}

Painter::Painter() : font_{gl_, font::atlas_size}, program_{gl_.CreateProgram()} {
    font_.upload(font::draw_atlas());
    for (const auto& [stage, source] : std::array<std::pair<GLenum, const char*>, 2>{
             {{GL_VERTEX_SHADER, vertex_shader}, {GL_FRAGMENT_SHADER, fragment_shader}}}) {
        const GLuint shader = gl_.CreateShader(stage);
        gl_.ShaderSource(shader, 1, &source, nullptr);
        gl_.CompileShader(shader);
        gl_.AttachShader(program_, shader);
        gl_.DeleteShader(shader);
    }
    gl_.LinkProgram(program_);

    gl_.CreateFramebuffers(1, &framebuffer_);
    gl_.CreateBuffers(1, &vertices_);
    gl_.CreateVertexArrays(1, &layout_);
    gl_.BindVertexArray(layout_);
    gl_.BindBuffer(GL_ARRAY_BUFFER, vertices_);
    using Vertex = Overlay::Vertex;
    gl_.VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
    gl_.VertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                            reinterpret_cast<const void*>(offsetof(Vertex, color)));
    for (const GLuint attribute : {0U, 1U}) gl_.EnableVertexAttribArray(attribute);
    gl_.BindBuffer(GL_ARRAY_BUFFER, 0);
}

Painter::~Painter() {
    if (detail::drivers_are_gone()) return;
    gl_.DeleteVertexArrays(1, &layout_);
    gl_.DeleteBuffers(1, &vertices_);
    gl_.DeleteFramebuffers(1, &framebuffer_);
    gl_.DeleteProgram(program_);
}

void Painter::draw(const Overlay& overlay, Size size) const {
    const std::span vertices = overlay.vertices();
    if (vertices.empty()) return;
    gl_.NamedBufferData(vertices_, static_cast<std::ptrdiff_t>(vertices.size_bytes()),
                        vertices.data(), GL_STREAM_DRAW);
    gl_.Viewport(0, 0, size.width, size.height);
    gl_.UseProgram(program_);
    gl_.Uniform2f(0, static_cast<float>(size.width), static_cast<float>(size.height));
    gl_.BindVertexArray(layout_);
    gl_.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    int first = 0;
    for (const auto& [texture, count] : overlay.batches()) {
        (texture == 0 ? gl_.Enable : gl_.Disable)(GL_BLEND);
        gl_.BindTextureUnit(0, texture == 0 ? font_.name() : texture);
        gl_.DrawArrays(GL_TRIANGLES, first, count);
        first += count;
    }
    gl_.Disable(GL_BLEND);
    gl_.BindTextureUnit(0, 0);
    check_gl(gl_, "draw");
}

void Painter::draw_alone(const Overlay& overlay, Size size) const {
    const std::array<float, 4> color{theme::panel.x / 255.0F, theme::panel.y / 255.0F,
                                     theme::panel.z / 255.0F, 1.0F};
    gl_.ClearBufferfv(GL_COLOR, 0, color.data());
    draw(overlay, size);
}

std::vector<uchar4> Painter::capture(const Overlay& overlay, Size size) const {
    std::vector<uchar4> pixels(static_cast<std::size_t>(size.width * size.height));
    const GlTexture picture{gl_, size};
    gl_.NamedFramebufferTexture(framebuffer_, GL_COLOR_ATTACHMENT0, picture.name(), 0);
    gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    draw_alone(overlay, size);
    gl_.ReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    gl_.BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl_.NamedFramebufferTexture(framebuffer_, GL_COLOR_ATTACHMENT0, 0, 0);
    check_gl(gl_, "read the picture");
    // A context that has died may ignore commands without reporting an error.
    if (pixels.front().w != 255) {
        detail::fail(Reason::gl_context_lost, "the viewer's OpenGL context drew nothing");
    }
    return pixels;
}

}  // namespace glcu::viewer
