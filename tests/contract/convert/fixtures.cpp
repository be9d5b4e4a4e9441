#include "contract/convert/fixtures.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace glcu::test {
namespace {

/// Calls `work` with a value of the channel's C++ type, and the number that stands for 1.
template <class Work>
void with_channel(ChannelType type, const Work& work) {
    switch (type) {
        case ChannelType::unorm8: return work(std::uint8_t{}, 255.0);
        case ChannelType::unorm16: return work(std::uint16_t{}, 65535.0);
        case ChannelType::uint8: return work(std::uint8_t{}, 1.0);
        case ChannelType::uint16: return work(std::uint16_t{}, 1.0);
        case ChannelType::uint32: return work(std::uint32_t{}, 1.0);
        case ChannelType::int8: return work(std::int8_t{}, 1.0);
        case ChannelType::int16: return work(std::int16_t{}, 1.0);
        case ChannelType::int32: return work(std::int32_t{}, 1.0);
        case ChannelType::float16: return work(__half{}, 1.0);
        case ChannelType::float32: return work(float{}, 1.0);
    }
}

Bytes encoded(const Values& values, TexelFormat format) {
    Bytes bytes;
    with_channel(format.type, [&]<class T>(T, double one) {
        std::vector<T> channels;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (static_cast<int>(i % 4) >= format.channels) continue;
            if constexpr (std::is_integral_v<T>) {
                channels.push_back(static_cast<T>(std::llround(values[i] * one)));
            } else {
                channels.push_back(static_cast<T>(static_cast<float>(values[i])));
            }
        }
        bytes = to_bytes(channels);
    });
    return bytes;
}

/// The texels in which the tests exchange a format's values with GL.
/// SNORM goes as it is stored, because NVIDIA's pixel transfers convert it by an obsolete rule.
TexelFormat client_format(const OddFormat& format) {
    if (format.is_snorm()) return {4, format.step > 1e-3 ? ChannelType::int8 : ChannelType::int16};
    if (format.layout != GL_RGBA_INTEGER) return {format.is_depth() ? 1 : 4, ChannelType::float32};
    return {4, format.lowest < 0 ? ChannelType::int32 : ChannelType::uint32};
}

GLenum client_type(const OddFormat& format) {
    if (format.is_snorm()) return format.step > 1e-3 ? GL_BYTE : GL_SHORT;
    if (format.layout != GL_RGBA_INTEGER) return GL_FLOAT;
    return format.lowest < 0 ? GL_INT : GL_UNSIGNED_INT;
}

GlTexture texture_like(const GlTexture& renderbuffer) {
    return GlTexture{{.format = renderbuffer.spec().format, .extent = renderbuffer.spec().extent}};
}

