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

}  // namespace

std::span<const GlFormat> shareable_formats() { return formats; }

const GlFormat* find_format(GLenum internal) {
    const GLenum sized = internal == GL_RGBA ? GL_RGBA8 : internal;
    const auto* found = std::ranges::find(formats, sized, &GlFormat::internal);
    return found == formats.end() ? nullptr : found;
}

}  // namespace glcu::test
