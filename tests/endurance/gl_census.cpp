#include "endurance/gl_census.hpp"

#include <glad/gl.h>
#include <gtest/gtest.h>

#include <array>
#include <string_view>
#include <utility>

#include <glcu/detail/base/platform.hpp>

namespace glcu::test {
namespace {

std::int64_t& census(GlKind kind) {
    static std::array<std::int64_t, 5> counts{};
    return counts.at(static_cast<std::size_t>(kind));
}

template <GlKind kind, auto& create>
void create_counted(GLsizei count, GLuint* names) {
    census(kind) += count;
    create(count, names);
}

template <GlKind kind, auto& destroy>
void delete_counted(GLsizei count, const GLuint* names) {
    census(kind) -= count;
    destroy(count, names);
}

GLsync create_counted_sync(GLenum condition, GLbitfield flags) {
    ++census(GlKind::sync);
    return glFenceSync(condition, flags);
}

void delete_counted_sync(GLsync sync) {
    --census(GlKind::sync);
    glDeleteSync(sync);
}

template <class Function>
std::pair<std::string_view, void*> entry(std::string_view name, Function* function) {
    return {name, reinterpret_cast<void*>(function)};
}

}  // namespace

void* find_counting_function(const char* name) {
    using enum GlKind;
    static const std::array counting{
        entry("glCreateBuffers", &create_counted<buffer, glCreateBuffers>),
        entry("glDeleteBuffers", &delete_counted<buffer, glDeleteBuffers>),
        entry("glGenBuffers", &create_counted<buffer, glGenBuffers>),
        entry("glGenSamplers", &create_counted<sampler, glGenSamplers>),
        entry("glGenRenderbuffers", &create_counted<texture, glGenRenderbuffers>),
        entry("glDeleteRenderbuffers", &delete_counted<texture, glDeleteRenderbuffers>),
        entry("glGenTextures", &create_counted<texture, glGenTextures>),
        entry("glDeleteTextures", &delete_counted<texture, glDeleteTextures>),
        entry("glCreateSamplers", &create_counted<sampler, glCreateSamplers>),
        entry("glDeleteSamplers", &delete_counted<sampler, glDeleteSamplers>),
        entry("glCreateMemoryObjectsEXT", &create_counted<memory, glCreateMemoryObjectsEXT>),
        entry("glDeleteMemoryObjectsEXT", &delete_counted<memory, glDeleteMemoryObjectsEXT>),
        entry("glFenceSync", &create_counted_sync),
        entry("glDeleteSync", &delete_counted_sync)};
    static const auto find_plain = detail::current_window_system().find_function;

    const std::string_view wanted = name;
    for (const auto& [known, function] : counting) {
        if (known == wanted) return function;
    }
    if (wanted.starts_with("glCreate") || wanted.starts_with("glGen"))
        ADD_FAILURE() << "the objects of " << wanted << " are not counted";
    return find_plain(name);
}

std::int64_t live_gl_objects(GlKind kind) { return census(kind); }

}  // namespace glcu::test
