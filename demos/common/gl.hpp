#pragma once

#include "common/image.hpp"

#include <glad/gl.h>

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace demo::gl {

enum class Kind { buffer, framebuffer, program, shader, texture, vertex_array };

void destroy(Kind kind, GLuint name) noexcept;

/// Owns a GL object. Its context must be current when it is destroyed.
template <Kind ObjectKind>
class Object {
public:
    explicit Object(GLuint name) noexcept : name_{name} {}
    Object(Object&& other) noexcept : name_{std::exchange(other.name_, 0)} {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object() { destroy(ObjectKind, name_); }

    [[nodiscard]] GLuint name() const noexcept { return name_; }

private:
    GLuint name_;
};

using Buffer = Object<Kind::buffer>;
using Framebuffer = Object<Kind::framebuffer>;
using Program = Object<Kind::program>;
using Texture = Object<Kind::texture>;
using VertexArray = Object<Kind::vertex_array>;

Buffer make_buffer();
Framebuffer make_framebuffer();
VertexArray make_vertex_array();

/// Creates a texture with linear filtering, no mipmaps and no storage yet.
Texture make_texture(GLenum target, GLint wrap = GL_CLAMP_TO_EDGE);

/// Creates a 2D texture and uploads `image` to it.
Texture make_texture(const Image& image, GLenum internal_format);

/// Compiles and links files from shaders/. The extension (.vert, .frag or .comp) selects the stage,
/// `#include "FILE"` is expanded, and `definitions` are inserted after each stage's first line.
/// Throws `Unavailable` with the driver's log.
Program make_program(std::initializer_list<std::string_view> files,
                     const std::string& definitions = {});

/// Throws if a GL error is pending. The exception is `BadInput` if memory ran out, and its message
/// starts with "cannot ACTION". GL_CONTEXT_LOST ends the process with exit code 3.
void check(const std::string& action);

/// Returns an integer from glGetIntegerv, such as GL_MAX_TEXTURE_SIZE.
GLint integer(GLenum name);

}  // namespace demo::gl
