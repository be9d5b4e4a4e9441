#include "fake_cuda/nvidia_gl.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>

namespace fake_cuda {
namespace {

namespace gl = glcu::test;

constexpr int cube_faces = 6;

struct GlHistory {
    /// What CUDA wrote to each buffer. Its stream counts as busy until the next upload.
    std::map<GLuint, gl::Bytes> queued_writes;
    std::set<GLuint> read_since_unmap;
    std::set<GLuint> invalidated;
    std::map<GLuint, GLuint> buffer_of_texture;
    std::set<std::tuple<GLuint, int, int>> touched_faces;  ///< The texture, level and face.
};

std::optional<GlHistory> history;

/// Keeps Mesa's own function while glad's `Pointer` holds a replacement.
template <auto& Pointer>
struct Replaced {
    static inline std::remove_reference_t<decltype(Pointer)> original = nullptr;
};

const GLubyte* get_string(GLenum name) {
    return name == GL_VENDOR ? reinterpret_cast<const GLubyte*>("NVIDIA Corporation")
                             : Replaced<glGetString>::original(name);
}

void tex_buffer(GLenum target, GLenum format, GLuint buffer) {
    GLint texture = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_BUFFER, &texture);
    history->buffer_of_texture[static_cast<GLuint>(texture)] = buffer;
    Replaced<glTexBuffer>::original(target, format, buffer);
}

void copy_buffer(GLuint from, GLuint to, GLintptr source, GLintptr target, GLsizeiptr size) {
    history->read_since_unmap.insert(from);
    Replaced<glCopyNamedBufferSubData>::original(from, to, source, target, size);
}

/// Lets CUDA's queued writes land on top of an upload, unless GL has ordered the two.
void end_upload(GLuint buffer, bool is_ordered) {
    const auto writes = history->queued_writes.extract(buffer);
    const bool has_texture = std::ranges::any_of(history->buffer_of_texture, [&](const auto& pair) {
        return pair.second == buffer && glIsTexture(pair.first) != 0;
    });
    if (writes && !is_ordered && !has_texture) gl::write_buffer(buffer, writes.mapped());
}

void buffer_sub_data(GLuint buffer, GLintptr offset, GLsizeiptr size, const void* data) {
    Replaced<glNamedBufferSubData>::original(buffer, offset, size, data);
    end_upload(buffer, history->read_since_unmap.contains(buffer));
}

void* map_buffer(GLuint buffer, GLintptr offset, GLsizeiptr size, GLbitfield access) {
    if ((access & GL_MAP_INVALIDATE_BUFFER_BIT) != 0) history->invalidated.insert(buffer);
    return Replaced<glMapNamedBufferRange>::original(buffer, offset, size, access);
}

GLboolean unmap_buffer(GLuint buffer) {
    const GLboolean intact = Replaced<glUnmapNamedBuffer>::original(buffer);
    end_upload(buffer, history->invalidated.erase(buffer) == 0);
    return intact;
}

void attach(GLenum framebuffer, GLenum attachment, GLenum target, GLuint texture, GLint level) {
    history->touched_faces.emplace(texture, level,
                                   static_cast<int>(target) - GL_TEXTURE_CUBE_MAP_POSITIVE_X);
    Replaced<glFramebufferTexture2D>::original(framebuffer, attachment, target, texture, level);
}

void write_faces(GLuint texture, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                 GLsizei height, GLsizei depth, GLenum layout, GLenum type, const void* texels) {
    for (int face = z; face < z + depth; ++face)
        history->touched_faces.emplace(texture, level, face);
    Replaced<glTextureSubImage3D>::original(texture, level, x, y, z, width, height, depth, layout,
                                            type, texels);
}

void write_face(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                GLenum layout, GLenum type, const void* texels) {
    GLint texture = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_CUBE_MAP, &texture);
    history->touched_faces.emplace(static_cast<GLuint>(texture), level,
                                   static_cast<int>(target) - GL_TEXTURE_CUBE_MAP_POSITIVE_X);
    Replaced<glTexSubImage2D>::original(target, level, x, y, width, height, layout, type, texels);
}

/// Calls `visit(name, pointer, original, replacement)` for each function that is replaced.
template <class Visit>
void for_each_replacement(Visit visit) {
    const auto one = [&]<auto & Pointer>(const char* name, Replaced<Pointer>, auto* replacement) {
        visit(name, Pointer, Replaced<Pointer>::original, replacement);
    };
    one("glGetString", Replaced<glGetString>{}, get_string);
    one("glTexBuffer", Replaced<glTexBuffer>{}, tex_buffer);
    one("glCopyNamedBufferSubData", Replaced<glCopyNamedBufferSubData>{}, copy_buffer);
    one("glNamedBufferSubData", Replaced<glNamedBufferSubData>{}, buffer_sub_data);
    one("glMapNamedBufferRange", Replaced<glMapNamedBufferRange>{}, map_buffer);
    one("glUnmapNamedBuffer", Replaced<glUnmapNamedBuffer>{}, unmap_buffer);
    one("glFramebufferTexture2D", Replaced<glFramebufferTexture2D>{}, attach);
    one("glTexSubImage2D", Replaced<glTexSubImage2D>{}, write_face);
    one("glTextureSubImage3D", Replaced<glTextureSubImage3D>{}, write_faces);
}

bool is_mutable_cube_map(gl::GlImage image) {
    if (image.target != GL_TEXTURE_CUBE_MAP) return false;
    GLint immutable = 0;
    glGetTextureParameteriv(image.name, GL_TEXTURE_IMMUTABLE_FORMAT, &immutable);
    return immutable == 0;
}

}  // namespace

NvidiaGl::NvidiaGl() {
    history.emplace();
    for_each_replacement([](const char*, auto& pointer, auto& original, auto* replacement) {
        original = pointer;
        pointer = replacement;
    });
}

NvidiaGl::~NvidiaGl() {
    for_each_replacement(
        [](const char*, auto& pointer, auto& original, auto*) { pointer = original; });
    history.reset();
}

void* NvidiaGl::find_function(const char* name) {
    void* found = nullptr;
    for_each_replacement([&](std::string_view each, auto&, auto&, auto* replacement) {
        if (each == name) found = reinterpret_cast<void*>(replacement);
    });
    return found;
}

void deliver_buffer(GLuint buffer, std::span<const std::byte> bytes) {
    gl::write_buffer(buffer, bytes);
    if (!history) return;
    history->queued_writes[buffer].assign(bytes.begin(), bytes.end());
    history->read_since_unmap.erase(buffer);
}

void deliver_image(gl::GlImage image, std::span<const std::byte> texels) {
    if (!history || !is_mutable_cube_map(image)) {
        gl::write_image(image, texels);
        return;
    }
    const auto touched = history->touched_faces;
    gl::Bytes seen = gl::read_image(image);
    const std::size_t face_bytes = seen.size() / cube_faces;
    for (int face = 0; face < cube_faces; ++face) {
        if (face > 0 && !touched.contains({image.name, image.level, face})) continue;
        const std::size_t start = static_cast<std::size_t>(face) * face_bytes;
        std::ranges::copy(texels.subspan(start, face_bytes), &seen[start]);
    }
    gl::write_image(image, seen);
    history->touched_faces = touched;  // That write was CUDA's, not GL's.
}

}  // namespace fake_cuda
