#pragma once

// The GLSL of the conversion shaders. One text serves every format, and a ShaderKey selects a
// variant of it through macros.

#include <string>

#include "glcu/detail/gl/convert/source_image.hpp"

namespace glcu::detail {

/// The image unit and the storage buffer binding that the shaders use. Every context has eight.
constexpr unsigned shader_output_binding = 7;

/// The size of a work group, in invocations.
constexpr int2 shader_group{32, 8};

struct ShaderKey {
    enum class Job {
        fill,  ///< A compute shader writes an image.
        pack,  ///< A compute shader writes tightly packed texels to a buffer.
        draw,  ///< A fragment shader writes a colour or depth attachment.
    };

    Job job{};
    gl::Enum source_target = 0;
    Numbers source{};
    bool averages = false;  ///< Whether it takes the mean of the samples, and not sample 0.
    bool encodes = false;   ///< Whether it undoes the sRGB decoding that every fetch does.
    Numbers result{};
    bool writes_depth = false;

    // For Job::pack
    int channels = 0;
    int bits = 0;
    int texels = 0;       ///< Those that one invocation packs. They fill whole words.
    int store_words = 0;  ///< The 32-bit words in each store: 1, 2 or 4.

    bool operator==(const ShaderKey& other) const {
        return job == other.job && source_target == other.source_target && source == other.source &&
               averages == other.averages && encodes == other.encodes && result == other.result &&
               writes_depth == other.writes_depth && channels == other.channels &&
               bits == other.bits && texels == other.texels && store_words == other.store_words;
    }

    static ShaderKey reading(Job job, const SourceImage& image) {
        const bool integers = are_integers(image.numbers);
        return {job, image.target, integers ? image.numbers : Numbers::floats,
                image.samples > 1 && !integers && !image.depth, image.srgb};
    }
};

/// The uniform `arguments`.
struct ShaderArguments {
    int3 origin{};  ///< The first texel that is read.
    int lod = 0;
    int3 extent{};
    int samples = 0;
    int first_store = 0;  ///< Where the first texel goes, in stores from the start of the binding.
    int unused[3] = {};
};

constexpr const char* glsl_read =
    "\n#define ORIGIN arguments[0].xyz"
    "\n#define LOD arguments[0].w"
    "\n#define EXTENT arguments[1].xyz"
    "\n#define SAMPLES arguments[1].w"
    R"(
uniform SAMPLER source;
uniform ivec4 arguments[3];

#ifdef CUBE
// texelFetch does not take cube maps, so this samples in the direction of the texel's centre.
vec3 direction(ivec3 p) {
    vec2 t = (2.0 * vec2(p.xy) + 1.0) / float(EXTENT.x) - 1.0;
    float side = (p.z & 1) == 0 ? 1.0 : -1.0;
    if (p.z < 2) return vec3(side, -t.y, -side * t.x);
    return p.z < 4 ? vec3(t.x, side, side * t.y) : vec3(side * t.x, -t.y, side);
}
#endif

RESULT read_texel(ivec3 offset) {
    ivec3 p = ORIGIN + offset;
    SOURCE v = FETCH(0);
#if AVERAGES
    for (int i = 1; i < SAMPLES; ++i) v += FETCH(i);
    v /= float(SAMPLES);
#endif
#if ENCODES
    v.rgb = mix(1.055 * pow(max(v.rgb, 1e-6), vec3(1.0 / 2.4)) - 0.055, 12.92 * v.rgb,
                lessThan(v.rgb, vec3(0.0031308)));
    v.rgb = round(255.0 * v.rgb) / 255.0;
#endif
#ifdef LOWEST
    v = clamp(mix(v, vec4(0.0), isnan(v)), LOWEST, 1.0);
#endif
#ifdef ROUNDS
    v = clamp(roundEven(mix(v, vec4(0.0), isnan(v))), vec4(0.0), ROUNDS);
#endif
    return RESULT(v);
}
)";

constexpr const char* glsl_fill = R"(
layout(binding = BINDING) writeonly uniform IMAGE result;

void main() {
    ivec3 p = ivec3(gl_GlobalInvocationID);
    if (p.x < EXTENT.x && p.y < EXTENT.y) imageStore(result, IMAGE_AT, read_texel(p));
}
)";

