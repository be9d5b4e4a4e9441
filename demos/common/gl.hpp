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

/// A texture without storage that filters linearly and has no mip levels.
Texture make_texture(GLenum target, GLint wrap = GL_CLAMP_TO_EDGE);

/// A 2D texture that holds `image`.
Texture make_texture(const Image& image, GLenum internal_format);

/// Compiles and links files of shaders/, whose extensions (.vert, .frag, .comp) give their stages.
/// A line `#include "FILE"` stands for that file. Throws `Unavailable` with the driver's log.
/// `definitions` go after the first line of each stage.
Program make_program(std::initializer_list<std::string_view> files,
                     const std::string& definitions = {});

/// Throws if GL has an error pending: `BadInput` when memory ran out. `action` completes
/// "cannot ...".
void check(const std::string& action);

/// An integer of the context's state, such as GL_MAX_TEXTURE_SIZE.
GLint integer(GLenum name);

}  // namespace demo::gl
