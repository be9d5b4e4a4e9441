#pragma once

// Works out how GL stores an image, from the internal format that it reports.

#include "glcu/detail/gl/legacy_formats.hpp"
#include "glcu/detail/gl/object.hpp"

namespace glcu::detail {

inline const Format* find_format(gl::Enum gl_format) {
    for (const Span<const Format> table : {formats(), legacy_formats()}) {
        for (const Format& format : table) {
            if (format.gl_format == gl_format) return &format;
        }
    }
    return nullptr;
}

/// For an internal format whose channel sizes the driver chooses, returns its base format. Returns
/// 0 for any other. Besides the unsized formats, these are OpenGL 1.0's channel counts and the
/// legacy formats of 4, 6 or 12 bits, which drivers round up.
inline gl::Enum loose_base_format(gl::Enum declared) {
    // clang-format off
    switch (declared) {
        case gl::red: case gl::rg: case gl::srgb_alpha: return declared;
        case gl::rgba: case 4: return gl::rgba;
        case gl::luminance: case 1: case 0x803F: case 0x8041: return gl::luminance;
        case gl::alpha: case 0x803B: case 0x803D: return gl::alpha;
        case gl::luminance_alpha: case 2: case 0x8043: case 0x8044: case 0x8046: case 0x8047: return gl::luminance_alpha;
        case gl::intensity: case 0x804A: case 0x804C: return gl::intensity;
        default: return 0;
    }
    // clang-format on
}

/// The sized format with this base format and these channels, or null.
inline const Format* sized_format(gl::Enum base, int bits, bool floats) {
    const ChannelKind kind = floats ? ChannelKind::floating : ChannelKind::unsigned_integer;
    if (base == gl::srgb_alpha) return find_format(gl::srgb8_alpha8);
    if (!floats && bits > 16) return nullptr;
    if (base == gl::red) return usual_format({1, bits, kind});
    if (base == gl::rg) return usual_format({2, bits, kind});
    if (base == gl::rgba) return usual_format({4, bits, kind});
    for (const Format& format : legacy_formats()) {
        if (format.legacy_base == base && format.texel.bits == bits && format.texel.kind == kind)
            return &format;
    }
    return nullptr;
}

/// The level parameters that give the size and the type of a base format's first channel.
struct ChannelQuery {
    gl::Enum size;
    gl::Enum type;
};

constexpr ChannelQuery first_channel_query(gl::Enum base) {
    switch (base) {
        case gl::alpha: return {gl::texture_alpha_size, gl::texture_alpha_type};
        case gl::intensity: return {gl::texture_intensity_size, 0};
        case gl::luminance:
        case gl::luminance_alpha: return {gl::texture_luminance_size, gl::texture_luminance_type};
        default: return {gl::texture_red_size, gl::texture_red_type};
    }
}

}  // namespace glcu::detail
