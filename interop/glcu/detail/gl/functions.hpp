#pragma once

// The GL functions that glcu calls. They are found at run time, so glcu needs no GL header or
// library.

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>

#include "glcu/detail/base/platform.hpp"
#include "glcu/detail/base/settings.hpp"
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

    /// Loaders also resolve names that the driver lacks, so this does not prove that a call is
    /// safe.
    explicit operator bool() const { return call_ != nullptr; }
    Result operator()(Arguments... arguments) const { return call_(arguments...); }

private:
    Result (*call_)(Arguments...);
};

/// What a context can do beyond the minimum that require_gl() checks. See features.hpp.
struct GlFeatures {
    bool is_es = false;  ///< OpenGL ES has no direct state access, so objects must be bound.
    bool is_nvidia = false;
    bool has_barriers = false;
    bool has_bindless_textures = false;
    bool has_buffer_addresses = false;
    bool has_buffer_storage = false;
    bool has_pack_invert = false;
    bool has_reset_status = false;
    bool has_texture_views = false;
};

/// The functions of the context that was current when this was made, under GL's own names.
struct Gl {
    using Enum = gl::Enum;
    using Bytes = std::ptrdiff_t;
    using Boolean = unsigned char;

    WindowSystem window_system;
    GlLoader load;
    GlFeatures features{};

    // clang-format off
    // NOLINTBEGIN(readability-identifier-naming)
    GlFunction<const char*(Enum)> GetString{load, "glGetString"};
    GlFunction<const char*(Enum, unsigned)> GetStringi{load, "glGetStringi"};
    GlFunction<void(Enum, int*)> GetIntegerv{load, "glGetIntegerv"};
    GlFunction<void(Enum, unsigned, int*)> GetIntegeri_v{load, "glGetIntegeri_v"};
    GlFunction<void(Enum, float*)> GetFloatv{load, "glGetFloatv"};
    GlFunction<Enum()> GetError{load, "glGetError"};
    GlFunction<Enum()> GetGraphicsResetStatus{load, "glGetGraphicsResetStatus"};
    GlFunction<Boolean(Enum)> IsEnabled{load, "glIsEnabled"};
    GlFunction<void(Enum)> Enable{load, "glEnable"};
    GlFunction<void(Enum)> Disable{load, "glDisable"};
    GlFunction<void(Enum, float)> PixelTransferf{load, "glPixelTransferf"};
    GlFunction<void(Enum, int)> PixelStorei{load, "glPixelStorei"};
    GlFunction<void(unsigned)> Barrier{load, "glMemoryBarrier"};  // <windows.h> has a macro MemoryBarrier.
    GlFunction<void()> Flush{load, "glFlush"};
    GlFunction<void(Enum, GlName, int, const char*)> ObjectLabel{load, "glObjectLabel"};
    GlFunction<void(Enum, GlName, int, int*, char*)> GetObjectLabel{load, "glGetObjectLabel"};

    GlFunction<GlSync(Enum, unsigned)> FenceSync{load, "glFenceSync"};
    GlFunction<void(GlSync)> DeleteSync{load, "glDeleteSync"};
    GlFunction<void(GlSync, unsigned, std::uint64_t)> WaitSync{load, "glWaitSync"};
    GlFunction<Enum(GlSync, unsigned, std::uint64_t)> ClientWaitSync{load, "glClientWaitSync"};

    GlFunction<Boolean(GlName)> IsSampler{load, "glIsSampler"};
    GlFunction<void(int, GlName*)> CreateSamplers{load, "glCreateSamplers"};
    GlFunction<void(int, GlName*)> GenSamplers{load, "glGenSamplers"};
    GlFunction<void(int, const GlName*)> DeleteSamplers{load, "glDeleteSamplers"};
    GlFunction<void(unsigned, GlName)> BindSampler{load, "glBindSampler"};

    GlFunction<Boolean(GlName)> IsBuffer{load, "glIsBuffer"};
    GlFunction<void(int, GlName*)> GenBuffers{load, "glGenBuffers"};
    GlFunction<void(int, GlName*)> CreateBuffers{load, "glCreateBuffers"};
    GlFunction<void(int, const GlName*)> DeleteBuffers{load, "glDeleteBuffers"};
    GlFunction<void(Enum, GlName)> BindBuffer{load, "glBindBuffer"};
    GlFunction<void(Enum, Bytes, const void*, Enum)> BufferData{load, "glBufferData"};
    GlFunction<void(GlName, Bytes, const void*, unsigned)> NamedBufferStorage{load, "glNamedBufferStorage"};
    GlFunction<void(Enum, Enum, std::int64_t*)> GetBufferParameteri64v{load, "glGetBufferParameteri64v"};
    GlFunction<void(GlName, Enum, std::int64_t*)> GetNamedBufferParameteri64v{load, "glGetNamedBufferParameteri64v"};
    GlFunction<void(GlName, Enum, std::uint64_t*)> GetNamedBufferParameterui64vNV{load, "glGetNamedBufferParameterui64vNV"};
    GlFunction<void*(Enum, Bytes, Bytes, unsigned)> MapBufferRange{load, "glMapBufferRange"};
    GlFunction<void*(GlName, Bytes, Bytes, unsigned)> MapNamedBufferRange{load, "glMapNamedBufferRange"};
    GlFunction<Boolean(Enum)> UnmapBuffer{load, "glUnmapBuffer"};
    GlFunction<void(Enum, Enum, Bytes, Bytes, Bytes)> CopyBufferSubData{load, "glCopyBufferSubData"};
    GlFunction<void(GlName, GlName, Bytes, Bytes, Bytes)> CopyNamedBufferSubData{load, "glCopyNamedBufferSubData"};

