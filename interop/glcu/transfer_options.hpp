#pragma once

#include "glcu/detail/base/config.hpp"

namespace glcu {

/// The order in which one side of a transfer stores its channels. With three channels the alpha is
/// left out, so `bgra` means BGR. One or two channels are always R or RG.
enum class ChannelOrder { rgba, bgra, argb, abgr };

/// What a transfer does to the colour channels. Alpha is never changed.
enum class Srgb {
    keep,    ///< Nothing, even if a surface has an sRGB format.
    decode,  ///< From sRGB to linear, before the scale and bias.
    encode,  ///< From linear to sRGB, after the scale and bias.
};

/// Options of glcu::transfer. Any C++ compiler can include this header.
///
///     glcu::TransferOptions options;
///     options.source_order = glcu::ChannelOrder::bgra;
///     options.scale = {0.5F, 0.5F, 0.5F, 1};  // From -1..1 to 0..1.
///     options.bias = {0.5F, 0.5F, 0.5F, 0};
struct TransferOptions {
    ChannelOrder source_order = ChannelOrder::rgba;
    ChannelOrder destination_order = ChannelOrder::rgba;

    /// Each value becomes `value * scale + bias`. x is for red and w for alpha, whatever the two
    /// orders are. A channel that the source lacks is not affected.
    float4 scale{1, 1, 1, 1};
    float4 bias{0, 0, 0, 0};

    Srgb srgb = Srgb::keep;

    /// Makes every colour channel from the source's red. A source of one channel into a destination
    /// of three or four is grey without this.
    bool grey = false;
};

}  // namespace glcu
