#pragma once

// Shaders that move exact bytes into and out of GL objects. None of the functions issues a memory
// barrier after writing the object, because a map must not need one.

#include <glad/gl.h>

#include <cstddef>
#include <map>
#include <span>
#include <string>

#include "support/bytes.hpp"
#include "support/gl_formats.hpp"
#include "variety/cases/model.hpp"

namespace glcu::test::variety {

/// One mip level of a texture, or a renderbuffer.
struct ImageLevel {
    GLuint name = 0;
    GLenum target = 0;
    const GlFormat* format = nullptr;
    int level = 0;
};

/// Compiles each program when it is first used, and keeps it.
class Shaders {
public:
    Shaders();
    Shaders(const Shaders&) = delete;
    Shaders& operator=(const Shaders&) = delete;
    ~Shaders();

    /// Offsets and sizes count bytes, and are multiples of 4.
    void copy_by_compute(GLuint from, int from_offset, GLuint to, int to_offset, int size);
    void copy_by_feedback(GLuint from, GLuint to, int to_offset, int size);

    /// Draws one slice of texels into the bound framebuffer.
    void draw(const GlFormat& format, const Box& box, std::span<const std::byte> texels);
    /// Writes with imageStore.
    void store(const ImageLevel& image, const Box& box, std::span<const std::byte> texels);
    /// Reads with texelFetch.
    Bytes fetch(const ImageLevel& image, const Box& box);

private:
    /// Uses the program whose last stage is `source`.
    void use(GLenum stage, const std::string& source);

    std::map<std::string, GLuint> programs_;
    GLuint vertex_array_ = 0;
    GLuint empty_framebuffer_ = 0;
};

/// Binds a framebuffer for drawing and reading until the end of the scope.
class FramebufferBinding {
public:
    explicit FramebufferBinding(GLuint framebuffer) {
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &before_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    }
    FramebufferBinding(const FramebufferBinding&) = delete;
    FramebufferBinding& operator=(const FramebufferBinding&) = delete;
    ~FramebufferBinding() { glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(before_)); }

private:
    GLint before_ = 0;
};

/// Whether the format's channels are signed integers.
inline bool is_signed(const GlFormat& format) {
    return format.type == GL_BYTE || format.type == GL_SHORT || format.type == GL_INT;
}

}  // namespace glcu::test::variety
