#pragma once

// The viewer has its own table of GL functions. A loader such as glad keeps them in global
// variables, which would collide with the program's own.

#include <glcu/detail/gl/functions.hpp>

namespace glcu::viewer {

/// The functions of the OpenGL 4.5 context that is current when this is made.
struct GlFunctions {
    template <class Signature>
    using Function = detail::GlFunction<Signature>;
    using Enum = unsigned;
    using Name = unsigned;

    detail::GlLoader load = detail::current_window_system().find_function;

    // clang-format off
    // NOLINTBEGIN(readability-identifier-naming)
    Function<Enum()> GetError{load, "glGetError"};
    Function<void(Enum)> Enable{load, "glEnable"};
    Function<void(Enum)> Disable{load, "glDisable"};
    Function<void(Enum, Enum, Enum, Enum)> BlendFuncSeparate{load, "glBlendFuncSeparate"};
    Function<void(int, int, int, int)> Viewport{load, "glViewport"};
    Function<void(Enum, int, int)> DrawArrays{load, "glDrawArrays"};
    Function<void(int, int, int, int, Enum, Enum, void*)> ReadPixels{load, "glReadPixels"};
    Function<void(Enum, int, const float*)> ClearBufferfv{load, "glClearBufferfv"};

    Function<void(Enum, int, Name*)> CreateTextures{load, "glCreateTextures"};
    Function<void(int, const Name*)> DeleteTextures{load, "glDeleteTextures"};
    Function<void(Name, int, Enum, int, int)> TextureStorage2D{load, "glTextureStorage2D"};
    Function<void(Name, Enum, int)> TextureParameteri{load, "glTextureParameteri"};
    Function<void(Name, int, int, int, int, int, Enum, Enum, const void*)> TextureSubImage2D{load, "glTextureSubImage2D"};
    Function<void(unsigned, Name)> BindTextureUnit{load, "glBindTextureUnit"};

    Function<void(int, Name*)> CreateFramebuffers{load, "glCreateFramebuffers"};
    Function<void(int, const Name*)> DeleteFramebuffers{load, "glDeleteFramebuffers"};
    Function<void(Name, Enum, Name, int)> NamedFramebufferTexture{load, "glNamedFramebufferTexture"};
    Function<void(Enum, Name)> BindFramebuffer{load, "glBindFramebuffer"};

    Function<void(int, Name*)> CreateBuffers{load, "glCreateBuffers"};
    Function<void(int, const Name*)> DeleteBuffers{load, "glDeleteBuffers"};
    Function<void(Name, std::ptrdiff_t, const void*, Enum)> NamedBufferData{load, "glNamedBufferData"};
    Function<void(Enum, Name)> BindBuffer{load, "glBindBuffer"};
    Function<void(int, Name*)> CreateVertexArrays{load, "glCreateVertexArrays"};
    Function<void(int, const Name*)> DeleteVertexArrays{load, "glDeleteVertexArrays"};
    Function<void(Name)> BindVertexArray{load, "glBindVertexArray"};
    Function<void(unsigned)> EnableVertexAttribArray{load, "glEnableVertexAttribArray"};
    Function<void(unsigned, int, Enum, unsigned char, int, const void*)> VertexAttribPointer{load, "glVertexAttribPointer"};

    Function<Name(Enum)> CreateShader{load, "glCreateShader"};
    Function<void(Name)> DeleteShader{load, "glDeleteShader"};
    Function<void(Name, int, const char* const*, const int*)> ShaderSource{load, "glShaderSource"};
    Function<void(Name)> CompileShader{load, "glCompileShader"};
    Function<Name()> CreateProgram{load, "glCreateProgram"};
    Function<void(Name)> DeleteProgram{load, "glDeleteProgram"};
    Function<void(Name, Name)> AttachShader{load, "glAttachShader"};
    Function<void(Name)> LinkProgram{load, "glLinkProgram"};
    Function<void(Name)> UseProgram{load, "glUseProgram"};
    Function<void(int, float, float)> Uniform2f{load, "glUniform2f"};
    // NOLINTEND(readability-identifier-naming)
    // clang-format on
};

}  // namespace glcu::viewer
