#pragma once

// What the current context can do. NVIDIA's driver reports the version that a program asked for,
// such as 3.3, while it offers every later feature as an extension. So the extensions decide.

#include <cstdlib>
#include <cstring>
#include <string>

#include "glcu/detail/cuda/check.hpp"
#include "glcu/detail/gl/functions.hpp"

namespace glcu::detail {

struct GlVersion {
    bool is_es = false;
    long number = 0;  ///< 33 for version 3.3.
};

inline GlVersion version_of(const Gl& gl) {
    const char* text = gl.GetString(gl::version);
    const bool is_es = std::strncmp(text, "OpenGL ES", 9) == 0;
    char* rest = nullptr;
    const long major = std::strtol(text + std::strcspn(text, "0123456789"), &rest, 10);
    return {is_es, major * 10 + (*rest == '.' ? std::strtol(rest + 1, nullptr, 10) : 0)};
}

inline bool has_extension(const Gl& gl, const char* name) {
    const auto count = static_cast<unsigned>(gl.integer(gl::num_extensions));
    for (unsigned i = 0; i < count; ++i) {
        if (std::strcmp(name, gl.GetStringi(gl::extensions, i)) == 0) return true;
    }
    return false;
}

/// An extension, and the versions from which it is part of the core. 0 means never.
struct GlExtension {
    const char* name;
    long in_desktop;
    long in_es;
};

namespace extension {
constexpr GlExtension buffer_storage{"GL_ARB_buffer_storage", 44, 0};
constexpr GlExtension copy_image{"GL_ARB_copy_image", 43, 32};
constexpr GlExtension debug{"GL_KHR_debug", 43, 32};
constexpr GlExtension direct_state_access{"GL_ARB_direct_state_access", 45, 0};
constexpr GlExtension get_texture_sub_image{"GL_ARB_get_texture_sub_image", 45, 0};
constexpr GlExtension image_load_store{"GL_ARB_shader_image_load_store", 42, 31};
constexpr GlExtension robustness{"GL_KHR_robustness", 45, 32};
constexpr GlExtension sampler_objects{"GL_ARB_sampler_objects", 33, 30};
constexpr GlExtension texture_storage{"GL_ARB_texture_storage", 42, 30};
constexpr GlExtension texture_view{"GL_ARB_texture_view", 43, 0};
}  // namespace extension

inline bool provides(const Gl& gl, GlExtension wanted) {
    const GlVersion version = version_of(gl);
    const long since = version.is_es ? wanted.in_es : wanted.in_desktop;
    return (since != 0 && version.number >= since) || has_extension(gl, wanted.name);
}

[[noreturn]] inline void refuse_context(const Gl& gl, const Text& action, const Text& lack) {
    fail(Reason::gl_too_old, {"cannot ", action, ": the current context, \"",
                              gl.GetString(gl::version), "\", lacks ", lack});
}

inline void require_extension(const Gl& gl, GlExtension wanted, const Text& action) {
    if (!provides(gl, wanted)) refuse_context(gl, action, wanted.name);
}

/// What the context lacks of the minimum that every owner needs, or null.
inline const char* missing_essential(const Gl& gl) {
    const GlVersion version = version_of(gl);
    if (version.number < 32) {
        return version.is_es ? "OpenGL ES 3.2" : "OpenGL 3.2 with GL_ARB_direct_state_access";
    }
    if (version.is_es) return nullptr;
    for (const GlExtension wanted :
         {extension::direct_state_access, extension::debug, extension::sampler_objects}) {
        if (!provides(gl, wanted)) return wanted.name;
    }
    return nullptr;
}

inline GlFeatures find_features(const Gl& gl) {
    GlFeatures found;
    found.is_es = version_of(gl).is_es;
    found.is_nvidia = std::strstr(gl.GetString(gl::vendor), "NVIDIA") != nullptr;
    found.has_barriers = provides(gl, extension::image_load_store);
    found.has_bindless_textures =
        has_extension(gl, "GL_ARB_bindless_texture") || has_extension(gl, "GL_NV_bindless_texture");
    found.has_buffer_addresses = has_extension(gl, "GL_NV_shader_buffer_load");
    found.has_buffer_storage =
        provides(gl, extension::buffer_storage) || has_extension(gl, "GL_EXT_buffer_storage");
    found.has_pack_invert = has_extension(gl, "GL_MESA_pack_invert");
    found.has_reset_status = provides(gl, extension::robustness);
    found.has_texture_views = provides(gl, extension::texture_view) ||
                              has_extension(gl, "GL_OES_texture_view") ||
                              has_extension(gl, "GL_EXT_texture_view");
    return found;
}

/// Whether the current context has the state that the core profile removed. A context that was made
/// without asking for a profile may report neither.
inline bool has_legacy_state(const Gl& gl) {
    return !gl.features.is_es &&
           (gl.integer(gl::context_profile_mask) & gl::context_core_profile_bit) == 0 &&
           (gl.integer(gl::context_flags) & gl::context_forward_compatible_bit) == 0;
}

[[noreturn]] inline void fail_lost_gl_context(const Text& action) {
    fail(Reason::gl_context_lost,
         {"cannot ", action,
          ": the OpenGL context was lost, as happens after a GPU reset; make a new context, new "
          "objects and new owners"});
}

[[noreturn]] inline void fail_without_gl_context(const Text& action) {
    fail(Reason::no_gl_context,
         {"cannot ", action,
          ": no OpenGL context is current on this thread; make the context current first"});
}

/// The current context's functions. Throws unless there is a context that glcu can use.
inline Gl require_gl(const Text& action) {
    refuse_if_forked(action);
    Gl gl = Gl::find();
    if (!gl.has_current_context()) fail_without_gl_context(action);
    if (gl.GetString(gl::version) == nullptr) fail_lost_gl_context(action);
    if (const char* missing = missing_essential(gl)) refuse_context(gl, action, missing);
    return gl;
}

}  // namespace glcu::detail
