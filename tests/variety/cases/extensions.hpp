#pragma once

// The optional GL features that the project's loader does not cover.

#include <glad/gl.h>

namespace glcu::test::variety {

inline constexpr GLbitfield sparse_storage_bit = 0x0400;
inline constexpr GLenum sparse_buffer_page_size = 0x82F8;
inline constexpr GLenum texture_sparse = 0x91A6;
inline constexpr GLenum num_virtual_page_sizes = 0x91A8;
inline constexpr GLenum virtual_page_size_x = 0x9195;
inline constexpr GLenum virtual_page_size_y = 0x9196;
inline constexpr GLenum virtual_page_size_z = 0x9197;

/// A function is null unless the context has its extension.
struct Extensions {
    // GL_ARB_sparse_buffer and GL_ARB_sparse_texture
    void (*commit_buffer)(GLenum, GLintptr, GLsizeiptr, GLboolean) = nullptr;
    void (*commit_texture)(GLenum, GLint, GLint, GLint, GLint, GLsizei, GLsizei, GLsizei,
                           GLboolean) = nullptr;
    // GL_ARB_bindless_texture
    GLuint64 (*texture_handle)(GLuint) = nullptr;
    void (*make_texture_resident)(GLuint64) = nullptr;
    void (*make_texture_non_resident)(GLuint64) = nullptr;
    GLuint64 (*image_handle)(GLuint, GLint, GLboolean, GLint, GLenum) = nullptr;
    void (*make_image_resident)(GLuint64, GLenum) = nullptr;
    void (*make_image_non_resident)(GLuint64) = nullptr;
    // GL_NV_shader_buffer_load and GL_NV_shader_buffer_store
    GLboolean (*is_buffer_resident)(GLuint) = nullptr;
    void (*make_buffer_resident)(GLuint, GLenum) = nullptr;
    void (*make_buffer_non_resident)(GLuint) = nullptr;

    /// A few legal combinations give wrong texels in Mesa itself, so they are not drawn there.
    bool is_mesa = false;
};

/// The extensions of the context that is current at the first call.
const Extensions& extensions();

}  // namespace glcu::test::variety
