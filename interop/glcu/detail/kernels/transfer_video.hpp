#pragma once

// The work of one thread of the kernel that converts video frames for a surface.
//
// A frame has so few bytes for each pixel that the number of instructions sets the speed. So this
// kernel uses no shared memory. Each thread keeps to one column of 16-byte groups and walks down
// it, and it loads every sample on its own, which needs no alignment and no unpacking.

#include "glcu/detail/kernels/transfer_tiles.hpp"

namespace glcu::detail {

/// A warp covers `lanes` groups in each of 32 / `lanes` rows, and a block's warps lie side by side.
struct VideoPlan {
    dim3 grid;
    dim3 block;
    int2 origin{};  ///< The first thread's first pixel. It is negative where it lies outside.
    int rows_per_thread = 0;
};

/// Whether the groups of the surface start at pixels that have chroma samples of their own.
inline bool suits_video_kernel(const TransferJob& job) { return job.to.offset.x % 2 == 0; }

inline VideoPlan plan_video(const TransferJob& job, int lanes = 8, int rows_per_thread = 8) {
    const int per_group = chunk_bytes / (size_of(job.to.scalar) * job.to.channels);
    const int rows = 32 / lanes;
    const int2 lead{job.to.offset.x % (lanes * per_group), job.to.offset.y % rows};
    return {{parts_of(lead.x + job.extent.x, lanes * per_group * tile_warps),
             parts_of(lead.y + job.extent.y, rows * rows_per_thread)},
            {static_cast<unsigned>(lanes), static_cast<unsigned>(rows), tile_warps},
            {-lead.x, -lead.y},
            rows_per_thread};
}

/// The samples of `Count` neighbouring pixels. With more than one, the first has an even x.
template <int Count>
struct VideoSamples {
    unsigned luma[Count];
    unsigned chroma[Count == 1 ? 2 : Count];

    template <class Sample>
    GLCU_HOST_DEVICE void load(const TransferJob& job, int x, int y) {
        constexpr int size = sizeof(Sample);
        const TransferSide& from = job.from;
        const auto row = static_cast<unsigned>(video_row(job, y));
        const std::byte* first = from.data + x * size + row * from.strides.y;
        const std::byte* pairs =
            from.data + (from.strides.channel + (x & ~1) * size) + (row >> 1U) * from.strides.y;
        GLCU_UNROLL
        for (int i = 0; i < Count; ++i) luma[i] = load_as<Sample>(first + i * size);
        GLCU_UNROLL
        for (int i = 0; i < (Count == 1 ? 2 : Count); ++i)
            chroma[i] = load_as<Sample>(pairs + i * size);
    }

    /// If `Plain`, the rules are known to give three colours with no options, and a constant alpha
    /// that comes last.
    template <class Texel, bool Plain>
    [[nodiscard]] GLCU_HOST_DEVICE uint4 convert(const TransferJob& job) const {
        unsigned bits[4][Count];
        GLCU_UNROLL
        for (int c = 0; c < 4; ++c) {
            const ChannelRule& rule = job.rules[c];
            float values[Count];
            GLCU_UNROLL
            for (int i = 0; i < Count; ++i) {
                values[i] = from_yuv(rule, small_to_float(luma[i]), small_to_float(chroma[i & ~1]),
                                     small_to_float(chroma[i | 1]));
            }
            if constexpr (!Plain) adjust(rule, values);
            const bool constant = Plain ? c == 3 : rule.source < 0;
            GLCU_UNROLL
            for (int i = 0; i < Count; ++i) {
                bits[c][i] = static_cast<unsigned>(constant ? rule.constant
                                                            : encode(Texel::scalar, values[i]));
            }
        }
        uint4 words{};
        GLCU_UNROLL
        for (int i = 0; i < Count * 4; ++i)
            detail::insert(words, i * Texel::size, bits[i % 4][i / 4]);
        return words;
    }
};

/// Converts the group at `x` in every `step`th row from `y` to before `end`.
template <class Surfaces, class Texel, class Sample, bool Plain>
GLCU_HOST_DEVICE void convert_video_column(const TransferJob& job, int x, int y, int end,
                                           int step) {
    VideoSamples<Texel::per_group> next;
    next.template load<Sample>(job, x, y);
    GLCU_NO_UNROLL
    for (; y < end; y += step) {
        // The next row's samples are on their way while this one is converted.
        const VideoSamples<Texel::per_group> samples = next;
        if (y + step < end) next.template load<Sample>(job, x, y + step);
        Surfaces::write(job.to, detail::surface_position(job.to, {x, y, 0}, Texel::bytes),
                        samples.template convert<Texel, Plain>(job));
    }
}

template <class Surfaces, class Texel, class Sample>
GLCU_HOST_DEVICE void transfer_video_as(const TransferJob& job, int x, int y, int end, int step) {
    constexpr int count = Texel::per_group;
    if (x >= 0 && x + count <= job.extent.x) {
        const auto& [first, second, third, last] = job.rules;
        if (last.source < 0 && !first.adjusts && !second.adjusts && !third.adjusts) {
            convert_video_column<Surfaces, Texel, Sample, true>(job, x, y, end, step);
        } else {
            convert_video_column<Surfaces, Texel, Sample, false>(job, x, y, end, step);
        }
        return;
    }
    // This group lies partly or wholly outside the region.
    GLCU_NO_UNROLL
    for (int column = x < 0 ? 0 : x; column < x + count && column < job.extent.x; ++column) {
        GLCU_NO_UNROLL
        for (int row = y; row < end; row += step) {
            VideoSamples<1> samples;
            samples.load<Sample>(job, column, row);
            detail::write_bytes<Surfaces>(
                job.to, detail::surface_position(job.to, {column, row, 0}, Texel::bytes),
                Texel::bytes, samples.convert<Texel, false>(job));
        }
    }
}

template <class Surfaces, class Texel>
GLCU_HOST_DEVICE void transfer_video(const TransferJob& job, const VideoPlan& plan, uint3 block,
                                     uint3 thread) {
    const auto step = static_cast<int>(plan.block.y);
    const auto group =
        static_cast<int>((block.x * plan.block.z + thread.z) * plan.block.x + thread.x);
    const int x = plan.origin.x + group * Texel::per_group;
    const int top = plan.origin.y + static_cast<int>(block.y) * step * plan.rows_per_thread;
    int y = top + static_cast<int>(thread.y);
    if (y < 0) y += step;
    int end = top + step * plan.rows_per_thread;
    if (end > job.extent.y) end = job.extent.y;
    if (y >= end) return;
    if (size_of(job.from.scalar) == 1) {
        transfer_video_as<Surfaces, Texel, unsigned char>(job, x, y, end, step);
    } else {
        transfer_video_as<Surfaces, Texel, unsigned short>(job, x, y, end, step);
    }
}

}  // namespace glcu::detail
