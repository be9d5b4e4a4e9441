#include "variety/gl/shaders.hpp"

#include <array>
#include <cstring>
#include <stdexcept>

#include "support/gl_objects.hpp"

namespace glcu::test::variety {
namespace {

constexpr int group_size = 64;

constexpr const char* copy_words = R"(
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer From { uint from[]; };
layout(std430, binding = 1) writeonly buffer To { uint to[]; };
layout(location = 0) uniform ivec3 range;  // The first source, the first target, and the count.
void main() {
    int i = int(gl_GlobalInvocationID.x);
    if (i < range.z) to[range.y + i] = from[range.x + i];
})";

constexpr const char* feed_words = R"(
layout(std430, binding = 0) readonly buffer From { uint from[]; };
layout(xfb_buffer = 0, xfb_offset = 0) flat out uint word;
void main() { word = from[gl_VertexID]; })";

constexpr const char* cover_viewport = R"(
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";

/// The buffer holds the raw bits of each channel in a word of its own.
constexpr const char* texel_interface = R"(
layout(std430, binding = 0) buffer Texels { uvec4 texels[]; };
layout(location = 0) uniform ivec4 shape[3];
#define origin shape[0].xyz
#define extent shape[1].xyz
#define bits shape[2].x
#define floating (shape[2].y != 0)
#define level shape[2].z
ivec3 place(int i) {
    return origin + ivec3(i % extent.x, i / extent.x % extent.y, i / (extent.x * extent.y));
})";

constexpr const char* float_conversions = R"(
vec4 decode(uvec4 v) {
    if (!floating) return vec4(v) / float((1 << bits) - 1);
    if (bits == 32) return uintBitsToFloat(v);
    return vec4(unpackHalf2x16(v.x | v.y << 16), unpackHalf2x16(v.z | v.w << 16));
}
uvec4 encode(vec4 v) {
    if (!floating) return uvec4(round(v * float((1 << bits) - 1)));
    if (bits == 32) return floatBitsToUint(v);
    return uvec2(packHalf2x16(v.xy), packHalf2x16(v.zw)).xxyy >> uvec4(0, 16, 0, 16);
})";

constexpr const char* signed_conversions = R"(
ivec4 decode(uvec4 v) { return ivec4(v) << (32 - bits) >> (32 - bits); }
uvec4 encode(ivec4 v) { return uvec4(v); })";

constexpr const char* unsigned_conversions = R"(
uvec4 decode(uvec4 v) { return v; }
uvec4 encode(uvec4 v) { return v; })";

/// What GLSL puts before "vec4", "image2D" and "sampler2D" for this format.
std::string type_prefix(const GlFormat& format) {
    if (!format.is_integer()) return "";
    return is_signed(format) ? "i" : "u";
}

std::string texel_functions(const GlFormat& format) {
    const char* integers = is_signed(format) ? signed_conversions : unsigned_conversions;
    return std::string{texel_interface} + (format.is_integer() ? integers : float_conversions);
}

/// A compute shader that runs `statement` for texel `i`, which lies at `at` in `object`.
std::string for_each_texel(const ImageLevel& image, const char* qualifier, const char* type,
                           const char* statement) {
    const char* shape = "2D";
    if (image.target == GL_TEXTURE_RECTANGLE) shape = "2DRect";
    if (image.target == GL_TEXTURE_3D) shape = "3D";
    if (image.target == GL_TEXTURE_2D_ARRAY) shape = "2DArray";
    if (image.target == GL_TEXTURE_CUBE_MAP) shape = "Cube";
    if (image.target == GL_TEXTURE_CUBE_MAP_ARRAY) shape = "CubeArray";
    const bool flat = image.target == GL_TEXTURE_2D || image.target == GL_TEXTURE_RECTANGLE;
    return texel_functions(*image.format) + "\nlayout(local_size_x = 64) in;\n" +
           "layout(binding = 0) uniform " + qualifier + type_prefix(*image.format) + type + shape +
           " object;\n"
           "void main() {\n"
           "    int i = int(gl_GlobalInvocationID.x);\n"
           "    if (i >= extent.x * extent.y * extent.z) return;\n" +
           (flat ? "    ivec2 at = place(i).xy;\n" : "    ivec3 at = place(i);\n") + statement +
           "\n}";
}

void set_shape(const GlFormat& format, const Box& box, int level) {
    const auto [x, y, z] = box.offset;
    const auto [width, height, depth] = box.extent;
    const bool floating = format.type == GL_FLOAT || format.type == GL_HALF_FLOAT;
    const std::array<GLint, 12> shape{
        x, y, z, 0, width, height, depth, 0, 8 * format.channel_bytes, floating, level, 0};
    glUniform4iv(0, 3, shape.data());
}

constexpr std::size_t wide_texel_bytes = 16;

/// Calls `move` with the offsets of each channel in tight texels and in the shaders' buffer.
template <class Move>
void for_each_channel(const GlFormat& format, const Box& box, const Move& move) {
    const auto size = static_cast<std::size_t>(format.channel_bytes);
    const auto channels = static_cast<std::size_t>(format.channels);
    const std::size_t count = texel_count(box.extent) * channels;
    for (std::size_t i = 0; i < count; ++i) {
        move(i * size, (i / channels * wide_texel_bytes) + (i % channels * 4), size);
    }
}

