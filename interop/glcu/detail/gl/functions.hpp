#pragma once

// The GL functions that glcu calls, found at run time so that it needs no GL header or library.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <string_view>
#include <utility>

#include "glcu/detail/base/platform.hpp"
#include "glcu/detail/base/settings.hpp"
#include "glcu/detail/base/text.hpp"
#include "glcu/detail/gl/enums.hpp"

namespace glcu::detail {

using GlName = unsigned;
using GlSync = void*;

template <class Signature>
class GlFunction;

template <class Result, class... Arguments>
class GlFunction<Result(Arguments...)> {
public:
    GlFunction(const GlLoader& load, const char* name)
        : call_{reinterpret_cast<Result (*)(Arguments...)>(load(name))} {}

    explicit operator bool() const { return call_ != nullptr; }
    Result operator()(Arguments... arguments) const { return call_(arguments...); }

private:
    Result (*call_)(Arguments...);
};

[[noreturn]] inline void fail_without_gl_context(const Text& action) {
    fail(Reason::no_gl_context,
         {"cannot ", action,
          ": no OpenGL context is current on this thread; make the context current first"});
}

/// The functions of the context that was current when this was made.
struct Gl {
    using Enum = gl::Enum;
    using Bytes = std::ptrdiff_t;
    using Boolean = unsigned char;

    WindowSystem window_system;
    GlLoader load;
    // Set by require_gl().
    bool is_nvidia = false;
    bool has_pack_invert = false;

    // clang-format off
    GlFunction<const char*(Enum)> get_string{load, "glGetString"};
    GlFunction<const char*(Enum, unsigned)> get_string_at{load, "glGetStringi"};
    GlFunction<void(Enum, int*)> get_integer{load, "glGetIntegerv"};
    GlFunction<void(Enum, unsigned, int*)> get_integer_at{load, "glGetIntegeri_v"};
    GlFunction<void(Enum, float*)> get_float{load, "glGetFloatv"};
    GlFunction<void(Enum, float)> pixel_transfer{load, "glPixelTransferf"};
    GlFunction<void(Enum, int)> pixel_store{load, "glPixelStorei"};
    GlFunction<void(unsigned)> memory_barrier{load, "glMemoryBarrier"};
    GlFunction<void()> flush{load, "glFlush"};

    GlFunction<GlSync(Enum, unsigned)> fence_sync{load, "glFenceSync"};
    GlFunction<void(GlSync)> delete_sync{load, "glDeleteSync"};
    GlFunction<void(GlSync, unsigned, std::uint64_t)> wait_sync{load, "glWaitSync"};
    GlFunction<Enum(GlSync, unsigned, std::uint64_t)> client_wait_sync{load, "glClientWaitSync"};

    GlFunction<Boolean(GlName)> is_sampler{load, "glIsSampler"};
    GlFunction<void(int, GlName*)> create_samplers{load, "glCreateSamplers"};
    GlFunction<void(int, const GlName*)> delete_samplers{load, "glDeleteSamplers"};
    GlFunction<void(Enum, GlName, int, const char*)> set_label{load, "glObjectLabel"};
    GlFunction<void(Enum, GlName, int, int*, char*)> get_label{load, "glGetObjectLabel"};

    GlFunction<Boolean(GlName)> is_buffer{load, "glIsBuffer"};
    GlFunction<void(int, GlName*)> create_buffers{load, "glCreateBuffers"};
    GlFunction<void(int, const GlName*)> delete_buffers{load, "glDeleteBuffers"};
    GlFunction<void(Enum, GlName)> bind_buffer{load, "glBindBuffer"};
    GlFunction<void(GlName, Bytes, const void*, unsigned)> buffer_storage{load, "glNamedBufferStorage"};
    GlFunction<void(GlName, Enum, std::int64_t*)> get_buffer{load, "glGetNamedBufferParameteri64v"};
    GlFunction<void(GlName, Enum, Enum, Enum, const void*)> clear_buffer{load, "glClearNamedBufferData"};
    GlFunction<void(GlName, Bytes, Bytes, void*)> read_buffer{load, "glGetNamedBufferSubData"};
    GlFunction<void*(GlName, Bytes, Bytes, unsigned)> map_buffer{load, "glMapNamedBufferRange"};
    GlFunction<void(GlName, GlName, Bytes, Bytes, Bytes)> copy_buffer{load, "glCopyNamedBufferSubData"};

