#pragma once

// The GL functions and constants for shaders and framebuffers. Most programs need none of them, so
// they are loaded only on demand.

#include "glcu/detail/gl/functions.hpp"

namespace glcu::detail {

namespace gl {

// Errors and contexts
constexpr Enum out_of_memory = 0x0505;
constexpr int context_no_error_bit = 8;

// Programs
constexpr Enum vertex_shader = 0x8B31;
constexpr Enum tess_control_shader = 0x8E88;
constexpr Enum tess_evaluation_shader = 0x8E87;
constexpr Enum geometry_shader = 0x8DD9;
constexpr Enum fragment_shader = 0x8B30;
constexpr Enum compute_shader = 0x91B9;
constexpr Enum delete_status = 0x8B80;
constexpr Enum link_status = 0x8B82;
constexpr Enum current_program = 0x8B8D;
constexpr Enum program_pipeline_binding = 0x825A;
constexpr Enum active_subroutine_uniforms = 0x8DE6;
constexpr Enum active_subroutine_uniform_locations = 0x8E47;

// What programs read and write
constexpr Enum shader_storage_buffer = 0x90D2;
constexpr Enum shader_storage_buffer_binding = 0x90D3;
constexpr Enum shader_storage_buffer_start = 0x90D4;
constexpr Enum shader_storage_buffer_size = 0x90D5;
constexpr Enum max_shader_storage_block_size = 0x90DE;
constexpr Enum image_binding_name = 0x8F3A;
constexpr Enum image_binding_level = 0x8F3B;
constexpr Enum image_binding_layered = 0x8F3C;
constexpr Enum image_binding_layer = 0x8F3D;
constexpr Enum image_binding_access = 0x8F3E;
constexpr Enum image_binding_format = 0x906E;
constexpr Enum write_only = 0x88B9;
constexpr Enum nearest_mipmap_nearest = 0x2700;
constexpr Enum texture_wrap_s = 0x2802;
constexpr Enum texture_wrap_t = 0x2803;
constexpr Enum clamp_to_edge = 0x812F;
constexpr Enum texture_max_level = 0x813D;
constexpr Enum texture_swizzle_r = 0x8E42;  // Green, blue and alpha follow, as they follow `red`.
constexpr Enum depth_stencil_texture_mode = 0x90EA;
constexpr Enum depth_texture_mode = 0x884B;
constexpr Enum texture_depth_type = 0x8C16;
constexpr Enum signed_normalized = 0x8F9C;
constexpr Enum texture_fetch_barrier_bit = 0x0008;
constexpr Enum shader_image_access_barrier_bit = 0x0020;
constexpr Enum framebuffer_barrier_bit = 0x0400;
constexpr Enum shader_storage_barrier_bit = 0x2000;

// Formats
constexpr Enum rgba8 = 0x8058;
constexpr Enum rgba32f = 0x8814;
constexpr Enum depth_component16 = 0x81A5;
constexpr Enum depth_component24 = 0x81A6;
constexpr Enum depth_component32f = 0x8CAC;
constexpr Enum depth_stencil = 0x84F9;
constexpr Enum depth24_stencil8 = 0x88F0;
constexpr Enum type_unsigned_int_24_8 = 0x84FA;
constexpr Enum type_float_32_unsigned_int_24_8_rev = 0x8DAD;

// Framebuffers and draws
constexpr Enum read_framebuffer = 0x8CA8;
constexpr Enum draw_framebuffer = 0x8CA9;
constexpr Enum read_framebuffer_binding = 0x8CAA;
constexpr Enum draw_framebuffer_binding = 0x8CA6;
constexpr Enum framebuffer_complete = 0x8CD5;
constexpr Enum color_attachment0 = 0x8CE0;
constexpr Enum depth_attachment = 0x8D00;
constexpr Enum depth_stencil_attachment = 0x821A;
constexpr Enum framebuffer_srgb = 0x8DB9;
constexpr Enum vertex_array_binding = 0x85B5;
constexpr Enum triangles = 0x0004;
constexpr Enum depth_range = 0x0B70;

// Queries and transform feedback
constexpr Enum samples_passed = 0x8914;
constexpr Enum any_samples_passed = 0x8C2F;
constexpr Enum any_samples_passed_conservative = 0x8D6A;
constexpr Enum primitives_generated = 0x8C87;
constexpr Enum current_query = 0x8865;
constexpr Enum query_no_wait = 0x8E14;
constexpr Enum transform_feedback_paused = 0x8E23;
constexpr Enum transform_feedback_active = 0x8E24;

}  // namespace gl

struct ShaderGl {
    using Enum = gl::Enum;
    using Bytes = Gl::Bytes;
    using Boolean = Gl::Boolean;