// Each invocation writes whole words, which may take texels from the next rows. It belongs to the
// row in which its first texel lies.
constexpr const char* glsl_pack = R"(
layout(std430, binding = BINDING) writeonly buffer Result { STORE stores[]; };
const int words = TEXELS * CHANNELS * BITS / 32;

void main() {
    ivec3 p = ivec3(gl_GlobalInvocationID);
    uint row = uint((p.z * EXTENT.y + p.y) * EXTENT.x);
    uint index = (row + uint(TEXELS - 1)) / uint(TEXELS) + uint(p.x);
    p.x = int(index * uint(TEXELS) - row);
    if (p.x >= EXTENT.x || p.y >= EXTENT.y) return;

    uint w[words];
    for (int i = 0; i < words; ++i) w[i] = 0u;
    for (int t = 0; t < TEXELS; ++t) {
        RESULT v = read_texel(p);
        uvec4 bits = BITS_OF_V & (0xFFFFFFFFu >> (32 - BITS));
        for (int c = 0; c < CHANNELS; ++c) {
            int at = (t * CHANNELS + c) * BITS;
            w[at / 32] |= bits[c] << (at % 32);
        }
        if (++p.x == EXTENT.x) {
            p.x = 0;
            if (++p.y == EXTENT.y) p.yz = ivec2(0, min(p.z + 1, EXTENT.z - 1));
        }
    }
    int first = arguments[2].x + int(index) * (words / STORE_WORDS);
    for (int i = 0; i < words; i += STORE_WORDS) stores[first + i / STORE_WORDS] = STORE_OF_W;
}
)";

constexpr const char* glsl_draw_vertex = R"(
void main() { gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0.5, 1.0); }
)";

constexpr const char* glsl_draw_colour = R"(
layout(location = 0) out RESULT result;
void main() { result = read_texel(ivec3(gl_FragCoord.xy, 0)); }
)";

constexpr const char* glsl_draw_depth = R"(
void main() { gl_FragDepth = read_texel(ivec3(gl_FragCoord.xy, 0)).r; }
)";

/// The first lines of a shader. `extended` is for a compiler that knows only GLSL 3.30.
inline const char* glsl_version(ShaderKey::Job job, bool extended) {
    if (job == ShaderKey::Job::draw) return "#version 330 core\n";
    if (!extended) return "#version 430 core\n";
    return "#version 330 core\n"
           "#extension GL_ARB_compute_shader : require\n"
           "#extension GL_ARB_shader_image_load_store : require\n"
           "#extension GL_ARB_shader_storage_buffer_object : require\n"
           "#extension GL_ARB_shading_language_420pack : require\n"
           "#extension GL_ARB_shading_language_packing : require\n";
}

/// How GLSL reads a texture target, and writes the copy that such a texture gets.
struct GlslTarget {
    const char* sampler;
    const char* fetch;
    const char* image;
    const char* image_at;
};

/// The sampler is null for the targets that the shaders do not read.
constexpr GlslTarget glsl_target(gl::Enum target) {
    // clang-format off
    switch (target) {
        case gl::texture_1d: return {"1D", "texelFetch(source, p.x, LOD)", "2D", "p.xy"};
        case gl::texture_1d_array: return {"1DArray", "texelFetch(source, p.xy, LOD)", "2D", "p.xy"};
        case gl::texture_2d: return {"2D", "texelFetch(source, p.xy, LOD)", "2D", "p.xy"};
        case gl::texture_rectangle: return {"2DRect", "texelFetch(source, p.xy)", "2D", "p.xy"};
        case gl::texture_2d_multisample: return {"2DMS", "texelFetch(source, p.xy, i)", "2D", "p.xy"};
        case gl::texture_2d_array: return {"2DArray", "texelFetch(source, p, LOD)", "2DArray", "p"};
        case gl::texture_2d_multisample_array: return {"2DMSArray", "texelFetch(source, p, i)", "2DArray", "p"};
        case gl::texture_3d: return {"3D", "texelFetch(source, p, LOD)", "3D", "p"};
        case gl::texture_cube_map: return {"Cube", "textureLod(source, direction(p), float(LOD))\n#define CUBE", "Cube", "p"};
        default: return {};
    }
    // clang-format on
}