    GlFunction<Boolean(GlName)> IsTexture{load, "glIsTexture"};
    GlFunction<void(int, GlName*)> GenTextures{load, "glGenTextures"};
    GlFunction<void(int, const GlName*)> DeleteTextures{load, "glDeleteTextures"};
    GlFunction<void(Enum)> ActiveTexture{load, "glActiveTexture"};
    GlFunction<void(Enum, GlName)> BindTexture{load, "glBindTexture"};
    GlFunction<void(unsigned, GlName)> BindTextureUnit{load, "glBindTextureUnit"};
    GlFunction<void(Enum, Enum, GlName)> TexBuffer{load, "glTexBuffer"};
    GlFunction<void(Enum, int, Enum, int, int)> TexStorage2D{load, "glTexStorage2D"};
    GlFunction<void(Enum, int, Enum, int, int, int)> TexStorage3D{load, "glTexStorage3D"};
    GlFunction<void(Enum, Enum, int)> TexParameteri{load, "glTexParameteri"};
    GlFunction<void(GlName, Enum, int)> TextureParameteri{load, "glTextureParameteri"};
    GlFunction<void(Enum, Enum, int*)> GetTexParameteriv{load, "glGetTexParameteriv"};
    GlFunction<void(GlName, Enum, int*)> GetTextureParameteriv{load, "glGetTextureParameteriv"};
    GlFunction<void(Enum, int, Enum, int*)> GetTexLevelParameteriv{load, "glGetTexLevelParameteriv"};
    GlFunction<void(GlName, int, Enum, int*)> GetTextureLevelParameteriv{load, "glGetTextureLevelParameteriv"};
    GlFunction<void(Enum, int, int, int, int, int, Enum, Enum, const void*)> TexImage2D{load, "glTexImage2D"};
    GlFunction<void(Enum, int, int, int, int, int, Enum, Enum, const void*)> TexSubImage2D{load, "glTexSubImage2D"};
    GlFunction<void(Enum, int, Enum, Enum, void*)> GetTexImage{load, "glGetTexImage"};
    GlFunction<void(GlName, int, int, int, Enum, Enum, const void*)> TextureSubImage1D{load, "glTextureSubImage1D"};
    GlFunction<void(GlName, int, int, int, int, int, Enum, Enum, const void*)> TextureSubImage2D{load, "glTextureSubImage2D"};
    GlFunction<void(GlName, int, int, int, int, int, int, int, Enum, Enum, const void*)> TextureSubImage3D{load, "glTextureSubImage3D"};
    GlFunction<void(GlName, int, int, int, int, int, int, int, Enum, Enum, int, void*)> GetTextureSubImage{load, "glGetTextureSubImage"};
    GlFunction<void(GlName, Enum, int, int, int, int, GlName, Enum, int, int, int, int, int, int, int)> CopyImageSubData{load, "glCopyImageSubData"};

    GlFunction<Boolean(GlName)> IsRenderbuffer{load, "glIsRenderbuffer"};
    GlFunction<void(int, GlName*)> GenRenderbuffers{load, "glGenRenderbuffers"};
    GlFunction<void(int, const GlName*)> DeleteRenderbuffers{load, "glDeleteRenderbuffers"};
    GlFunction<void(Enum, GlName)> BindRenderbuffer{load, "glBindRenderbuffer"};
    GlFunction<void(Enum, Enum, int, int)> RenderbufferStorage{load, "glRenderbufferStorage"};
    GlFunction<void(Enum, Enum, int*)> GetRenderbufferParameteriv{load, "glGetRenderbufferParameteriv"};
    GlFunction<void(GlName, Enum, int*)> GetNamedRenderbufferParameteriv{load, "glGetNamedRenderbufferParameteriv"};
    // NOLINTEND(readability-identifier-naming)
    // clang-format on

    /// Uses the user's loader if there is one, and otherwise the current context's window system.
    GLCU_LOCAL static Gl find() {
        const WindowSystem system = current_window_system();
        std::unique_lock lock{settings().mutex};
        GlLoader loader = settings().gl_loader;
        lock.unlock();
        const auto find_nothing = +[](const char*) -> void* { return nullptr; };
        if (!loader) loader = system.find_function != nullptr ? system.find_function : find_nothing;
        return {system, std::move(loader)};
    }

    [[nodiscard]] bool has_current_context() const {
        if (!GetString) return false;
        if (window_system.current_context != nullptr) return window_system.has_current_context();
        return GetString(gl::version) != nullptr;
    }

    [[nodiscard]] int integer(Enum property) const {
        int value = 0;
        GetIntegerv(property, &value);
        return value;
    }

    /// Makes shaders' earlier writes visible to the kinds of access that `bits` name. In a context
    /// without barriers, shaders cannot write buffers or images.
    void memory_barrier(unsigned bits) const {
        if (features.has_barriers) Barrier(bits);
    }
};

}  // namespace glcu::detail