    GlFunction<Boolean(GlName)> is_texture{load, "glIsTexture"};
    GlFunction<void(Enum, int, GlName*)> create_textures{load, "glCreateTextures"};
    GlFunction<void(int, const GlName*)> delete_textures{load, "glDeleteTextures"};
    GlFunction<void(Enum)> active_texture{load, "glActiveTexture"};
    GlFunction<void(Enum, GlName)> bind_texture{load, "glBindTexture"};
    GlFunction<void(unsigned, GlName)> bind_texture_unit{load, "glBindTextureUnit"};
    GlFunction<void(GlName, int, Enum, int, int)> texture_storage_2d{load, "glTextureStorage2D"};
    GlFunction<void(GlName, Enum, int)> set_texture{load, "glTextureParameteri"};
    GlFunction<void(GlName, Enum, int*)> get_texture{load, "glGetTextureParameteriv"};
    GlFunction<void(GlName, int, Enum, int*)> get_level{load, "glGetTextureLevelParameteriv"};
    GlFunction<void(Enum, int, Enum, int*)> get_bound_level{load, "glGetTexLevelParameteriv"};
    GlFunction<void(Enum, int, int, int, int, int, Enum, Enum, const void*)> bound_image_2d{load, "glTexImage2D"};
    GlFunction<void(Enum, int, int, int, int, int, Enum, Enum, const void*)> write_bound_2d{load, "glTexSubImage2D"};
    GlFunction<void(Enum, int, Enum, Enum, void*)> read_bound{load, "glGetTexImage"};
    GlFunction<void(GlName, int, int, int, int, int, Enum, Enum, const void*)> write_2d{load, "glTextureSubImage2D"};
    GlFunction<void(GlName, int, int, int, int, int, int, int, Enum, Enum, const void*)> write_3d{load, "glTextureSubImage3D"};
    GlFunction<void(GlName, int, int, int, int, int, int, int, Enum, Enum, int, void*)> read_texture{load, "glGetTextureSubImage"};
    GlFunction<void(GlName, Enum, int, int, int, int, GlName, Enum, int, int, int, int, int, int, int)> copy_image{load, "glCopyImageSubData"};

    GlFunction<Boolean(GlName)> is_renderbuffer{load, "glIsRenderbuffer"};
    GlFunction<void(GlName, Enum, int*)> get_renderbuffer{load, "glGetNamedRenderbufferParameteriv"};
    // clang-format on

    /// Through the user's loader if there is one, else through the current context's window system.
    GLCU_LOCAL static Gl find() {
        const WindowSystem system = current_window_system();
        std::unique_lock lock{settings().mutex};
        GlLoader loader = settings().gl_loader;
        lock.unlock();
        if (!loader && system.find_function != nullptr) loader = system.find_function;
        if (!loader) loader = [](const char*) -> void* { return nullptr; };
        return {system, std::move(loader)};
    }

    [[nodiscard]] bool has_current_context() const {
        if (!get_string) return false;
        if (window_system.current_context != nullptr) return window_system.has_current_context();
        return get_string(gl::version) != nullptr;
    }

    /// Loaders also resolve names that the driver lacks, so only the version tells.
    [[nodiscard]] bool is_recent_enough() const {
        char* rest = nullptr;
        const long major = std::strtol(get_string(gl::version), &rest, 10);  // 0 for "OpenGL ES"
        return major > 4 || (major == 4 && std::strtol(rest + 1, nullptr, 10) >= 5);
    }

    /// Whether the current context has what the core profile removed. One that was made without
    /// asking for a profile may name none.
    [[nodiscard]] bool has_legacy_state() const {
        return (integer(gl::context_profile_mask) & gl::context_core_profile_bit) == 0 &&
               (integer(gl::context_flags) & gl::context_forward_compatible_bit) == 0;
    }

    [[nodiscard]] bool has_extension(std::string_view name) const {
        for (int i = integer(gl::num_extensions); i-- > 0;) {
            if (name == get_string_at(gl::extensions, static_cast<unsigned>(i))) return true;
        }
        return false;
    }

    [[nodiscard]] int integer(Enum property) const {
        int value = 0;
        get_integer(property, &value);
        return value;
    }

    [[nodiscard]] std::int64_t of_buffer(GlName buffer, Enum property) const {
        std::int64_t value = 0;
        get_buffer(buffer, property, &value);
        return value;
    }

    [[nodiscard]] int of_texture(GlName texture, Enum property) const {
        int value = 0;
        get_texture(texture, property, &value);
        return value;
    }

    [[nodiscard]] int of_level(GlName texture, int level, Enum property) const {
        int value = 0;
        get_level(texture, level, property, &value);
        return value;
    }

    [[nodiscard]] int of_renderbuffer(GlName renderbuffer, Enum property) const {
        int value = 0;
        get_renderbuffer(renderbuffer, property, &value);
        return value;
    }
};

/// The current context's functions. Throws unless there is one, of OpenGL 4.5 or later.
inline Gl require_gl(const Text& action) {
    Gl gl = Gl::find();
    if (!gl.has_current_context()) fail_without_gl_context(action);
    if (!gl.is_recent_enough()) {
        fail(Reason::gl_too_old,
             {"cannot ", action, ": the current context is \"", gl.get_string(gl::version),
              "\"; create one of OpenGL 4.5 or later"});
    }
    gl.is_nvidia = std::strstr(gl.get_string(gl::vendor), "NVIDIA") != nullptr;
    gl.has_pack_invert = !gl.is_nvidia && gl.has_extension("GL_MESA_pack_invert");
    return gl;
}

}  // namespace glcu::detail
