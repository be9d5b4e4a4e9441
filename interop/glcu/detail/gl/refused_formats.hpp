#pragma once

// The internal formats that CUDA cannot share, each with its workaround.

#include <cstdio>

#include "glcu/detail/base/text.hpp"
#include "glcu/detail/gl/enums.hpp"
#include "glcu/span.hpp"

namespace glcu::detail {

enum class Flaw { rgb, depth, stencil, packed32, packed, snorm };

/// Ends the message of each refusal that the option would lift.
constexpr const char* or_convert =
    "; or, in desktop OpenGL, let glcu convert it with the option {.conversion = "
    "glcu::Conversion::allowed}";

struct RefusedFormat {
    gl::Enum gl_format;
    const char* name;
    Flaw flaw;
    const char* instead;
};

GLCU_LOCAL inline Span<const RefusedFormat> refused_formats() {
    static constexpr RefusedFormat table[] = {
        {0x1907, "GL_RGB", Flaw::rgb, "GL_RGBA8"},
        {0x8C40, "GL_SRGB", Flaw::rgb, "GL_SRGB8_ALPHA8"},
        {0x8C41, "GL_SRGB8", Flaw::rgb, "GL_SRGB8_ALPHA8"},
        {0x8051, "GL_RGB8", Flaw::rgb, "GL_RGBA8"},
        {0x8054, "GL_RGB16", Flaw::rgb, "GL_RGBA16"},
        {0x881B, "GL_RGB16F", Flaw::rgb, "GL_RGBA16F"},
        {0x8815, "GL_RGB32F", Flaw::rgb, "GL_RGBA32F"},
        {0x8D7D, "GL_RGB8UI", Flaw::rgb, "GL_RGBA8UI"},
        {0x8D77, "GL_RGB16UI", Flaw::rgb, "GL_RGBA16UI"},
        {0x8D71, "GL_RGB32UI", Flaw::rgb, "GL_RGBA32UI"},
        {0x8D8F, "GL_RGB8I", Flaw::rgb, "GL_RGBA8I"},
        {0x8D89, "GL_RGB16I", Flaw::rgb, "GL_RGBA16I"},
        {0x8D83, "GL_RGB32I", Flaw::rgb, "GL_RGBA32I"},
        {0x1902, "GL_DEPTH_COMPONENT", Flaw::depth, "GL_R32F"},
        {0x81A5, "GL_DEPTH_COMPONENT16", Flaw::depth, "GL_R32F"},
        {0x81A6, "GL_DEPTH_COMPONENT24", Flaw::depth, "GL_R32F"},
        {0x81A7, "GL_DEPTH_COMPONENT32", Flaw::depth, "GL_R32F"},
        {0x8CAC, "GL_DEPTH_COMPONENT32F", Flaw::depth, "GL_R32F"},
        {0x84F9, "GL_DEPTH_STENCIL", Flaw::depth, "GL_R32F"},
        {0x88F0, "GL_DEPTH24_STENCIL8", Flaw::depth, "GL_R32F"},
        {0x8CAD, "GL_DEPTH32F_STENCIL8", Flaw::depth, "GL_R32F"},
        {0x8D48, "GL_STENCIL_INDEX8", Flaw::stencil, "GL_R8UI"},
        {0x8059, "GL_RGB10_A2", Flaw::packed32, "GL_RGBA16"},
        {gl::rgb10_a2ui, "GL_RGB10_A2UI", Flaw::packed32, "GL_RGBA16UI"},
        {0x8C3A, "GL_R11F_G11F_B10F", Flaw::packed32, "GL_RGBA16F"},
        {0x8C3D, "GL_RGB9_E5", Flaw::packed32, "GL_RGBA16F"},
        {0x8D62, "GL_RGB565", Flaw::packed, "GL_RGBA8"},
        {0x8057, "GL_RGB5_A1", Flaw::packed, "GL_RGBA8"},
        {0x8056, "GL_RGBA4", Flaw::packed, "GL_RGBA8"},
        {0x2A10, "GL_R3_G3_B2", Flaw::packed, "GL_RGBA8"},
        {0x804F, "GL_RGB4", Flaw::packed, "GL_RGBA8"},
        {0x8050, "GL_RGB5", Flaw::packed, "GL_RGBA8"},
        {0x8052, "GL_RGB10", Flaw::packed, "GL_RGBA16"},
        {0x8053, "GL_RGB12", Flaw::packed, "GL_RGBA16"},
        {0x8055, "GL_RGBA2", Flaw::packed, "GL_RGBA8"},
        {0x805A, "GL_RGBA12", Flaw::packed, "GL_RGBA16"},
        {0x8F90, "GL_RED_SNORM", Flaw::snorm, "GL_R8I"},
        {0x8F91, "GL_RG_SNORM", Flaw::snorm, "GL_RG8I"},
        {0x8F92, "GL_RGB_SNORM", Flaw::snorm, "GL_RGBA8I"},
        {0x8F93, "GL_RGBA_SNORM", Flaw::snorm, "GL_RGBA8I"},
        {0x8F94, "GL_R8_SNORM", Flaw::snorm, "GL_R8I"},
        {0x8F95, "GL_RG8_SNORM", Flaw::snorm, "GL_RG8I"},
        {0x8F96, "GL_RGB8_SNORM", Flaw::snorm, "GL_RGBA8I"},
        {0x8F97, "GL_RGBA8_SNORM", Flaw::snorm, "GL_RGBA8I"},
        {0x8F98, "GL_R16_SNORM", Flaw::snorm, "GL_R16I"},
        {0x8F99, "GL_RG16_SNORM", Flaw::snorm, "GL_RG16I"},
        {0x8F9A, "GL_RGB16_SNORM", Flaw::snorm, "GL_RGBA16I"},
        {0x8F9B, "GL_RGBA16_SNORM", Flaw::snorm, "GL_RGBA16I"},
    };
    return {table, sizeof(table) / sizeof(RefusedFormat)};
}

[[noreturn]] inline void refuse_format(const Text& object, const RefusedFormat& format) {
    const Text is{object, " is ", format.name};
    switch (format.flaw) {
        case Flaw::rgb:
            fail(Reason::three_channels,
                 {is, ", which has three channels; allocate it as ", format.instead, or_convert});
        case Flaw::depth:
            fail(Reason::unsupported_format,
                 {is, ", and CUDA cannot share depth formats;",
                  " bring a texture's values into a buffer with glcu::pack,",
                  " or also render them into a ", format.instead, " attachment", or_convert});
        case Flaw::stencil:
            fail(Reason::unsupported_format,
                 {is, ", and CUDA cannot share stencil formats; also render the values into a ",
                  format.instead, " attachment"});
        case Flaw::packed32:
            fail(Reason::unsupported_format,
                 {is, ", and CUDA cannot share packed formats; allocate it as ", format.instead,
                  ", or register a GL_R32UI glTextureView of it and unpack the bits in the kernel",
                  or_convert});
        case Flaw::snorm:
            fail(
                Reason::unsupported_format,
                {is, ", and CUDA cannot share SNORM formats; allocate it as ", format.instead,
                 " and sample it through an SNORM glTextureView, or use a 16F format", or_convert});
        case Flaw::packed: break;
    }
    fail(Reason::unsupported_format, {is, ", and CUDA cannot share packed formats; allocate it as ",
                                      format.instead, or_convert});
}

[[noreturn]] inline void refuse_format(const Text& object, gl::Enum gl_format, bool compressed) {
    for (const RefusedFormat& format : refused_formats()) {
        if (format.gl_format == gl_format) refuse_format(object, format);
    }
    char number[16];
    std::snprintf(number, sizeof(number), "0x%04X", gl_format);
    if (compressed) {
        fail(Reason::unsupported_format,
             {object, " is compressed (format ", number,
              "), which CUDA cannot share; allocate it uncompressed, such as GL_RGBA8,",
              " or decompress it into a buffer with glcu::pack", or_convert});
    }
    fail(Reason::unsupported_format, {object, " has the internal format ", number,
                                      ", which CUDA cannot share; allocate it with a sized R, RG "
                                      "or RGBA format, such as GL_RGBA8"});
}

}  // namespace glcu::detail