void copy_whole(const GlTexture& from, const GlTexture& to) {
    for (const GlTexture* side : {&from, &to}) {
        if (side->spec().target == GL_RENDERBUFFER) continue;
        glTextureParameteri(side->name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTextureParameteri(side->name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    glCopyImageSubData(from.name(), from.spec().target, 0, 0, 0, 0, to.name(), to.spec().target, 0,
                       0, 0, 0, from.spec().extent.x, from.spec().extent.y, 1);
}

int3 extent_at(int3 extent, GLenum target, int level) {
    const auto halve = [level](int size) { return std::max(size >> level, 1); };
    if (target == GL_TEXTURE_CUBE_MAP) extent.z = 6;
    return {halve(extent.x), halve(extent.y), target == GL_TEXTURE_3D ? halve(extent.z) : extent.z};
}

/// Calls `work(target, texels)` for each face of a cube map, which is bound meanwhile. NVIDIA's GL
/// gets the faces of a mutable one wrong when they are addressed by z.
template <class Work>
void for_each_cube_face(const GlTexture& cube, Bytes& texels, const Work& work) {
    glBindTexture(GL_TEXTURE_CUBE_MAP, cube.name());
    for (GLenum face = 0; face < 6; ++face)
        work(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, &texels[texels.size() / 6 * face]);
    glBindTexture(GL_TEXTURE_CUBE_MAP, 0);
}

void copy_arrays(cudaStream_t stream, const ScopedMap& mapped, const ImageResource& owner,
                 int level, Bytes& texels, detail::Into into) {
    const bool cube = owner.gl_target() == GL_TEXTURE_CUBE_MAP;
    int3 extent = extent_at(owner.extent(), owner.gl_target(), level);
    if (cube) extent.z = 1;
    const DeviceBytes device{stream, texels};
    const std::size_t face_bytes = texel_count(extent) * owner.format().bytes();
    for (int face = 0; face < (cube ? 6 : 1); ++face) {
        cudaArray_t array =
            cube ? mapped.array(owner, face, {level}) : mapped.array(owner, LevelOptions{level});
        std::byte* start =
            device.span<std::byte>().data() + static_cast<std::size_t>(face) * face_bytes;
        detail::copy_box(stream, into, array, {}, extent,
                         detail::tight_rows(start, extent, owner.format().bytes()));
    }
    texels = device.read();
}

GLuint create_framebuffer() {
    GLuint name = 0;
    glCreateFramebuffers(1, &name);
    return name;
}

}  // namespace

std::span<const OddFormat> odd_formats() {
    using enum ChannelType;
    constexpr GLenum integers = GL_RGBA_INTEGER;
    constexpr GLenum depth = GL_DEPTH_COMPONENT;
    // clang-format off
    static constexpr auto table = std::to_array<OddFormat>({
        {GL_RGB8, "RGB8", {4, unorm8}, 3, 0, 1, 1 / 255.0},
        {GL_SRGB8, "SRGB8", {4, unorm8, true}, 3, 0, 1, 1 / 255.0},
        {GL_RGB16, "RGB16", {4, unorm16}, 3, 0, 1, 1 / 65535.0},
        {GL_RGB16F, "RGB16F", {4, float16}, 3, -4, 4, 1 / 512.0},
        {GL_RGB32F, "RGB32F", {4, float32}, 3, -4, 4, 1e-6},
        {GL_RGB8UI, "RGB8UI", {4, uint8}, 3, 0, 255, 0, integers},
        {GL_RGB16UI, "RGB16UI", {4, uint16}, 3, 0, 65535, 0, integers},
        {GL_RGB32UI, "RGB32UI", {4, uint32}, 3, 0, 4294967295.0, 0, integers},
        {GL_RGB8I, "RGB8I", {4, int8}, 3, -128, 127, 0, integers},
        {GL_RGB16I, "RGB16I", {4, int16}, 3, -32768, 32767, 0, integers},
        {GL_RGB32I, "RGB32I", {4, int32}, 3, -2147483648.0, 2147483647, 0, integers},
        {GL_DEPTH_COMPONENT16, "DEPTH16", {1, float32}, 1, 0, 1, 1 / 65535.0, depth},
        {GL_DEPTH_COMPONENT24, "DEPTH24", {1, float32}, 1, 0, 1, 2e-7, depth},
        {GL_DEPTH_COMPONENT32, "DEPTH32", {1, float32}, 1, 0, 1, 2e-7, depth},
        {GL_DEPTH_COMPONENT32F, "DEPTH32F", {1, float32}, 1, 0, 1, 1e-7, depth},
        {GL_DEPTH24_STENCIL8, "DEPTH24_STENCIL8", {1, float32}, 1, 0, 1, 2e-7, depth},
        {GL_DEPTH32F_STENCIL8, "DEPTH32F_STENCIL8", {1, float32}, 1, 0, 1, 1e-7, depth},
        {GL_RGB10_A2, "RGB10_A2", {4, float32}, 4, 0, 1, 1 / 1023.0},
        {GL_RGB10_A2UI, "RGB10_A2UI", {4, float32}, 4, 0, 1023, 0, integers},
        {GL_R11F_G11F_B10F, "R11F_G11F_B10F", {4, float32}, 3, 0, 2, 1 / 32.0},
        {GL_RGB9_E5, "RGB9_E5", {4, float32}, 3, 0, 2, 1 / 128.0},
        {GL_RGB565, "RGB565", {4, float32}, 3, 0, 1, 1 / 31.0},
        {GL_RGB5_A1, "RGB5_A1", {4, float32}, 4, 0, 1, 1 / 31.0},
        {GL_RGBA4, "RGBA4", {4, float32}, 4, 0, 1, 1 / 15.0},
        {GL_R3_G3_B2, "R3_G3_B2", {4, float32}, 3, 0, 1, 1 / 3.0},
        {GL_RGB10, "RGB10", {4, float32}, 3, 0, 1, 1 / 255.0},
        {GL_R8_SNORM, "R8_SNORM", {1, float32}, 1, -1, 1, 1 / 127.0},
        {GL_RG8_SNORM, "RG8_SNORM", {2, float32}, 2, -1, 1, 1 / 127.0},
        {GL_RGB8_SNORM, "RGB8_SNORM", {4, float32}, 3, -1, 1, 1 / 127.0},
        {GL_RGBA8_SNORM, "RGBA8_SNORM", {4, float32}, 4, -1, 1, 1 / 127.0},
        {GL_R16_SNORM, "R16_SNORM", {1, float32}, 1, -1, 1, 1 / 32767.0},
        {GL_RG16_SNORM, "RG16_SNORM", {2, float32}, 2, -1, 1, 1 / 32767.0},
        {GL_RGB16_SNORM, "RGB16_SNORM", {4, float32}, 3, -1, 1, 1 / 32767.0},
        {GL_RGBA16_SNORM, "RGBA16_SNORM", {4, float32}, 4, -1, 1, 1 / 32767.0}});
    // clang-format on
    return table;
}

const OddFormat& odd_format(GLenum internal) {
    for (const OddFormat& format : odd_formats()) {
        if (format.internal == internal) return format;
    }
    throw std::invalid_argument{"the format is not one of odd_formats()"};
}

Values varied_values(const OddFormat& format, std::size_t texels, unsigned seed) {
    Values values(4 * texels);
    std::uint32_t state = seed * 0x9E3779B9U;
    for (std::size_t i = 0; i < values.size(); ++i) {
        state = (state * 1664525U) + 1013904223U;
        const int channel = static_cast<int>(i % 4);
        double share = (state >> 8U) / 16777215.0;
        if (i < 8) share = i < 4 ? 0 : 1;
        values[i] = format.lowest + (share * (format.highest - format.lowest));
        if (format.layout == GL_RGBA_INTEGER) values[i] = std::round(values[i]);
        // Some formats keep only one or two bits of alpha.
        if (channel == 3 && format.lowest == 0) values[i] = std::round(share);
        if (channel >= format.channels) values[i] = channel == 3 ? 1 : 0;
    }
    return values;
}

Values decoded(std::span<const std::byte> texels, TexelFormat format) {
    Values values;
    with_channel(format.type, [&]<class T>(T, double one) {
        for (int channel = 0; const T value : from_bytes<T>(texels)) {
            if constexpr (std::is_integral_v<T>) {
                values.push_back(static_cast<double>(value) / one);
            } else {
                values.push_back(static_cast<float>(value));
            }
            if (++channel % format.channels != 0) continue;
            while (values.size() % 4 != 0) values.push_back(values.size() % 4 == 3 ? 1 : 0);
        }
    });
    return values;
}

void upload_values(const GlTexture& object, const OddFormat& format, const Values& values,
                   int level) {
    const GLenum target = object.spec().target;
    if (target == GL_RENDERBUFFER) {
        const GlTexture texture = texture_like(object);
        upload_values(texture, format, values);
        copy_whole(texture, object);
        return;
    }
    Values stored = values;
    if (format.is_snorm()) {
        for (double& value : stored) value /= format.step;
    }
    Bytes texels = encoded(stored, client_format(format));
    const int3 size = extent_at(object.spec().extent, target, level);
    const GLenum type = client_type(format);
    if (target == GL_TEXTURE_CUBE_MAP) {
        for_each_cube_face(object, texels, [&](GLenum face, const void* start) {
            glTexSubImage2D(face, level, 0, 0, size.x, size.y, format.layout, type, start);
        });
    } else if (target == GL_TEXTURE_1D) {
        glTextureSubImage1D(object.name(), level, 0, size.x, format.layout, type, texels.data());
    } else if (target == GL_TEXTURE_2D || target == GL_TEXTURE_RECTANGLE) {
        glTextureSubImage2D(object.name(), level, 0, 0, size.x, size.y, format.layout, type,
                            texels.data());
    } else {
        glTextureSubImage3D(object.name(), level, 0, 0, 0, size.x, size.y, size.z, format.layout,
                            type, texels.data());
    }
}

Values gl_values(const GlTexture& object, const OddFormat& format, int level) {
    const GLenum target = object.spec().target;
    if (target == GL_RENDERBUFFER) {
        const GlTexture texture = texture_like(object);
        copy_whole(object, texture);
        return gl_values(texture, format);
    }
    const TexelFormat client = client_format(format);
    Bytes texels(texel_count(extent_at(object.spec().extent, target, level)) * client.bytes());
    if (target == GL_TEXTURE_CUBE_MAP) {
        for_each_cube_face(object, texels, [&](GLenum face, void* start) {
            glGetTexImage(face, level, format.layout, client_type(format), start);
        });
    } else {
        glGetTextureImage(object.name(), level, format.layout, client_type(format),
                          static_cast<GLsizei>(texels.size()), texels.data());
    }
    Values values = decoded(texels, client);
    if (format.is_snorm()) {
        for (double& value : values) value = std::max(value / std::round(1 / format.step), -1.0);
    }
    return values;
}

Values cuda_values(cudaStream_t stream, const ScopedMap& mapped, const ImageResource& owner,
                   int level) {
    Bytes texels(texel_count(extent_at(owner.extent(), owner.gl_target(), level)) *
                 owner.format().bytes());
    copy_arrays(stream, mapped, owner, level, texels, detail::Into::memory);
    return decoded(texels, owner.format());
}

void set_cuda_values(cudaStream_t stream, const ScopedMap& mapped, const ImageResource& owner,
                     const Values& values, int level) {
    Bytes texels = encoded(values, owner.format());
    copy_arrays(stream, mapped, owner, level, texels, detail::Into::array);
}

testing::AssertionResult all_near(const Values& actual, const Values& expected, double tolerance) {
    if (actual.size() != expected.size() || actual.empty())
        return testing::AssertionFailure() << actual.size() << " values, not " << expected.size();
    for (std::size_t i = 0; i < actual.size(); ++i) {
        if (actual[i] == expected[i] || std::abs(actual[i] - expected[i]) <= tolerance ||
            (std::isnan(actual[i]) && std::isnan(expected[i]))) {
            continue;
        }
        return testing::AssertionFailure() << "channel " << i % 4 << " of texel " << i / 4 << " is "
                                           << actual[i] << ", not " << expected[i];
    }
    return testing::AssertionSuccess();
}

GLuint make_program(const char* vertex, const char* fragment) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, text] : {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, vertex},
                                      {GL_FRAGMENT_SHADER, fragment}}) {
        const GLuint shader = glCreateShader(stage);
        const std::array pieces{text[0] == '#' ? "" : "#version 330 core\n", text};
        glShaderSource(shader, 2, pieces.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    const char* const captured = "gl_Position";
    glTransformFeedbackVaryings(program, 1, &captured, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    EXPECT_TRUE(linked) << fragment;
    return program;
}

GlFramebuffer::GlFramebuffer(const GlTexture& attached, GLenum attachment, int level, int layer)
    : GlObject{create_framebuffer(), glDeleteFramebuffers} {
    if (attached.spec().target == GL_RENDERBUFFER) {
        glNamedFramebufferRenderbuffer(name(), attachment, GL_RENDERBUFFER, attached.name());
    } else if (layer >= 0) {
        glNamedFramebufferTextureLayer(name(), attachment, attached.name(), level, layer);
    } else {
        glNamedFramebufferTexture(name(), attachment, attached.name(), level);
    }
}

void draw_samples(const GlFramebuffer& framebuffer, int2 size, bool integers,
                  const std::vector<std::array<float, 4>>& of_sample) {
    const GLuint program = make_program(
        "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, "
        "1); }",
        integers ? "uniform vec4 value; out uvec4 colour; void main() { colour = uvec4(value); }"
                 : "uniform vec4 value; out vec4 colour; void main() {"
                   "colour = value + vec4(floor(gl_FragCoord.x) / 256.0, 0, 0, 0); gl_FragDepth = "
                   "colour.r; }");
    GLuint vertices = 0;
    glCreateVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.name());
    glViewport(0, 0, size.x, size.y);
    glUseProgram(program);
    glEnable(GL_SAMPLE_MASK);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    for (GLbitfield mask = 1; const std::array<float, 4>& value : of_sample) {
        glSampleMaski(0, std::exchange(mask, mask * 2));
        glUniform4fv(glGetUniformLocation(program, "value"), 1, value.data());
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glDepthFunc(GL_LESS);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SAMPLE_MASK);
    glUseProgram(0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glDeleteVertexArrays(1, &vertices);
    glDeleteProgram(program);
}

DebugWindow::DebugWindow(const Config& config) : display_{eglGetCurrentDisplay()} {
    // clang-format off
    const std::array wanted{
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
        EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_SAMPLES, config.samples, EGL_NONE};
    const std::array size{EGL_WIDTH, config.size.x, EGL_HEIGHT, config.size.y, EGL_NONE};
    const std::array context{
        EGL_CONTEXT_MAJOR_VERSION, demo::default_gl_version().major,
        EGL_CONTEXT_MINOR_VERSION, demo::default_gl_version().minor,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        config.compatibility ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_NONE};
    // clang-format on
    EGLConfig chosen = nullptr;
    EGLint count = 0;
    eglChooseConfig(display_, wanted.data(), &chosen, 1, &count);
    if (count == 0) throw std::runtime_error{"EGL has no such pbuffer"};
    surface_ = eglCreatePbufferSurface(display_, chosen, size.data());
    context_ = eglCreateContext(display_, chosen, EGL_NO_CONTEXT, context.data());
    if (eglMakeCurrent(display_, surface_, surface_, context_) == EGL_FALSE)
        throw std::runtime_error{"cannot make a debug context current"};
}

DebugWindow::~DebugWindow() {
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    InteropTest::gl_context().make_current();
    eglDestroyContext(display_, context_);
    eglDestroySurface(display_, surface_);
}

void DebugWindow::listen(const std::function<void()>& work) {
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback([](GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar* text,
                              const void*) { ADD_FAILURE() << "GL says: " << text; },
                           nullptr);
    work();
    EXPECT_TRUE(glIsEnabled(GL_DEBUG_OUTPUT));
    glDebugMessageCallback(nullptr, nullptr);
}

std::unique_ptr<ImageResource> ConversionTest::own(const GlTexture& object, Access access) {
    if (object.spec().target == GL_RENDERBUFFER)
        return std::make_unique<AnyRenderbuffer>(object.name(), converting(access));
    return std::make_unique<AnyTexture>(object.name(), converting(access));
}

void ConversionTest::expect_both_directions(const GlTexture& object, const OddFormat& format) {
    const ImageSpec& spec = object.spec();
    SCOPED_TRACE(testing::Message{} << format.name << ", target " << spec.target);
    const auto values = [&](int level, int seed) {
        return varied_values(format, texel_count(extent_at(spec.extent, spec.target, level)),
                             static_cast<unsigned>(seed + level));
    };
    std::vector<Values> stored;
    for (int level = 0; level < spec.levels; ++level) {
        upload_values(object, format, values(level, 1), level);
        stored.push_back(gl_values(object, format, level));
    }
    const auto owner = own(object);
    EXPECT_EQ(owner->route(), GetParam());
    EXPECT_EQ(owner->format(), format.seen);
    EXPECT_EQ(owner->gl_target(), spec.target);
    ASSERT_EQ(owner->levels(), spec.levels);
    ScopedMap mapped{stream(), *owner};
    for (int level = 0; const Values& expected : stored) {
        // Drivers widen a channel of a few bits differently for shaders and for read-backs.
        EXPECT_TRUE(all_near(cuda_values(stream(), mapped, *owner, level), expected,
                             std::max(format.step / 8, 2e-7)));
        set_cuda_values(stream(), mapped, *owner, values(level, 100), level);
        ++level;
    }
    mapped.unmap();
    for (int level = 0; level < spec.levels; ++level)
        EXPECT_TRUE(all_near(gl_values(object, format, level), values(level, 100), format.step));
}

}  // namespace glcu::test
