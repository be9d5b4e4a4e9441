#include "common/gl.hpp"

#include "common/embedded.hpp"
#include "common/errors.hpp"
#include "common/monitor/watchdog.hpp"

#include <array>
#include <sstream>
#include <stdexcept>

namespace demo::gl {
namespace {

using Shader = Object<Kind::shader>;

GLuint create(PFNGLCREATEBUFFERSPROC create_objects) {
    GLuint name = 0;
    create_objects(1, &name);
    return name;
}

GLenum stage_of(std::string_view file) {
    if (file.ends_with(".vert")) return GL_VERTEX_SHADER;
    return file.ends_with(".frag") ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER;
}

std::string_view shader_file(std::string_view file) {
    return embedded("shaders/" + std::string{file});
}

std::string source_of(std::string_view file) {
    constexpr std::string_view directive = "#include \"";
    std::string source{shader_file(file)};
    for (auto at = source.find(directive); at != std::string::npos; at = source.find(directive)) {
        const std::size_t first = at + directive.size();
        const std::size_t quote = source.find('"', first);
        source.replace(at, quote + 1 - at, shader_file(source.substr(first, quote - first)));
    }
    return source;
}

std::string log_of(GLuint name, PFNGLGETSHADERINFOLOGPROC get_log) {
    std::array<char, 4096> log{};
    get_log(name, log.size(), nullptr, log.data());
    return log.data();
}

Shader compile(std::string_view file, const std::string& definitions) {
    Shader shader{glCreateShader(stage_of(file))};
    std::string source = source_of(file);
    source.insert(source.find('\n') + 1, definitions);
    const char* text = source.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        throw Unavailable{"OpenGL cannot compile " + std::string{file} + ": " +
                          log_of(shader.name(), glGetShaderInfoLog)};
    }
    return shader;
}

}  // namespace

void destroy(Kind kind, GLuint name) noexcept {
    if (name == 0) return;
    switch (kind) {
        case Kind::buffer: glDeleteBuffers(1, &name); break;
        case Kind::framebuffer: glDeleteFramebuffers(1, &name); break;
        case Kind::program: glDeleteProgram(name); break;
        case Kind::shader: glDeleteShader(name); break;
        case Kind::texture: glDeleteTextures(1, &name); break;
        case Kind::vertex_array: glDeleteVertexArrays(1, &name); break;
    }
}

Buffer make_buffer() { return Buffer{create(glCreateBuffers)}; }
Framebuffer make_framebuffer() { return Framebuffer{create(glCreateFramebuffers)}; }
VertexArray make_vertex_array() { return VertexArray{create(glCreateVertexArrays)}; }

Texture make_texture(GLenum target, GLint wrap) {
    GLuint name = 0;
    glCreateTextures(target, 1, &name);
    glTextureParameteri(name, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(name, GL_TEXTURE_WRAP_S, wrap);
    glTextureParameteri(name, GL_TEXTURE_WRAP_T, wrap);
    glTextureParameteri(name, GL_TEXTURE_WRAP_R, wrap);
    return Texture{name};
}

Texture make_texture(const Image& image, GLenum internal_format) {
    Texture texture = make_texture(GL_TEXTURE_2D);
    const auto [width, height] = image.size;
    glTextureStorage2D(texture.name(), 1, internal_format, width, height);
    glTextureSubImage2D(texture.name(), 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                        image.pixels.data());
    check("make a texture of an image");
    return texture;
}

Program make_program(std::initializer_list<std::string_view> files,
                     const std::string& definitions) {
    Program program{glCreateProgram()};
    for (const std::string_view file : files) {
        glAttachShader(program.name(), compile(file, definitions).name());
    }
    glLinkProgram(program.name());
    GLint linked = GL_FALSE;
    glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        throw Unavailable{"OpenGL cannot link " + std::string{*files.begin()} + ": " +
                          log_of(program.name(), glGetProgramInfoLog)};
    }
    return program;
}

void check(const std::string& action) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) return;
    if (error == GL_OUT_OF_MEMORY) throw BadInput{"cannot " + action + ": OpenGL is out of memory"};
    if (error == GL_CONTEXT_LOST) exit_with_lost_context("GL_CONTEXT_LOST on trying to " + action);
    std::ostringstream message;
    message << "cannot " << action << ": OpenGL error 0x" << std::hex << error;
    throw std::runtime_error{message.str()};
}

GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace demo::gl