    const GlLoader& load;

    // clang-format off
    // NOLINTBEGIN(readability-identifier-naming)
    GlFunction<GlName(Enum)> CreateShader{load, "glCreateShader"};
    GlFunction<void(GlName, int, const char* const*, const int*)> ShaderSource{load, "glShaderSource"};
    GlFunction<void(GlName)> CompileShader{load, "glCompileShader"};
    GlFunction<void(GlName, int, int*, char*)> GetShaderInfoLog{load, "glGetShaderInfoLog"};
    GlFunction<void(GlName)> DeleteShader{load, "glDeleteShader"};
    GlFunction<GlName()> CreateProgram{load, "glCreateProgram"};
    GlFunction<void(GlName, GlName)> AttachShader{load, "glAttachShader"};
    GlFunction<void(GlName)> LinkProgram{load, "glLinkProgram"};
    GlFunction<void(GlName, Enum, int*)> GetProgramiv{load, "glGetProgramiv"};
    GlFunction<void(GlName)> UseProgram{load, "glUseProgram"};
    GlFunction<int(GlName, const char*)> GetUniformLocation{load, "glGetUniformLocation"};
    GlFunction<void(int, int)> Uniform1i{load, "glUniform1i"};
    GlFunction<void(int, int, const int*)> Uniform4iv{load, "glUniform4iv"};
    GlFunction<void(GlName, Enum, int*)> GetProgramPipelineiv{load, "glGetProgramPipelineiv"};
    GlFunction<void(GlName, Enum, Enum, int*)> GetProgramStageiv{load, "glGetProgramStageiv"};
    GlFunction<void(Enum, int, unsigned*)> GetUniformSubroutineuiv{load, "glGetUniformSubroutineuiv"};
    GlFunction<void(Enum, int, const unsigned*)> UniformSubroutinesuiv{load, "glUniformSubroutinesuiv"};
    GlFunction<void(unsigned, unsigned, unsigned)> DispatchCompute{load, "glDispatchCompute"};

    GlFunction<void(GlName, Enum, int)> SamplerParameteri{load, "glSamplerParameteri"};
    GlFunction<void(unsigned, GlName, int, Boolean, int, Enum, Enum)> BindImageTexture{load, "glBindImageTexture"};
    GlFunction<void(Enum, unsigned, GlName)> BindBufferBase{load, "glBindBufferBase"};
    GlFunction<void(Enum, unsigned, GlName, Bytes, Bytes)> BindBufferRange{load, "glBindBufferRange"};
    GlFunction<void(Enum, unsigned, std::int64_t*)> GetInteger64i_v{load, "glGetInteger64i_v"};
    GlFunction<Boolean(GlName)> UnmapNamedBuffer{load, "glUnmapNamedBuffer"};
    GlFunction<void(Enum, int, Enum, int, int, Boolean)> TexImage2DMultisample{load, "glTexImage2DMultisample"};
    GlFunction<void(GlName, int, int, int, int, int, int, int)> CopyTextureSubImage2D{load, "glCopyTextureSubImage2D"};

