#pragma once

// Chooses the format of the shareable copy of an image that CUDA cannot register.

#include <cstring>

#include "glcu/detail/gl/refused_formats.hpp"
#include "glcu/detail/gl/stored_format.hpp"

namespace glcu::detail {

/// `declared` is an internal format that CUDA cannot share. `red_bits` is the size of its first
/// channel, as GL reports it. Returns null if no conversion suits, as for a stencil format.
inline const Format* converted_format(gl::Enum declared, int red_bits, bool compressed) {
    const auto floats = [](int channels) {
        return usual_format({channels, 32, ChannelKind::floating});
    };
    if (compressed) return floats(4);
    if (declared == gl::rgb || declared == 3) {
        const Format* sized = sized_format(gl::rgba, red_bits == 0 ? 8 : red_bits, false);
        return sized != nullptr ? sized : floats(4);
    }
    for (const RefusedFormat& refused : refused_formats()) {
        if (refused.gl_format != declared) continue;
        if (refused.flaw == Flaw::stencil) return nullptr;
        if (refused.flaw == Flaw::packed || refused.flaw == Flaw::packed32) return floats(4);
        for (const Format& format : formats()) {
            if (std::strcmp(format.name, refused.instead) != 0) continue;
            return refused.flaw == Flaw::snorm ? floats(format.texel.channels) : &format;
        }
    }
    return nullptr;
}

}  // namespace glcu::detail
