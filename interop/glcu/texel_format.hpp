#pragma once

#include <cstddef>

#include "glcu/detail/base/config.hpp"

namespace glcu {

/// How one channel of a texel is stored. `unorm` values stand for 0 to 1.
enum class ChannelType {
    unorm8,
    unorm16,
    uint8,
    uint16,
    uint32,
    int8,
    int16,
    int32,
    float16,
    float32,
};

/// The format of an image whose texel type is known only at run time.
///
///     if (frame.format() == glcu::TexelFormat{4, glcu::ChannelType::unorm8}) { ... }
struct TexelFormat {
    int channels = 0;  ///< 1, 2 or 4.
    ChannelType type = ChannelType::unorm8;
    bool srgb = false;  ///< Whether the colour channels are sRGB-encoded.

    /// The size of one texel.
    [[nodiscard]] constexpr size_t bytes() const {
        const auto count = static_cast<size_t>(channels);
        switch (type) {
            case ChannelType::unorm8:
            case ChannelType::uint8:
            case ChannelType::int8: return count;
            case ChannelType::uint32:
            case ChannelType::int32:
            case ChannelType::float32: return count * 4;
            default: return count * 2;
        }
    }

    constexpr bool operator==(const TexelFormat& other) const {
        return channels == other.channels && type == other.type && srgb == other.srgb;
    }
    constexpr bool operator!=(const TexelFormat& other) const { return !(*this == other); }
};

}  // namespace glcu
