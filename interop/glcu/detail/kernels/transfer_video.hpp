#pragma once

// The work of one thread of the kernel that converts video frames for a surface.
//
// A frame has so few bytes for each pixel that the tiled kernel's index arithmetic would set the
// speed. So this kernel uses no shared memory. Each thread converts one 16-byte group in each of a
// few rows.

#include "glcu/detail/kernels/transfer_tiles.hpp"

namespace glcu::detail {

constexpr int video_rows_per_thread = 6;

struct VideoPlan {
    dim3 grid;
    dim3 block;
    int2 origin{};       ///< The first thread's first pixel. It is negative where it lies outside.
    bool plain = false;  ///< Whether no option applies, and the alpha comes last.
    bool aligned = false;  ///< Whether one load can fetch a group's samples from each plane.
};

/// Whether the groups of the surface start at pixels that have chroma samples of their own.
inline bool suits_video_kernel(const TransferJob& job) { return job.to.offset.x % 2 == 0; }

inline VideoPlan plan_video(const TransferJob& job) {
    // A warp covers two rows, because a sector of a surface does. A block's warps lie side by side.
    constexpr int lanes = 16;
    constexpr int rows = 2;
    const int per_group = chunk_bytes / (size_of(job.to.scalar) * job.to.channels);
    const int2 lead{job.to.offset.x % (lanes * per_group), job.to.offset.y % rows};
    VideoPlan plan;
    plan.grid = dim3{parts_of(lead.x + job.extent.x, lanes * per_group * tile_warps),
                     parts_of(lead.y + job.extent.y, rows * video_rows_per_thread)};
    plan.block = dim3{lanes, rows, tile_warps};
    plan.origin = {-lead.x, -lead.y};
    const auto& [first, second, third, last] = job.rules;
    plan.plain = last.source < 0 && !first.adjusts && !second.adjusts && !third.adjusts;

    const TransferSide& from = job.from;
    const int run = size_of(from.scalar) * (per_group == 1 ? 2 : per_group);
    plan.aligned = reinterpret_cast<std::uintptr_t>(from.data) % static_cast<unsigned>(run) == 0 &&
                   from.strides.y % run == 0 && from.strides.channel % run == 0 &&
                   lead.x % per_group == 0;
    return plan;
}

/// The samples of `Count` neighbouring pixels. With more than one, the first has an even x.
template <class Sample, int Count>
class VideoSamples {
public:
    template <bool Aligned>
    GLCU_HOST_DEVICE void load(const TransferJob& job, int x, int y) {
        const TransferSide& from = job.from;
        const auto row = static_cast<unsigned>(video_row(job, y));
        luma_.template load<Aligned>(from.data + x * size + row * from.strides.y);
        chroma_.template load<Aligned>(from.data + (from.strides.channel + (x & ~1) * size) +
                                       (row >> 1U) * from.strides.y);
    }

