#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <span>

namespace glcu::test {

/// An internal format, with the client layout and type that transfer its bytes unchanged.
struct GlFormat {
    GLenum internal;
    const char* name;
    int channels;
    int channel_bytes;
    GLenum layout;
    GLenum type;

    [[nodiscard]] std::size_t texel_bytes() const {
        return static_cast<std::size_t>(channels) * static_cast<std::size_t>(channel_bytes);
    }
    [[nodiscard]] bool is_integer() const {
        return layout == GL_RED_INTEGER || layout == GL_RG_INTEGER || layout == GL_RGBA_INTEGER;
    }
};

/// Every sized format of the core profile that CUDA can share. The list is independent of the
/// library's own.
std::span<const GlFormat> shareable_formats();

/// The luminance, alpha and intensity formats that cuda_gl_interop.h lists.
std::span<const GlFormat> legacy_formats();

/// The entry of either list for `internal`, or null. GL_RGBA and GL_SRGB_ALPHA count as their 8-bit
/// forms.
const GlFormat* find_format(GLenum internal);

}  // namespace glcu::test