/// The GLSL expression for the bits that a buffer holds of each channel of the texel `v`.
inline const char* glsl_bits(const ShaderKey& key) {
    switch (key.result) {
        case Numbers::unorm: return "uvec4(roundEven(v * float((1 << BITS) - 1)))";
        case Numbers::snorm: return "uvec4(ivec4(roundEven(v * float((1 << (BITS - 1)) - 1))))";
        case Numbers::floats:
            return key.bits == 32 ? "floatBitsToUint(v)"
                                  : "(uvec2(packHalf2x16(v.rg), packHalf2x16(v.ba)).xxyy >> "
                                    "uvec4(0, 16, 0, 16))";
        default: break;
    }
    const bool to_signed = key.result == Numbers::signed_integers;
    if (key.source == Numbers::unsigned_integers) {
        return to_signed ? "min(uvec4(v), 0x7FFFFFFFu >> (32 - BITS))"
                         : "min(uvec4(v), 0xFFFFFFFFu >> (32 - BITS))";
    }
    return to_signed ? "uvec4(clamp(v, ~(0x7FFFFFFF >> (32 - BITS)), 0x7FFFFFFF >> (32 - BITS)))"
                     : "min(uvec4(max(ivec4(v), 0)), 0xFFFFFFFFu >> (32 - BITS))";
}

/// The compute or fragment shader of a variant, without its first lines.
inline std::string glsl_of(const ShaderKey& key) {
    std::string text;
    const auto define = [&](const char* name, const char* value, const char* more = "",
                            const char* yet_more = "") {
        for (const char* piece : {"#define ", name, " ", value, more, yet_more, "\n"})
            text += piece;
    };
    const auto number = [&](const char* name, int value) {
        define(name, Text(value).str().c_str());
    };
    const auto prefix = [](Numbers numbers) {
        if (numbers == Numbers::signed_integers) return "i";
        return numbers == Numbers::unsigned_integers ? "u" : "";
    };
    const GlslTarget target = glsl_target(key.source_target);
    define("SAMPLER", prefix(key.source), "sampler", target.sampler);
    define("FETCH(i)", target.fetch);
    define("SOURCE", prefix(key.source), "vec4");
    define("RESULT", prefix(key.result), "vec4");
    number("AVERAGES", key.averages ? 1 : 0);
    number("ENCODES", key.encodes ? 1 : 0);
    if (key.result == Numbers::unorm) define("LOWEST", "0.0");
    if (key.result == Numbers::snorm) define("LOWEST", "-1.0");
    // GL_RGB10_A2UI is the one integer format whose copy holds floats.
    if (are_integers(key.result) && !are_integers(key.source))
        define("ROUNDS", "vec4(1023.0, 1023.0, 1023.0, 3.0)");
    text += glsl_read;
    if (key.job == ShaderKey::Job::draw)
        return text + (key.writes_depth ? glsl_draw_depth : glsl_draw_colour);

    number("BINDING", shader_output_binding);
    number("GROUP_X", shader_group.x);
    number("GROUP_Y", shader_group.y);
    text += "layout(local_size_x = GROUP_X, local_size_y = GROUP_Y) in;\n";
    if (key.job == ShaderKey::Job::fill) {
        define("IMAGE", prefix(key.result), "image", target.image);
        define("IMAGE_AT", target.image_at);
        return text + glsl_fill;
    }
    number("CHANNELS", key.channels);
    number("BITS", key.bits);
    number("TEXELS", key.texels);
    number("STORE_WORDS", key.store_words);
    define("BITS_OF_V", glsl_bits(key));
    if (key.store_words == 1) {
        define("STORE", "uint");
        define("STORE_OF_W", "w[i]");
    } else {
        define("STORE", key.store_words == 2 ? "uvec2" : "uvec4");
        define("STORE_OF_W", "STORE(w[i], w[i + 1]",
               key.store_words == 2 ? ")" : ", w[i + 2], w[i + 3])");
    }
    return text + glsl_pack;
}

}  // namespace glcu::detail
