// Conversions run inside somebody else's renderer. They must obey none of its state, change none,
// and send no debug message.

#include <glcu/pack.hpp>

#include <map>

#include "contract/convert/fixtures.hpp"

namespace glcu::test {
namespace {

constexpr auto hostile_switches = std::to_array<GLenum>(
    {GL_BLEND, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_COLOR_LOGIC_OP, GL_DITHER,
     GL_DEPTH_CLAMP, GL_RASTERIZER_DISCARD, GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL,
     GL_POLYGON_SMOOTH, GL_SAMPLE_MASK, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_CLIP_DISTANCE0,
     GL_CLIP_DISTANCE5, GL_TEXTURE_CUBE_MAP_SEAMLESS});

/// Everything that a conversion might disturb, by name and index.
std::map<std::pair<GLenum, int>, std::array<double, 4>> renderer_state() {
    std::map<std::pair<GLenum, int>, std::array<double, 4>> state;
    for (const GLenum name : hostile_switches) state[{name, -1}][0] = glIsEnabled(name);
    for (const GLenum name : std::to_array<GLenum>(
             {GL_CURRENT_PROGRAM, GL_ACTIVE_TEXTURE, GL_VERTEX_ARRAY_BINDING,
              GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_RENDERBUFFER_BINDING,
              GL_SHADER_STORAGE_BUFFER_BINDING, GL_DEPTH_TEST, GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK,
              GL_MULTISAMPLE, GL_POLYGON_MODE, GL_PIXEL_PACK_BUFFER_BINDING,
              GL_PIXEL_UNPACK_BUFFER_BINDING, GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT,
              GL_TRANSFORM_FEEDBACK_ACTIVE, GL_TRANSFORM_FEEDBACK_PAUSED})) {
        glGetDoublev(name, state[{name, -1}].data());
    }
    for (int index = 0; index < 8; ++index) {
        const auto slot = static_cast<GLuint>(index);
        for (const GLenum name : std::to_array<GLenum>({GL_BLEND, GL_SCISSOR_TEST}))
            state[{name, index}][0] = glIsEnabledi(name, slot);
        for (const GLenum name : std::to_array<GLenum>({GL_VIEWPORT, GL_DEPTH_RANGE}))
            glGetDoublei_v(name, slot, state[{name, index}].data());
        for (const GLenum name : std::to_array<GLenum>(
                 {GL_COLOR_WRITEMASK, GL_SHADER_STORAGE_BUFFER_BINDING,
                  GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE,
                  GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL, GL_IMAGE_BINDING_LAYERED,
                  GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT})) {
            std::array<GLint, 4> values{};
            glGetIntegeri_v(name, slot, values.data());
            std::ranges::copy(values, state[{name, index}].begin());
        }
    }
    GLint units = 0;
    glGetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &units);
    for (int unit = 0; unit < units; ++unit) {
        for (const GLenum name :
             std::to_array<GLenum>({GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING})) {
            GLint value = 0;
            glGetIntegeri_v(name, static_cast<GLuint>(unit), &value);
            state[{name, unit}][0] = value;
        }
    }
    return state;
}

/// Sets every state that could spoil a draw or a fetch. The objects die with the context.
void make_renderer_hostile() {
    for (const GLenum name : hostile_switches) glEnable(name);
    glDisablei(GL_BLEND, 1);
    glBlendFunc(GL_ZERO, GL_ONE);
    glLogicOp(GL_INVERT);
    glCullFace(GL_FRONT_AND_BACK);
    glStencilFunc(GL_NEVER, 1, 0xFF);
    glStencilOp(GL_REPLACE, GL_REPLACE, GL_REPLACE);
    glScissor(1, 1, 1, 1);
    glViewportIndexedf(0, 1, 2, 3, 4);
    glViewportIndexedf(1, 5, 6, 7, 8);
    glDepthRangeIndexed(0, 0.25, 0.5);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glColorMaski(0, GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glSampleMaski(0, 0);
    glPolygonOffset(10, 1000);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);

    constexpr GLuint stand_ins_unit = 31;  // The fake CUDA runtime needs it.
    GLuint sampler = 0;
    glCreateSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    const GLuint texture = GlTexture{{.extent = {2, 2, 1}, .levels = 2}}.release();
    const GLuint buffer = GlBuffer{1024}.release();
    GLint units = 0;
    glGetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &units);
    for (GLuint unit = 0; unit < static_cast<GLuint>(units); ++unit) {
        if (unit != stand_ins_unit) glBindTextureUnit(unit, texture);
        glBindSampler(unit, sampler);
    }
    glActiveTexture(GL_TEXTURE5);
    for (GLuint index = 0; index < 8; ++index) {
        glBindImageTexture(index, texture, 1, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI);
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index, buffer, 256, 64);
    }
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, GlBuffer{16}.release());
    GLuint name = 0;
    glCreateVertexArrays(1, &name);
    glBindVertexArray(name);
    glCreateFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
}

