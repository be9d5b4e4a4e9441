#pragma once

// The formats of the compatibility profile that CUDA can share. CUDA sees the stored channels in
// the order of the format's name, so GL_LUMINANCE8_ALPHA8 has the texel type uchar2.

#include "glcu/detail/gl/formats.hpp"

namespace glcu::detail {

GLCU_LOCAL inline Span<const Format> legacy_formats() {
    constexpr ChannelKind unsigned_integer = ChannelKind::unsigned_integer;
    constexpr ChannelKind signed_integer = ChannelKind::signed_integer;
    constexpr ChannelKind floating = ChannelKind::floating;
    // clang-format off
    static constexpr Format table[] = {
        {0x8040, "GL_LUMINANCE8", {1, 8, unsigned_integer}, Encoding::normalised, gl::luminance},
        {0x8042, "GL_LUMINANCE16", {1, 16, unsigned_integer}, Encoding::normalised, gl::luminance},
        {0x881E, "GL_LUMINANCE16F_ARB", {1, 16, floating}, Encoding::floating, gl::luminance},
        {0x8818, "GL_LUMINANCE32F_ARB", {1, 32, floating}, Encoding::floating, gl::luminance},
        {0x8D80, "GL_LUMINANCE8UI_EXT", {1, 8, unsigned_integer}, Encoding::integer, gl::luminance},
        {0x8D7A, "GL_LUMINANCE16UI_EXT", {1, 16, unsigned_integer}, Encoding::integer, gl::luminance},
        {0x8D74, "GL_LUMINANCE32UI_EXT", {1, 32, unsigned_integer}, Encoding::integer, gl::luminance},
        {0x8D92, "GL_LUMINANCE8I_EXT", {1, 8, signed_integer}, Encoding::integer, gl::luminance},
        {0x8D8C, "GL_LUMINANCE16I_EXT", {1, 16, signed_integer}, Encoding::integer, gl::luminance},
        {0x8D86, "GL_LUMINANCE32I_EXT", {1, 32, signed_integer}, Encoding::integer, gl::luminance},
        {0x803C, "GL_ALPHA8", {1, 8, unsigned_integer}, Encoding::normalised, gl::alpha},
        {0x803E, "GL_ALPHA16", {1, 16, unsigned_integer}, Encoding::normalised, gl::alpha},
        {0x881C, "GL_ALPHA16F_ARB", {1, 16, floating}, Encoding::floating, gl::alpha},
        {0x8816, "GL_ALPHA32F_ARB", {1, 32, floating}, Encoding::floating, gl::alpha},
        {0x8D7E, "GL_ALPHA8UI_EXT", {1, 8, unsigned_integer}, Encoding::integer, gl::alpha},
        {0x8D78, "GL_ALPHA16UI_EXT", {1, 16, unsigned_integer}, Encoding::integer, gl::alpha},
        {0x8D72, "GL_ALPHA32UI_EXT", {1, 32, unsigned_integer}, Encoding::integer, gl::alpha},
        {0x8D90, "GL_ALPHA8I_EXT", {1, 8, signed_integer}, Encoding::integer, gl::alpha},
        {0x8D8A, "GL_ALPHA16I_EXT", {1, 16, signed_integer}, Encoding::integer, gl::alpha},
        {0x8D84, "GL_ALPHA32I_EXT", {1, 32, signed_integer}, Encoding::integer, gl::alpha},
        {0x8045, "GL_LUMINANCE8_ALPHA8", {2, 8, unsigned_integer}, Encoding::normalised, gl::luminance_alpha},
        {0x8048, "GL_LUMINANCE16_ALPHA16", {2, 16, unsigned_integer}, Encoding::normalised, gl::luminance_alpha},
        {0x881F, "GL_LUMINANCE_ALPHA16F_ARB", {2, 16, floating}, Encoding::floating, gl::luminance_alpha},
        {0x8819, "GL_LUMINANCE_ALPHA32F_ARB", {2, 32, floating}, Encoding::floating, gl::luminance_alpha},
        {0x8D81, "GL_LUMINANCE_ALPHA8UI_EXT", {2, 8, unsigned_integer}, Encoding::integer, gl::luminance_alpha},
        {0x8D7B, "GL_LUMINANCE_ALPHA16UI_EXT", {2, 16, unsigned_integer}, Encoding::integer, gl::luminance_alpha},
        {0x8D75, "GL_LUMINANCE_ALPHA32UI_EXT", {2, 32, unsigned_integer}, Encoding::integer, gl::luminance_alpha},
        {0x8D93, "GL_LUMINANCE_ALPHA8I_EXT", {2, 8, signed_integer}, Encoding::integer, gl::luminance_alpha},
        {0x8D8D, "GL_LUMINANCE_ALPHA16I_EXT", {2, 16, signed_integer}, Encoding::integer, gl::luminance_alpha},
        {0x8D87, "GL_LUMINANCE_ALPHA32I_EXT", {2, 32, signed_integer}, Encoding::integer, gl::luminance_alpha},
        {0x804B, "GL_INTENSITY8", {1, 8, unsigned_integer}, Encoding::normalised, gl::intensity},
        {0x804D, "GL_INTENSITY16", {1, 16, unsigned_integer}, Encoding::normalised, gl::intensity},
        {0x881D, "GL_INTENSITY16F_ARB", {1, 16, floating}, Encoding::floating, gl::intensity},
        {0x8817, "GL_INTENSITY32F_ARB", {1, 32, floating}, Encoding::floating, gl::intensity},
        {0x8D7F, "GL_INTENSITY8UI_EXT", {1, 8, unsigned_integer}, Encoding::integer, gl::intensity},
        {0x8D79, "GL_INTENSITY16UI_EXT", {1, 16, unsigned_integer}, Encoding::integer, gl::intensity},
        {0x8D73, "GL_INTENSITY32UI_EXT", {1, 32, unsigned_integer}, Encoding::integer, gl::intensity},
        {0x8D91, "GL_INTENSITY8I_EXT", {1, 8, signed_integer}, Encoding::integer, gl::intensity},
        {0x8D8B, "GL_INTENSITY16I_EXT", {1, 16, signed_integer}, Encoding::integer, gl::intensity},
        {0x8D85, "GL_INTENSITY32I_EXT", {1, 32, signed_integer}, Encoding::integer, gl::intensity},
    };
    // clang-format on
    return {table, sizeof(table) / sizeof(Format)};
}

}  // namespace glcu::detail
