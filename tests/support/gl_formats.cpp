#include "support/gl_formats.hpp"

#include <algorithm>
#include <array>

namespace glcu::test {
namespace {

constexpr auto formats = std::to_array<GlFormat>({
    {GL_R8, "GL_R8", 1, 1, GL_RED, GL_UNSIGNED_BYTE},
    {GL_RG8, "GL_RG8", 2, 1, GL_RG, GL_UNSIGNED_BYTE},
    {GL_RGBA8, "GL_RGBA8", 4, 1, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_R16, "GL_R16", 1, 2, GL_RED, GL_UNSIGNED_SHORT},
    {GL_RG16, "GL_RG16", 2, 2, GL_RG, GL_UNSIGNED_SHORT},
    {GL_RGBA16, "GL_RGBA16", 4, 2, GL_RGBA, GL_UNSIGNED_SHORT},
    {GL_R16F, "GL_R16F", 1, 2, GL_RED, GL_HALF_FLOAT},
    {GL_RG16F, "GL_RG16F", 2, 2, GL_RG, GL_HALF_FLOAT},
    {GL_RGBA16F, "GL_RGBA16F", 4, 2, GL_RGBA, GL_HALF_FLOAT},
    {GL_R32F, "GL_R32F", 1, 4, GL_RED, GL_FLOAT},
    {GL_RG32F, "GL_RG32F", 2, 4, GL_RG, GL_FLOAT},
    {GL_RGBA32F, "GL_RGBA32F", 4, 4, GL_RGBA, GL_FLOAT},
    {GL_R8I, "GL_R8I", 1, 1, GL_RED_INTEGER, GL_BYTE},
    {GL_RG8I, "GL_RG8I", 2, 1, GL_RG_INTEGER, GL_BYTE},
    {GL_RGBA8I, "GL_RGBA8I", 4, 1, GL_RGBA_INTEGER, GL_BYTE},
    {GL_R8UI, "GL_R8UI", 1, 1, GL_RED_INTEGER, GL_UNSIGNED_BYTE},
    {GL_RG8UI, "GL_RG8UI", 2, 1, GL_RG_INTEGER, GL_UNSIGNED_BYTE},
    {GL_RGBA8UI, "GL_RGBA8UI", 4, 1, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE},
    {GL_R16I, "GL_R16I", 1, 2, GL_RED_INTEGER, GL_SHORT},
    {GL_RG16I, "GL_RG16I", 2, 2, GL_RG_INTEGER, GL_SHORT},
    {GL_RGBA16I, "GL_RGBA16I", 4, 2, GL_RGBA_INTEGER, GL_SHORT},
    {GL_R16UI, "GL_R16UI", 1, 2, GL_RED_INTEGER, GL_UNSIGNED_SHORT},
    {GL_RG16UI, "GL_RG16UI", 2, 2, GL_RG_INTEGER, GL_UNSIGNED_SHORT},
    {GL_RGBA16UI, "GL_RGBA16UI", 4, 2, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT},
    {GL_R32I, "GL_R32I", 1, 4, GL_RED_INTEGER, GL_INT},
    {GL_RG32I, "GL_RG32I", 2, 4, GL_RG_INTEGER, GL_INT},
    {GL_RGBA32I, "GL_RGBA32I", 4, 4, GL_RGBA_INTEGER, GL_INT},
    {GL_R32UI, "GL_R32UI", 1, 4, GL_RED_INTEGER, GL_UNSIGNED_INT},
    {GL_RG32UI, "GL_RG32UI", 2, 4, GL_RG_INTEGER, GL_UNSIGNED_INT},
    {GL_RGBA32UI, "GL_RGBA32UI", 4, 4, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    {GL_SRGB8_ALPHA8, "GL_SRGB8_ALPHA8", 4, 1, GL_RGBA, GL_UNSIGNED_BYTE},
});

// The core profile's headers do not define these.
constexpr GLenum luminance = 0x1909;
constexpr GLenum luminance_alpha = 0x190A;
constexpr GLenum alpha_integer = 0x8D97;
constexpr GLenum luminance_integer = 0x8D9C;
constexpr GLenum luminance_alpha_integer = 0x8D9D;

constexpr auto legacy = std::to_array<GlFormat>({
    {0x1909, "GL_LUMINANCE", 1, 1, luminance, GL_UNSIGNED_BYTE},
    {0x8040, "GL_LUMINANCE8", 1, 1, luminance, GL_UNSIGNED_BYTE},
    {0x8042, "GL_LUMINANCE16", 1, 2, luminance, GL_UNSIGNED_SHORT},
    {0x881E, "GL_LUMINANCE16F_ARB", 1, 2, luminance, GL_HALF_FLOAT},
    {0x8818, "GL_LUMINANCE32F_ARB", 1, 4, luminance, GL_FLOAT},
    {0x8D80, "GL_LUMINANCE8UI_EXT", 1, 1, luminance_integer, GL_UNSIGNED_BYTE},
    {0x8D7A, "GL_LUMINANCE16UI_EXT", 1, 2, luminance_integer, GL_UNSIGNED_SHORT},
    {0x8D74, "GL_LUMINANCE32UI_EXT", 1, 4, luminance_integer, GL_UNSIGNED_INT},
    {0x8D92, "GL_LUMINANCE8I_EXT", 1, 1, luminance_integer, GL_BYTE},
    {0x8D8C, "GL_LUMINANCE16I_EXT", 1, 2, luminance_integer, GL_SHORT},
    {0x8D86, "GL_LUMINANCE32I_EXT", 1, 4, luminance_integer, GL_INT},
    {0x1906, "GL_ALPHA", 1, 1, GL_ALPHA, GL_UNSIGNED_BYTE},
    {0x803C, "GL_ALPHA8", 1, 1, GL_ALPHA, GL_UNSIGNED_BYTE},
    {0x803E, "GL_ALPHA16", 1, 2, GL_ALPHA, GL_UNSIGNED_SHORT},
    {0x881C, "GL_ALPHA16F_ARB", 1, 2, GL_ALPHA, GL_HALF_FLOAT},
    {0x8816, "GL_ALPHA32F_ARB", 1, 4, GL_ALPHA, GL_FLOAT},
    {0x8D7E, "GL_ALPHA8UI_EXT", 1, 1, alpha_integer, GL_UNSIGNED_BYTE},
    {0x8D78, "GL_ALPHA16UI_EXT", 1, 2, alpha_integer, GL_UNSIGNED_SHORT},
    {0x8D72, "GL_ALPHA32UI_EXT", 1, 4, alpha_integer, GL_UNSIGNED_INT},
    {0x8D90, "GL_ALPHA8I_EXT", 1, 1, alpha_integer, GL_BYTE},
    {0x8D8A, "GL_ALPHA16I_EXT", 1, 2, alpha_integer, GL_SHORT},
    {0x8D84, "GL_ALPHA32I_EXT", 1, 4, alpha_integer, GL_INT},
    {0x190A, "GL_LUMINANCE_ALPHA", 2, 1, luminance_alpha, GL_UNSIGNED_BYTE},
    {0x8045, "GL_LUMINANCE8_ALPHA8", 2, 1, luminance_alpha, GL_UNSIGNED_BYTE},
    {0x8048, "GL_LUMINANCE16_ALPHA16", 2, 2, luminance_alpha, GL_UNSIGNED_SHORT},
    {0x881F, "GL_LUMINANCE_ALPHA16F_ARB", 2, 2, luminance_alpha, GL_HALF_FLOAT},
    {0x8819, "GL_LUMINANCE_ALPHA32F_ARB", 2, 4, luminance_alpha, GL_FLOAT},
    {0x8D81, "GL_LUMINANCE_ALPHA8UI_EXT", 2, 1, luminance_alpha_integer, GL_UNSIGNED_BYTE},
    {0x8D7B, "GL_LUMINANCE_ALPHA16UI_EXT", 2, 2, luminance_alpha_integer, GL_UNSIGNED_SHORT},
    {0x8D75, "GL_LUMINANCE_ALPHA32UI_EXT", 2, 4, luminance_alpha_integer, GL_UNSIGNED_INT},
    {0x8D93, "GL_LUMINANCE_ALPHA8I_EXT", 2, 1, luminance_alpha_integer, GL_BYTE},
    {0x8D8D, "GL_LUMINANCE_ALPHA16I_EXT", 2, 2, luminance_alpha_integer, GL_SHORT},
    {0x8D87, "GL_LUMINANCE_ALPHA32I_EXT", 2, 4, luminance_alpha_integer, GL_INT},
    {0x8049, "GL_INTENSITY", 1, 1, GL_RED, GL_UNSIGNED_BYTE},
    {0x804B, "GL_INTENSITY8", 1, 1, GL_RED, GL_UNSIGNED_BYTE},
    {0x804D, "GL_INTENSITY16", 1, 2, GL_RED, GL_UNSIGNED_SHORT},
    {0x881D, "GL_INTENSITY16F_ARB", 1, 2, GL_RED, GL_HALF_FLOAT},
    {0x8817, "GL_INTENSITY32F_ARB", 1, 4, GL_RED, GL_FLOAT},
    {0x8D7F, "GL_INTENSITY8UI_EXT", 1, 1, GL_RED_INTEGER, GL_UNSIGNED_BYTE},
    {0x8D79, "GL_INTENSITY16UI_EXT", 1, 2, GL_RED_INTEGER, GL_UNSIGNED_SHORT},
    {0x8D73, "GL_INTENSITY32UI_EXT", 1, 4, GL_RED_INTEGER, GL_UNSIGNED_INT},
    {0x8D91, "GL_INTENSITY8I_EXT", 1, 1, GL_RED_INTEGER, GL_BYTE},
    {0x8D8B, "GL_INTENSITY16I_EXT", 1, 2, GL_RED_INTEGER, GL_SHORT},
    {0x8D85, "GL_INTENSITY32I_EXT", 1, 4, GL_RED_INTEGER, GL_INT},
});

}  // namespace

std::span<const GlFormat> shareable_formats() { return formats; }

std::span<const GlFormat> legacy_formats() { return legacy; }

const GlFormat* find_format(GLenum internal) {
    GLenum sized = internal == GL_RGBA ? GL_RGBA8 : internal;
    if (internal == GL_SRGB_ALPHA) sized = GL_SRGB8_ALPHA8;
    for (const std::span<const GlFormat> table : {shareable_formats(), legacy_formats()}) {
        const auto found = std::ranges::find(table, sized, &GlFormat::internal);
        if (found != table.end()) return &*found;
    }
    return nullptr;
}

}  // namespace glcu::test
