#pragma once

// The internal formats that CUDA can share, and the texel types that suit them.

#include "glcu/detail/base/text.hpp"
#include "glcu/detail/base/view_handles.hpp"
#include "glcu/detail/gl/enums.hpp"
#include "glcu/span.hpp"
#include "glcu/texel.hpp"
#include "glcu/texel_format.hpp"

namespace glcu::detail {

/// The channels of a texel type.
struct TexelLayout {
    int channels = 0;
    int bits = 0;  ///< In each channel.
    ChannelKind kind{};

    bool operator==(const TexelLayout& other) const {
        return channels == other.channels && bits == other.bits && kind == other.kind;
    }
    bool operator!=(const TexelLayout& other) const { return !(*this == other); }

    [[nodiscard]] size_t bytes() const { return static_cast<size_t>(channels * bits / 8); }

    template <class T>
    static constexpr TexelLayout of() {
        return {TexelTraits<Mutable<T>>::channels, static_cast<int>(sizeof(ChannelOf<T>)) * 8,
                ChannelTraits<ChannelOf<T>>::kind};
    }

    /// The name of the CUDA type that has this layout.
    [[nodiscard]] Text name() const {
        if (kind == ChannelKind::floating && bits == 16) {
            if (channels == 4) return "glcu::Half4";
            return channels == 2 ? "__half2" : "__half";
        }
        const bool is_unsigned = kind == ChannelKind::unsigned_integer;
        const char* channel = kind == ChannelKind::floating ? "float" : "int";
        if (bits < 32) channel = bits == 8 ? "char" : "short";
        // Plain char is unsigned on Arm.
        if (channels == 1 && bits == 8 && !is_unsigned) return "signed char";
        if (channels == 1) return {is_unsigned ? "unsigned " : "", channel};
        return {is_unsigned ? "u" : "", channel, channels};
    }
};

struct Format {
    gl::Enum gl_format;
    const char* name;
    TexelLayout texel;
    Encoding encoding;
    gl::Enum legacy_base = 0;  ///< GL_LUMINANCE, GL_ALPHA, GL_LUMINANCE_ALPHA, GL_INTENSITY or 0.

    /// The `format` argument with which GL transfers these texels unchanged.
    [[nodiscard]] gl::Enum pixel_layout() const {
        const bool integer = encoding == Encoding::integer;
        if (legacy_base == gl::alpha) return integer ? gl::alpha_integer : gl::alpha;
        if (legacy_base == gl::luminance_alpha)
            return integer ? gl::luminance_alpha_integer : gl::luminance_alpha;
        // GL transfers luminance and intensity as the red channel.
        if (texel.channels == 1) return integer ? gl::red_integer : gl::red;
        if (texel.channels == 2) return integer ? gl::rg_integer : gl::rg;
        if (texel.channels == 3) return integer ? gl::rgb_integer : gl::rgb;
        return integer ? gl::rgba_integer : gl::rgba;
    }

