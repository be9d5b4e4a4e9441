// The programs, framebuffers and windows of fixtures.hpp.

#include "contract/convert/fixtures.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>

#include <stdexcept>

namespace glcu::test {
namespace {

GLuint create_framebuffer() {
    GLuint name = 0;
    glCreateFramebuffers(1, &name);
    return name;
}

}  // namespace

GLuint make_program(const char* vertex, const char* fragment) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, text] : {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, vertex},
                                      {GL_FRAGMENT_SHADER, fragment}}) {
        const GLuint shader = glCreateShader(stage);
        const std::array pieces{text[0] == '#' ? "" : "#version 330 core\n", text};
        glShaderSource(shader, 2, pieces.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    const char* const captured = "gl_Position";
    glTransformFeedbackVaryings(program, 1, &captured, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    EXPECT_TRUE(linked) << fragment;
    return program;
}

GlFramebuffer::GlFramebuffer(const GlTexture& attached, GLenum attachment, int level, int layer)
    : GlObject{create_framebuffer(), glDeleteFramebuffers} {
    if (attached.spec().target == GL_RENDERBUFFER) {
        glNamedFramebufferRenderbuffer(name(), attachment, GL_RENDERBUFFER, attached.name());
    } else if (layer >= 0) {
        glNamedFramebufferTextureLayer(name(), attachment, attached.name(), level, layer);
    } else {
        glNamedFramebufferTexture(name(), attachment, attached.name(), level);
    }
}

void draw_samples(const GlFramebuffer& framebuffer, int2 size, bool integers,
                  const std::vector<std::array<float, 4>>& of_sample) {
    const GLuint program = make_program(
        "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, "
        "1); }",
        integers ? "uniform vec4 value; out uvec4 colour; void main() { colour = uvec4(value); }"
                 : "uniform vec4 value; out vec4 colour; void main() {"
                   "colour = value + vec4(floor(gl_FragCoord.x) / 256.0, 0, 0, 0); gl_FragDepth = "
                   "colour.r; }");
    GLuint vertices = 0;
    glCreateVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.name());
    glViewport(0, 0, size.x, size.y);
    glUseProgram(program);
    glEnable(GL_SAMPLE_MASK);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    for (GLbitfield mask = 1; const std::array<float, 4>& value : of_sample) {
        glSampleMaski(0, std::exchange(mask, mask * 2));
        glUniform4fv(glGetUniformLocation(program, "value"), 1, value.data());
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glDepthFunc(GL_LESS);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SAMPLE_MASK);
    glUseProgram(0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glDeleteVertexArrays(1, &vertices);
    glDeleteProgram(program);
}

DebugWindow::DebugWindow(const Config& config) : display_{eglGetCurrentDisplay()} {
    // clang-format off
    const std::array wanted{
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
        EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_SAMPLES, config.samples, EGL_NONE};
    const std::array size{EGL_WIDTH, config.size.x, EGL_HEIGHT, config.size.y, EGL_NONE};
    const std::array context{
        EGL_CONTEXT_MAJOR_VERSION, demo::default_gl_version().major,
        EGL_CONTEXT_MINOR_VERSION, demo::default_gl_version().minor,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        config.compatibility ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_NONE};
    // clang-format on
    EGLConfig chosen = nullptr;
    EGLint count = 0;
    eglChooseConfig(display_, wanted.data(), &chosen, 1, &count);
    if (count == 0) throw std::runtime_error{"EGL has no such pbuffer"};
    surface_ = eglCreatePbufferSurface(display_, chosen, size.data());
    context_ = eglCreateContext(display_, chosen, EGL_NO_CONTEXT, context.data());
    if (eglMakeCurrent(display_, surface_, surface_, context_) == EGL_FALSE)
        throw std::runtime_error{"cannot make a debug context current"};
}

DebugWindow::~DebugWindow() {
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    InteropTest::gl_context().make_current();
    eglDestroyContext(display_, context_);
    eglDestroySurface(display_, surface_);
}

void DebugWindow::listen(const std::function<void()>& work) {
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback([](GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar* text,
                              const void*) { ADD_FAILURE() << "GL says: " << text; },
                           nullptr);
    work();
    EXPECT_TRUE(glIsEnabled(GL_DEBUG_OUTPUT));
    glDebugMessageCallback(nullptr, nullptr);
}

}  // namespace glcu::test
