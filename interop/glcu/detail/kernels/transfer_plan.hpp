#pragma once

// Checks the two sides of a transfer against each other, and works out how each channel of the
// destination is made. It makes no CUDA call.

#include "glcu/detail/kernels/transfer_operands.hpp"

namespace glcu::detail {

/// The argument of the kernels.
struct TransferJob {
    TransferSide from;
    TransferSide to;
    int3 extent{};
    ChannelRule rules[4];   ///< In the order in which the destination stores its channels.
    bool verbatim = false;  ///< Whether values keep their bits, and only change places.
};

struct TransferPlan {
    TransferJob job;
    Operand from;
    Operand to;
};

constexpr int alpha_colour = 3;

/// Which of red (0), green, blue and alpha (3) a pixel of `channels` stores at `index`.
inline int colour_at(ChannelOrder order, int channels, int index) {
    if (channels < 3) return index;
    const bool alpha_first = order == ChannelOrder::argb || order == ChannelOrder::abgr;
    const int place = alpha_first && channels == 4 ? (index + 3) % 4 : index;
    const bool reversed = order == ChannelOrder::bgra || order == ChannelOrder::abgr;
    return reversed && place != alpha_colour ? 2 - place : place;
}

/// The index of the source's channel that supplies `colour`, or -1.
inline int source_of(int colour, ChannelOrder order, int channels) {
    for (int index = 0; index < channels; ++index) {
        if (colour_at(order, channels, index) == colour) return index;
    }
    return -1;
}

/// The value for ChannelRule::yuv that gives red (0), green or blue.
inline float4 yuv_weights(const VideoFrame& frame, int colour) {
    // Each standard defines luma by the shares that red and blue have in it.
    double red = 0.2126;
    double blue = 0.0722;
    if (frame.matrix != YuvMatrix::bt709) {
        red = frame.matrix == YuvMatrix::bt601 ? 0.299 : 0.2627;
        blue = frame.matrix == YuvMatrix::bt601 ? 0.114 : 0.0593;
    }
    const double green = 1 - red - blue;
    const double of_cb[]{0, -2 * (1 - blue) * blue / green, 2 * (1 - blue)};
    const double of_cr[]{2 * (1 - red), -2 * (1 - red) * red / green, 0};

    const bool wide = frame.format != VideoFormat::nv12;
    const bool full = frame.range == YuvRange::full;
    const double unit = wide ? 256 : 1;
    const double largest = wide ? 1023 * 64 : 255;
    const double y = 1 / (full ? largest : 219 * unit);
    const double cb = of_cb[colour] / (full ? largest : 224 * unit);
    const double cr = of_cr[colour] / (full ? largest : 224 * unit);
    const double constant = -unit * ((full ? 0 : 16) * y + 128 * (cb + cr));
    return {static_cast<float>(y), static_cast<float>(cb), static_cast<float>(cr),
            static_cast<float>(constant)};
}

inline ChannelRule channel_rule(const TransferPlan& plan, const TransferOptions& options,
                                int index) {
    const TransferJob& job = plan.job;
    const bool video = job.from.place == Place::video;
    const int colour = colour_at(options.destination_order, job.to.channels, index);
    const bool grey = options.grey || (job.from.channels == 1 && job.to.channels >= 3);
    const int wanted = grey && colour != alpha_colour ? 0 : colour;
    ChannelRule rule;
    rule.source =
        source_of(wanted, video ? ChannelOrder::rgba : options.source_order, job.from.channels);
    if (rule.source < 0) {
        rule.constant = encode(job.to.scalar, colour == alpha_colour ? 1.0 : 0.0);
        return rule;
    }
    const float scales[]{options.scale.x, options.scale.y, options.scale.z, options.scale.w};
    const float biases[]{options.bias.x, options.bias.y, options.bias.z, options.bias.w};
    rule.scale = scales[colour];
    rule.bias = biases[colour];
    rule.srgb = colour == alpha_colour ? Srgb::keep : options.srgb;
    rule.adjusts = rule.scale != 1 || rule.bias != 0 || rule.srgb != Srgb::keep;
    if (video) rule.yuv = yuv_weights(plan.from.video, wanted);
    return rule;
}

inline bool has_integer_format(const Operand& operand) {
    return operand.side.is_surface() && operand.surface.target.encoding == Encoding::integer;
}

/// Whether unsigned bytes and shorts stand for 0 to 1 in this transfer.
inline bool normalises(const Operand& from, const Operand& to) {
    if (from.side.is_surface() || to.side.is_surface())
        return !has_integer_format(from) && !has_integer_format(to);
    // Between two sets of pixels, the types that are never normalised act as integer formats.
    const auto is_number = [](Scalar s) { return s >= Scalar::uint32 && s <= Scalar::int32; };
    return !is_number(from.side.scalar) && !is_number(to.side.scalar);
}

inline Scalar normalised(Scalar scalar) {
    if (scalar == Scalar::uint8) return Scalar::unorm8;
    return scalar == Scalar::uint16 ? Scalar::unorm16 : scalar;
}

inline void require_destination(const Operand& to) {
    if (to.side.is_surface()) {
        require_writable(to.surface);
        return;
    }
    if (!to.writable)
        fail(Reason::invalid_argument, "the destination's pixels are marked as read-only");
    const Strides& strides = to.side.strides;
    const bool repeats =
        (strides.x == 0 && to.extent.x > 1) || (strides.y == 0 && to.extent.y > 1) ||
        (strides.z == 0 && to.extent.z > 1) || (strides.channel == 0 && to.side.channels > 1);
    if (repeats && !to.empty()) {
        fail(Reason::invalid_argument,
             "the destination has a stride of 0, so several values would go to one element");
    }
}

inline const char* describe(const Operand& operand) {
    if (operand.side.place == Place::memory) return "pixels";
    if (operand.side.place == Place::video) return "a video frame";
    return detail::same_extent(operand.extent, operand.surface.target.extent) ? "a surface"
                                                                              : "a region";
}

inline TransferPlan plan_transfer(const Operand& from, const Operand& to,
                                  const TransferOptions& options) {
    require_destination(to);
    if (!detail::same_extent(from.extent, to.extent) && !(from.empty() && to.empty())) {
        fail(Reason::size_mismatch,
             {"cannot transfer ", describe(from), " of ", from.extent, " to ", describe(to), " of ",
              to.extent, "; the extents must be equal, and a Region selects part of a surface"});
    }
    TransferPlan plan{{from.side, to.side, from.extent, {}}, from, to};
    if (from.empty()) return plan;
    if (from.side.is_surface() && to.side.is_surface())
        detail::require_apart(from.surface, from.region, to.surface, to.region.offset, "transfer");

    const bool video = from.side.place == Place::video;
    if ((video || options.srgb != Srgb::keep) && !normalises(from, to)) {
        fail(Reason::texel_mismatch, {video ? "a video frame" : "sRGB conversion",
                                      " needs a normalised or float format, but one side has an "
                                      "integer format, or signed or 32-bit integers"});
    }
    TransferJob& job = plan.job;
    if (normalises(from, to)) {
        job.from.scalar = normalised(job.from.scalar);
        job.to.scalar = normalised(job.to.scalar);
    }
    job.verbatim = !video && job.from.scalar == job.to.scalar;
    for (int index = 0; index < job.to.channels; ++index) {
        job.rules[index] = channel_rule(plan, options, index);
        if (job.rules[index].adjusts) job.verbatim = false;
    }
    return plan;
}

}  // namespace glcu::detail