constexpr auto hostile_parameters =
    std::to_array<std::pair<GLenum, GLint>>({{GL_TEXTURE_SWIZZLE_R, GL_ONE},
                                             {GL_TEXTURE_SWIZZLE_G, GL_BLUE},
                                             {GL_TEXTURE_SWIZZLE_A, GL_ZERO},
                                             {GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE},
                                             {GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX},
                                             {GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR},
                                             {GL_TEXTURE_BASE_LEVEL, 1}});

GLuint plain_program() {
    return make_program("void main() { gl_Position = vec4(0, 0, 0, 1); }",
                        "out vec4 colour; void main() { colour = vec4(1); }");
}

/// It reads through a new view, which has default parameters.
Bytes stencil_of(const GlTexture& texture) {
    GLuint view = 0;
    glGenTextures(1, &view);
    glTextureView(view, GL_TEXTURE_2D, texture.name(), GL_DEPTH24_STENCIL8, 0, 1, 0, 1);
    Bytes both(texel_count(texture.spec().extent) * 4);
    glGetTextureImage(view, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                      static_cast<GLsizei>(both.size()), both.data());
    glDeleteTextures(1, &view);
    Bytes stencil;
    for (std::size_t i = 0; i < both.size(); i += 4) stencil.push_back(both[i]);
    return stencil;
}

class Hostile : public ConversionTest {
protected:
    /// Converts both ways and packs, between `begin` and `end`.
    void expect_unharmed(
        const std::function<void()>& begin, const std::function<void()>& end = [] {}) {
        for (const GLenum internal : std::to_array<GLenum>(
                 {GL_SRGB8, GL_RGB16I, GL_RG8_SNORM, GL_RGB10_A2UI, GL_DEPTH24_STENCIL8})) {
            const OddFormat& format = odd_format(internal);
            SCOPED_TRACE(format.name);
            const GlTexture object{{.format = internal, .extent = {13, 7, 1}, .levels = 2}};
            if (format.is_depth()) {
                glTextureSubImage2D(object.name(), 0, 0, 0, 13, 7, GL_DEPTH_STENCIL,
                                    GL_UNSIGNED_INT_24_8, pattern(texels * 4).data());
            } else {
                upload_values(object, format, varied_values(format, texels, 1));
            }
            for (const auto& [name, value] : hostile_parameters)
                glTextureParameteri(object.name(), name, value);
            expect_unharmed(object, format, begin, end);
            for (const auto& [name, value] : hostile_parameters) {
                GLint now = 0;
                glGetTextureParameteriv(object.name(), name, &now);
                EXPECT_EQ(now, value) << "parameter " << name;
            }
        }
    }

    bool expects_pixel_transfers = false;

private:
    static constexpr std::size_t texels = 13 * 7;

    void expect_unharmed(const GlTexture& object, const OddFormat& format,
                         const std::function<void()>& begin, const std::function<void()>& end) {
        const Values stored = gl_values(object, format);
        const Bytes stencil = format.is_depth() ? stencil_of(object) : Bytes{};
        // Without a shader, pack() gives the driver's own conversion of SNORM.
        const Values to_pack = expects_pixel_transfers && format.is_snorm()
                                   ? gl_values(object, odd_format(GL_RGB32F))
                                   : stored;
        const Values written = varied_values(format, texels, 2);
        const bool integers = format.layout == GL_RGBA_INTEGER;
        const GlBuffer storage{texels * static_cast<std::size_t>(format.channels) * 4};
        const Buffer<float> floats{storage.name()};
        const Buffer<int> ints{storage.name()};
        begin();
        const auto before = renderer_state();
        const auto work = [&] {
            const auto owner = own(object);
            integers ? pack(object.name(), ints) : pack(object.name(), floats);
            ScopedMap mapped{stream(), *owner};
            EXPECT_EQ(renderer_state(), before);
            EXPECT_TRUE(all_near(cuda_values(stream(), mapped, *owner), stored, 2e-7));
            set_cuda_values(stream(), mapped, *owner, written);
        };
        // Drivers comment on the speed of pixel transfers, which the copy route always makes.
        for (const GLenum type :
             std::to_array<GLenum>({GL_DEBUG_TYPE_PERFORMANCE, GL_DEBUG_TYPE_OTHER})) {
            glDebugMessageControl(GL_DONT_CARE, type, GL_DONT_CARE, 0, nullptr,
                                  GetParam() == Route::direct && !expects_pixel_transfers);
        }
        DebugWindow::listen(work);
        EXPECT_EQ(renderer_state(), before);
        end();
        const TexelFormat packed{format.channels,
                                 integers ? ChannelType::int32 : ChannelType::float32};
        EXPECT_TRUE(all_near(decoded(storage.read(), packed), to_pack, 2e-7));
        EXPECT_TRUE(all_near(gl_values(object, format), written, format.step));
        if (format.is_depth()) {
            EXPECT_TRUE(same_bytes(stencil_of(object), stencil));
        }
    }
};
INSTANTIATE_TEST_SUITE_P(On, Hostile, both_routes(), route_name);