    /// `Plain` is VideoPlan::plain.
    template <class Texel, bool Plain>
    [[nodiscard]] GLCU_HOST_DEVICE uint4 convert(const TransferJob& job) const {
        unsigned bits[4][Count];
        GLCU_UNROLL
        for (int c = 0; c < 4; ++c) {
            const ChannelRule& rule = job.rules[c];
            float values[Count];
            GLCU_UNROLL
            for (int i = 0; i < Count; ++i)
                values[i] = from_yuv(rule, luma_[i], chroma_[i & ~1], chroma_[i | 1]);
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

private:
    static constexpr int size = sizeof(Sample);

    template <int Length>
    struct Run {
        uint4 words{};

        template <bool Aligned>
        GLCU_HOST_DEVICE void load(const std::byte* address) {
            if constexpr (!Aligned) {
                GLCU_UNROLL
                for (int i = 0; i < Length; ++i)
                    detail::insert(words, i * size, load_as<Sample>(address + i * size));
            } else if constexpr (Length * size == 8) {
                const auto pair = load_as<uint2>(address);
                words = {pair.x, pair.y, 0, 0};
            } else {
                words.x = load_as<WordOf<Length * size>>(address);
            }
        }

        GLCU_HOST_DEVICE float operator[](int i) const {
#if defined(__CUDA_ARCH__)
            // One instruction both picks the sample and adds the exponent for small_to_float().
            const unsigned word = detail::extract(words, i * size & ~3, 4);
            const unsigned at = i * size & 3;
            const unsigned selector = size == 1 ? 0x7440U + at : 0x7410U + at * 0x11U;
            return __uint_as_float(__byte_perm(word, two_to_23_bits, selector)) - two_to_23;
#else
            return small_to_float(detail::extract(words, i * size, size));
#endif
        }
    };

    Run<Count> luma_;
    Run<Count == 1 ? 2 : Count> chroma_;
};

/// The pixels of one thread: from `x` on, in every `step`th row from `y` to before `end`.
struct VideoColumn {
    int x;
    int y;
    int end;
    int step;
};

/// The usual case. All the loads are issued before the first conversion waits for one.
template <class Surfaces, class Texel, class Sample, bool Aligned>
GLCU_HOST_DEVICE void convert_plain_video(const TransferJob& job, VideoColumn column) {
    // The second loop is not unrolled, so the rows move up in a queue instead of being indexed.
    VideoSamples<Sample, Texel::per_group> samples[video_rows_per_thread];
    GLCU_UNROLL
    for (int i = 0; i < video_rows_per_thread; ++i)
        samples[i].template load<Aligned>(job, column.x, column.y + i * column.step);
    GLCU_NO_UNROLL
    for (int y = column.y; y < column.end; y += column.step) {
        Surfaces::write(job.to, detail::surface_position(job.to, {column.x, y, 0}, Texel::bytes),
                        samples[0].template convert<Texel, true>(job));
        GLCU_UNROLL
        for (int i = 1; i < video_rows_per_thread; ++i) samples[i - 1] = samples[i];
    }
}

/// Converts `Count` pixels in each row, with any options.
template <class Surfaces, class Texel, class Sample, int Count>
GLCU_HOST_DEVICE void convert_any_video(const TransferJob& job, VideoColumn column) {
    GLCU_NO_UNROLL
    for (int y = column.y; y < column.end; y += column.step) {
        VideoSamples<Sample, Count> samples;
        samples.template load<false>(job, column.x, y);
        detail::write_bytes<Surfaces>(
            job.to, detail::surface_position(job.to, {column.x, y, 0}, Texel::bytes),
            Count * Texel::bytes, samples.template convert<Texel, false>(job));
    }
}

template <class Surfaces, class Texel, class Sample>
GLCU_HOST_DEVICE void transfer_video_as(const TransferJob& job, const VideoPlan& plan,
                                        VideoColumn column) {
    const int right = column.x + Texel::per_group;
    if (column.x < 0 || right > job.extent.x) {
        // This group lies partly or wholly outside the region.
        GLCU_NO_UNROLL
        for (column.x = column.x < 0 ? 0 : column.x; column.x < right && column.x < job.extent.x;
             ++column.x)
            convert_any_video<Surfaces, Texel, Sample, 1>(job, column);
    } else if (!plan.plain || column.y + (video_rows_per_thread - 1) * column.step >= column.end) {
        convert_any_video<Surfaces, Texel, Sample, Texel::per_group>(job, column);
    } else if (plan.aligned) {
        convert_plain_video<Surfaces, Texel, Sample, true>(job, column);
    } else {
        convert_plain_video<Surfaces, Texel, Sample, false>(job, column);
    }
}

template <class Surfaces, class Texel>
GLCU_HOST_DEVICE void transfer_video(const TransferJob& job, const VideoPlan& plan, uint3 block,
                                     uint3 thread) {
    const auto step = static_cast<int>(plan.block.y);
    const auto group =
        static_cast<int>((block.x * plan.block.z + thread.z) * plan.block.x + thread.x);
    const int top = plan.origin.y + static_cast<int>(block.y) * step * video_rows_per_thread;
    VideoColumn column{plan.origin.x + group * Texel::per_group, top + static_cast<int>(thread.y),
                       top + step * video_rows_per_thread, step};
    if (column.y < 0) column.y += step;
    if (column.end > job.extent.y) column.end = job.extent.y;
    if (size_of(job.from.scalar) == 1) {
        transfer_video_as<Surfaces, Texel, unsigned char>(job, plan, column);
    } else {
        transfer_video_as<Surfaces, Texel, unsigned short>(job, plan, column);
    }
}

}  // namespace glcu::detail