    /// The `type` argument that goes with pixel_layout().
    [[nodiscard]] gl::Enum pixel_type() const {
        if (texel.kind == ChannelKind::floating) {
            return texel.bits == 16 ? gl::type_half_float : gl::type_float;
        }
        const bool is_signed = texel.kind == ChannelKind::signed_integer;
        if (texel.bits == 8) return is_signed ? gl::type_byte : gl::type_unsigned_byte;
        if (texel.bits == 16) return is_signed ? gl::type_short : gl::type_unsigned_short;
        return is_signed ? gl::type_int : gl::type_unsigned_int;
    }
};

inline TexelFormat to_texel_format(TexelLayout texel, Encoding encoding) {
    const auto by_bits = [&](ChannelType of_8, ChannelType of_16, ChannelType of_32) {
        if (texel.bits == 8) return of_8;
        return texel.bits == 16 ? of_16 : of_32;
    };
    ChannelType type = texel.bits == 16 ? ChannelType::float16 : ChannelType::float32;
    if (texel.kind == ChannelKind::floating) return {texel.channels, type};
    if (texel.kind == ChannelKind::signed_integer) {
        type = by_bits(ChannelType::int8, ChannelType::int16, ChannelType::int32);
    } else if (encoding == Encoding::integer) {
        type = by_bits(ChannelType::uint8, ChannelType::uint16, ChannelType::uint32);
    } else {
        type = texel.bits == 8 ? ChannelType::unorm8 : ChannelType::unorm16;
    }
    return {texel.channels, type, encoding == Encoding::srgb};
}

/// The formats of the core profile. Of those that suit one texel type, the most usual comes first.
GLCU_LOCAL inline Span<const Format> formats() {
    constexpr ChannelKind unsigned_integer = ChannelKind::unsigned_integer;
    constexpr ChannelKind signed_integer = ChannelKind::signed_integer;
    constexpr ChannelKind floating = ChannelKind::floating;
    static constexpr Format table[] = {
        {0x8229, "GL_R8", {1, 8, unsigned_integer}, Encoding::normalised},
        {0x822B, "GL_RG8", {2, 8, unsigned_integer}, Encoding::normalised},
        {0x8058, "GL_RGBA8", {4, 8, unsigned_integer}, Encoding::normalised},
        {0x822A, "GL_R16", {1, 16, unsigned_integer}, Encoding::normalised},
        {0x822C, "GL_RG16", {2, 16, unsigned_integer}, Encoding::normalised},
        {0x805B, "GL_RGBA16", {4, 16, unsigned_integer}, Encoding::normalised},
        {0x822D, "GL_R16F", {1, 16, floating}, Encoding::floating},
        {0x822F, "GL_RG16F", {2, 16, floating}, Encoding::floating},
        {0x881A, "GL_RGBA16F", {4, 16, floating}, Encoding::floating},
        {0x822E, "GL_R32F", {1, 32, floating}, Encoding::floating},
        {0x8230, "GL_RG32F", {2, 32, floating}, Encoding::floating},
        {0x8814, "GL_RGBA32F", {4, 32, floating}, Encoding::floating},
        {0x8232, "GL_R8UI", {1, 8, unsigned_integer}, Encoding::integer},
        {0x8238, "GL_RG8UI", {2, 8, unsigned_integer}, Encoding::integer},
        {0x8D7C, "GL_RGBA8UI", {4, 8, unsigned_integer}, Encoding::integer},
        {0x8234, "GL_R16UI", {1, 16, unsigned_integer}, Encoding::integer},
        {0x823A, "GL_RG16UI", {2, 16, unsigned_integer}, Encoding::integer},
        {0x8D76, "GL_RGBA16UI", {4, 16, unsigned_integer}, Encoding::integer},
        {0x8236, "GL_R32UI", {1, 32, unsigned_integer}, Encoding::integer},
        {0x823C, "GL_RG32UI", {2, 32, unsigned_integer}, Encoding::integer},
        {0x8D70, "GL_RGBA32UI", {4, 32, unsigned_integer}, Encoding::integer},
        {0x8231, "GL_R8I", {1, 8, signed_integer}, Encoding::integer},
        {0x8237, "GL_RG8I", {2, 8, signed_integer}, Encoding::integer},
        {0x8D8E, "GL_RGBA8I", {4, 8, signed_integer}, Encoding::integer},
        {0x8233, "GL_R16I", {1, 16, signed_integer}, Encoding::integer},
        {0x8239, "GL_RG16I", {2, 16, signed_integer}, Encoding::integer},
        {0x8D88, "GL_RGBA16I", {4, 16, signed_integer}, Encoding::integer},
        {0x8235, "GL_R32I", {1, 32, signed_integer}, Encoding::integer},
        {0x823B, "GL_RG32I", {2, 32, signed_integer}, Encoding::integer},
        {0x8D82, "GL_RGBA32I", {4, 32, signed_integer}, Encoding::integer},
        {0x8C43, "GL_SRGB8_ALPHA8", {4, 8, unsigned_integer}, Encoding::srgb},
    };
    return {table, sizeof(table) / sizeof(Format)};
}

inline const Format* usual_format(TexelLayout texel) {
    for (const Format& format : formats()) {
        if (format.texel == texel) return &format;
    }
    return nullptr;
}

}  // namespace glcu::detail