TEST_P(Hostile, StateIsNeitherObeyedNorChanged) {
    const DebugWindow window{{}};
    make_renderer_hostile();
    glUseProgram(plain_program());
    expect_unharmed([] {});
}

TEST_P(Hostile, StateOfTheCompatibilityProfileIsNeitherObeyedNorChanged) {
    constexpr GLenum alpha_test = 0x0BC0;
    const DebugWindow window{{.compatibility = true}};
    make_renderer_hostile();
    if (!detail::has_legacy_state(detail::Gl::find()))
        return;  // Mesa's version override does this.
    reinterpret_cast<void (*)(GLenum, GLfloat)>(
        detail::current_window_system().find_function("glAlphaFunc"))(GL_NEVER, 0);
    glEnable(alpha_test);
    expect_unharmed([] {});
    EXPECT_TRUE(glIsEnabled(alpha_test));
}

template <class... Arguments>
void call_extension(const char* function, Arguments... arguments) {
    reinterpret_cast<void (*)(Arguments...)>(
        detail::current_window_system().find_function(function))(arguments...);
}

TEST_P(Hostile, StateOfAVendorsExtensionsIsNotObeyed) {
    const std::map<std::string, void (*)()> spoilers{
        {"GL_EXT_window_rectangles",
         [] {
             constexpr GLenum inclusive = 0x8F10;
             call_extension("glWindowRectanglesEXT", inclusive, 0, nullptr);
         }},
        {"GL_NV_clip_space_w_scaling",
         [] {
             glEnable(0x937C);  // GL_VIEWPORT_POSITION_W_SCALE_NV
             call_extension("glViewportPositionWScaleNV", 0U, 0.4F, 0.4F);
         }},
        {"GL_NV_scissor_exclusive",
         [] {
             glEnable(0x9555);  // GL_SCISSOR_TEST_EXCLUSIVE_NV
             call_extension("glScissorExclusiveNV", 0, 0, 64, 64);
         }},
        {"GL_NV_viewport_swizzle", [] {
             constexpr GLenum w = 0x9356;  // Every axis takes w, which leaves no triangle.
             call_extension("glViewportSwizzleNV", 0U, w, w, w, w);
         }}};
    for (const auto& [extension, spoil] : spoilers) {
        SCOPED_TRACE(extension);
        const DebugWindow window{{}};
        if (detail::has_extension(detail::Gl::find(), extension.c_str())) spoil();
        expect_unharmed([] {});
    }
}

// With a query running, the depth is written by a pixel transfer on every driver.
TEST_P(Hostile, TheStencilIsKeptWhicheverWayTheDepthIsWritten) {
    const DebugWindow window{{.compatibility = true}};
    const auto set_index_offset = [](GLint offset) {
        constexpr GLenum index_offset = 0x0D13;
        if (!detail::has_legacy_state(detail::Gl::find())) return;
        reinterpret_cast<void (*)(GLenum, GLint)>(detail::current_window_system().find_function(
            "glPixelTransferi"))(index_offset, offset);
    };
    GLuint query = 0;
    glGenQueries(1, &query);
    for (int choice = 0; choice < 4; ++choice) {
        const GLenum target = choice < 2 ? GL_TEXTURE_2D : GL_RENDERBUFFER;
        const bool counting = choice % 2 == 1;
        const GlTexture object{{target, GL_DEPTH24_STENCIL8, {4, 4, 1}}};
        const GlFramebuffer framebuffer{object, GL_DEPTH_STENCIL_ATTACHMENT};
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 0.5F, 5);
        set_index_offset(3);
        if (counting) glBeginQuery(GL_SAMPLES_PASSED, query);
        ScopedMap{stream(), *own(object)}.unmap();
        if (counting) glEndQuery(GL_SAMPLES_PASSED);
        set_index_offset(0);
        Bytes stencil(16);
        glReadPixels(0, 0, 4, 4, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, stencil.data());
        EXPECT_TRUE(same_bytes(stencil, Bytes(16, std::byte{5}))) << "choice " << choice;
    }
}