    GlFunction<void(Enum, int, GlName*)> CreateQueries{load, "glCreateQueries"};
    GlFunction<void(int, const GlName*)> DeleteQueries{load, "glDeleteQueries"};
    GlFunction<void(Enum, Enum, int*)> GetQueryiv{load, "glGetQueryiv"};
    GlFunction<void(GlName, Enum)> BeginConditionalRender{load, "glBeginConditionalRender"};
    GlFunction<void()> EndConditionalRender{load, "glEndConditionalRender"};
    GlFunction<void()> PauseTransformFeedback{load, "glPauseTransformFeedback"};
    GlFunction<void()> ResumeTransformFeedback{load, "glResumeTransformFeedback"};

    GlFunction<Boolean(GlName)> IsFramebuffer{load, "glIsFramebuffer"};
    GlFunction<void(int, GlName*)> GenFramebuffers{load, "glGenFramebuffers"};
    GlFunction<void(int, const GlName*)> DeleteFramebuffers{load, "glDeleteFramebuffers"};
    GlFunction<void(Enum, GlName)> BindFramebuffer{load, "glBindFramebuffer"};
    GlFunction<Enum(Enum)> CheckFramebufferStatus{load, "glCheckFramebufferStatus"};
    GlFunction<void(Enum, Enum, GlName, int)> FramebufferTexture{load, "glFramebufferTexture"};
    GlFunction<void(Enum, Enum, Enum, GlName, int)> FramebufferTexture2D{load, "glFramebufferTexture2D"};
    GlFunction<void(Enum, Enum, GlName, int, int)> FramebufferTextureLayer{load, "glFramebufferTextureLayer"};
    GlFunction<void(Enum, Enum, Enum, GlName)> FramebufferRenderbuffer{load, "glFramebufferRenderbuffer"};
    GlFunction<void(Enum, Enum, Enum, int*)> GetFramebufferAttachmentParameteriv{load, "glGetFramebufferAttachmentParameteriv"};
    GlFunction<void(GlName, Enum, Enum, int*)> GetNamedFramebufferAttachmentParameteriv{load, "glGetNamedFramebufferAttachmentParameteriv"};
    GlFunction<void(int, int, int, int, Enum, Enum, void*)> ReadPixels{load, "glReadPixels"};
    GlFunction<void(Enum)> ReadBuffer{load, "glReadBuffer"};
    GlFunction<void(int, GlName*)> GenVertexArrays{load, "glGenVertexArrays"};
    GlFunction<void(int, const GlName*)> DeleteVertexArrays{load, "glDeleteVertexArrays"};
    GlFunction<void(GlName)> BindVertexArray{load, "glBindVertexArray"};
    GlFunction<void(Enum, int, int)> DrawArrays{load, "glDrawArrays"};

    GlFunction<Boolean(Enum, unsigned)> IsEnabledi{load, "glIsEnabledi"};
    GlFunction<void(Enum, unsigned)> Enablei{load, "glEnablei"};
    GlFunction<void(Enum, unsigned)> Disablei{load, "glDisablei"};
    GlFunction<void(Enum, unsigned, Boolean*)> GetBooleani_v{load, "glGetBooleani_v"};
    GlFunction<void(Enum, unsigned, float*)> GetFloati_v{load, "glGetFloati_v"};
    GlFunction<void(Enum, unsigned, double*)> GetDoublei_v{load, "glGetDoublei_v"};
    GlFunction<void(unsigned, float, float, float, float)> ViewportIndexedf{load, "glViewportIndexedf"};
    GlFunction<void(unsigned, double, double)> DepthRangeIndexed{load, "glDepthRangeIndexed"};
    GlFunction<void(unsigned, Boolean, Boolean, Boolean, Boolean)> ColorMaski{load, "glColorMaski"};
    GlFunction<void(Boolean)> DepthMask{load, "glDepthMask"};
    GlFunction<void(Enum)> DepthFunc{load, "glDepthFunc"};
    GlFunction<void(Enum, Enum)> PolygonMode{load, "glPolygonMode"};
    GlFunction<void(Enum, Enum)> ClampColor{load, "glClampColor"};
    // NOLINTEND(readability-identifier-naming)
    // clang-format on
};

}  // namespace glcu::detail