GlBuffer bind_texels(const GlFormat& format, const Box& box, std::span<const std::byte> texels) {
    Bytes wide(texel_count(box.extent) * wide_texel_bytes);
    for_each_channel(format, box,
                     [to = wide.data(), from = texels.data()](auto tight, auto loose, auto size) {
                         std::memcpy(to + loose, from + tight, size);
                     });
    GlBuffer buffer{wide, Storage::immutable};
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer.name());
    return buffer;
}

void dispatch(std::size_t items) {
    glDispatchCompute(static_cast<GLuint>((items + group_size - 1) / group_size), 1, 1);
}

void attach_shader(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    const std::array<const char*, 2> parts{"#version 450\n", source};
    glShaderSource(shader, 2, parts.data(), nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 512> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == GL_FALSE) throw std::runtime_error{std::string{"shader: "} + log.data()};
}

}  // namespace

Shaders::Shaders() {
    glCreateVertexArrays(1, &vertex_array_);
    glBindVertexArray(vertex_array_);
    // Even transform feedback needs a complete framebuffer, and this context has no window.
    glCreateFramebuffers(1, &empty_framebuffer_);
    glNamedFramebufferParameteri(empty_framebuffer_, GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
    glNamedFramebufferParameteri(empty_framebuffer_, GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);
}

Shaders::~Shaders() {
    glUseProgram(0);
    for (const auto& [source, program] : programs_) glDeleteProgram(program);
    glDeleteFramebuffers(1, &empty_framebuffer_);
    glDeleteVertexArrays(1, &vertex_array_);
}

void Shaders::use(GLenum stage, const std::string& source) {
    GLuint& program = programs_[source];
    if (program == 0) {
        program = glCreateProgram();
        if (stage == GL_FRAGMENT_SHADER) attach_shader(program, GL_VERTEX_SHADER, cover_viewport);
        attach_shader(program, stage, source.c_str());
        glLinkProgram(program);
    }
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) throw std::runtime_error{"a program of the test did not link"};
    glUseProgram(program);
}

void Shaders::copy_by_compute(GLuint from, int from_offset, GLuint to, int to_offset, int size) {
    use(GL_COMPUTE_SHADER, copy_words);
    glUniform3i(0, from_offset / 4, to_offset / 4, size / 4);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, from);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, to);
    dispatch(static_cast<std::size_t>(size / 4));
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, 2, nullptr);
}

void Shaders::copy_by_feedback(GLuint from, GLuint to, int to_offset, int size) {
    use(GL_VERTEX_SHADER, feed_words);
    const FramebufferBinding bound{empty_framebuffer_};
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, from);
    glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, to, to_offset, size);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, size / 4);
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
}

void Shaders::draw(const GlFormat& format, const Box& box, std::span<const std::byte> texels) {
    use(GL_FRAGMENT_SHADER,
        texel_functions(format) + "\nout " + type_prefix(format) + R"(vec4 colour;
void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) - origin.xy;
    colour = decode(texels[clamp(at.y * extent.x + at.x, 0, extent.x * extent.y - 1)]);
})");
    set_shape(format, box, 0);
    const GlBuffer source = bind_texels(format, box, texels);
    glViewport(box.offset.x, box.offset.y, box.extent.x, box.extent.y);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Shaders::store(const ImageLevel& image, const Box& box, std::span<const std::byte> texels) {
    use(GL_COMPUTE_SHADER,
        for_each_texel(image, "writeonly ", "image", "imageStore(object, at, decode(texels[i]));"));
    set_shape(*image.format, box, 0);
    const GlBuffer source = bind_texels(*image.format, box, texels);
    glBindImageTexture(0, image.name, image.level, GL_TRUE, 0, GL_WRITE_ONLY,
                       image.format->internal);
    dispatch(texel_count(box.extent));
}

Bytes Shaders::fetch(const ImageLevel& image, const Box& box) {
    use(GL_COMPUTE_SHADER,
        for_each_texel(image, "", "sampler",
                       image.target == GL_TEXTURE_RECTANGLE
                           ? "texels[i] = encode(texelFetch(object, at));"
                           : "texels[i] = encode(texelFetch(object, at, level));"));
    set_shape(*image.format, box, image.level);
    const GlBuffer target{texel_count(box.extent) * wide_texel_bytes};
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, target.name());
    glBindTextureUnit(0, image.name);
    dispatch(texel_count(box.extent));
    glBindTextureUnit(0, 0);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const Bytes wide = target.read();
    Bytes texels(texel_count(box.extent) * image.format->texel_bytes());
    for_each_channel(*image.format, box,
                     [to = texels.data(), from = wide.data()](auto tight, auto loose, auto size) {
                         std::memcpy(to + tight, from + loose, size);
                     });
    return texels;
}

}  // namespace glcu::test::variety