TEST_P(Hostile, ConditionalRenderingIsNeitherObeyedNorEnded) {
    const DebugWindow window{{}};
    expects_pixel_transfers = true;
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    glEndQuery(GL_SAMPLES_PASSED);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glClearColor(1, 1, 1, 1);
    expect_unharmed([&] { glBeginConditionalRender(query, GL_QUERY_WAIT); },
                    [] {
                        glClear(GL_COLOR_BUFFER_BIT);
                        glEndConditionalRender();
                    });
    unsigned pixel = 1;
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    EXPECT_EQ(pixel, 0U) << "the condition no longer held";

    const GlRenderbuffer multisampled{GL_RGBA8, {2, 2}, 4};
    const auto owner = own(multisampled, Access::read_only);
    glBeginConditionalRender(query, GL_QUERY_WAIT);
    EXPECT_TRUE(refuses(Reason::multisampled, {"glEndConditionalRender"},
                        [&] { ScopedMap{stream(), *owner}.unmap(); }));
    glEndConditionalRender();
}

TEST_P(Hostile, QueriesCountNothing) {
    const DebugWindow window{{}};
    for (const GLenum target :
         std::to_array<GLenum>({GL_SAMPLES_PASSED, GL_PRIMITIVES_GENERATED})) {
        GLuint query = 0;
        glGenQueries(1, &query);
        expect_unharmed([&] { glBeginQuery(target, query); },
                        [&] {
                            glEndQuery(target);
                            GLuint count = 1;
                            glGetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
                            EXPECT_EQ(count, 0U);
                        });
    }
}

TEST_P(Hostile, TransformFeedbackGoesOnAndRecordsNothing) {
    const DebugWindow window{{}};
    const GlBuffer recorded{256};
    glUseProgram(plain_program());
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, recorded.name());
    expect_unharmed([] { glBeginTransformFeedback(GL_POINTS); }, [] { glEndTransformFeedback(); });
    EXPECT_TRUE(same_bytes(recorded.read(), Bytes(256)));
}

TEST_P(Hostile, ADeletedProgramStaysCurrent) {
    const DebugWindow window{{}};
    expects_pixel_transfers = true;
    const GLuint program = plain_program();
    glUseProgram(program);
    glDeleteProgram(program);
    expect_unharmed([] {});
    EXPECT_TRUE(glIsProgram(program));
}

TEST_P(Hostile, ChosenSubroutinesStayChosen) {
    const DebugWindow window{{}};
    glUseProgram(make_program("void main() { gl_Position = vec4(0, 0, 0, 1); }", R"(#version 330
        #extension GL_ARB_shader_subroutine : require
        subroutine float Shade();
        subroutine(Shade) float dark() { return 0.0; }
        subroutine(Shade) float light() { return 1.0; }
        subroutine uniform Shade shade;
        out vec4 colour;
        void main() { colour = vec4(shade()); })"));
    for (const GLuint chosen : {0U, 1U}) {
        glUniformSubroutinesuiv(GL_FRAGMENT_SHADER, 1, &chosen);
        expect_unharmed([] {});
        GLuint now = 2;
        glGetUniformSubroutineuiv(GL_FRAGMENT_SHADER, 0, &now);
        EXPECT_EQ(now, chosen);
    }
}

TEST_P(Hostile, AttachmentsArePackedAllTheSame) {
    const DebugWindow window{{}};
    const GlRenderbuffer multisampled{GL_DEPTH24_STENCIL8, {37, 21}, 4};
    const GlFramebuffer framebuffer{multisampled, GL_DEPTH_ATTACHMENT};
    const float far = 1;
    for (const GLuint name : {framebuffer.name(), 0U})
        glClearNamedFramebufferfv(name, GL_DEPTH, 0, &far);
    const GlBuffer storage{2 * 37 * 21 * sizeof(float)};
    const Buffer<float> depths{storage.name(), options()};
    make_renderer_hostile();
    const auto before = renderer_state();
    glEnable(GL_RGBA8);
    DebugWindow::listen([&] {
        const std::size_t at = pack({framebuffer.name(), Attachment::depth}, depths);
        pack({0, Attachment::depth}, depths, at);
    });
    EXPECT_EQ(glGetError(), GLenum{GL_INVALID_ENUM}) << "the pending error was lost";
    EXPECT_EQ(renderer_state(), before);
    EXPECT_TRUE(same_bytes(storage.read(), to_bytes(std::vector(2 * 37 * 21, far))));
}

}  // namespace
}  // namespace glcu::test
