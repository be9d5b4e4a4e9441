#pragma once

// The memory side of the tiled kernels: it moves chunks between memory and the stage.
// transfer_tiling.hpp explains the terms.

#include "glcu/detail/kernels/transfer_tiling.hpp"

namespace glcu::detail {

constexpr int chunks_in_flight = 4;  ///< The loads that one thread issues together.

/// Moves the segments of one tile between memory and the stage.
struct TileStage {
    const TransferJob& job;
    const TilePlan& tiling;
    const TransferSide& memory;
    const Tile& tile;
    std::byte* stage;

    /// Where one channel of a row starts, in bytes from the start of the stage. The row starts at
    /// the tile's first column, even if that lies outside the region.
    [[nodiscard]] GLCU_HOST_DEVICE int row_start(int row, int channel) const {
        const bool interleaved = tiling.planes == 1;
        const int plane = interleaved ? 0 : channel;
        const int within = interleaved ? channel * static_cast<int>(memory.strides.channel) : 0;
        const int index = (plane << tiling.rows_log2) + row;
        return index * tiling.chunks * chunk_bytes + skew(offset(plane, row)) + within;
    }

    /// Copies this thread's share of the tile to the stage. Chunks at the ends of a segment include
    /// bytes of other pixels, or padding. Only in the first and last rows could those lie outside
    /// the allocation, so there the ends are read exactly.
    GLCU_HOST_DEVICE void load(int thread) const {
        const bool outer_rows = tile.pixel.y <= 0 || tile.pixel.y + tile.end.y == job.extent.y;
        const bool outer_slice = tile.pixel.z == 0 || tile.pixel.z == job.extent.z - 1;
        const bool exact = tiling.narrow || (outer_rows && outer_slice);

        GLCU_NO_UNROLL
        for (Share share = share_of(thread, exact ? 0 : chunk_bytes - 1); share.left > 0;
             share.advance(chunks_in_flight)) {
            // These loads are all issued before the first store waits for one.
            uint4 chunks[chunks_in_flight];
            GLCU_UNROLL
            for (int i = 0; i < chunks_in_flight; ++i) {
                const int at = i * share.step;
                if (at < share.left) chunks[i] = load_as<uint4>(share.linear + at);
            }
            GLCU_UNROLL
            for (int i = 0; i < chunks_in_flight; ++i) {
                const int at = i * share.step;
                if (at < share.left) detail::store_as(share.staged + at, chunks[i]);
            }
        }
        if (exact) copy_ends<true>(thread);
    }

    /// Copies this thread's share of the stage to memory.
    GLCU_HOST_DEVICE void store(int thread) const {
        GLCU_NO_UNROLL
        for (Share share = share_of(thread, 0); share.left > 0; share.advance(1))
            detail::store_as(share.linear, load_as<uint4>(share.staged));
        copy_ends<false>(thread);
    }

private:
    struct Segment {
        std::ptrdiff_t start;  ///< The byte offset in memory of the first chunk.
        int begin;             ///< The bytes that belong to the region, counted from `start`.
        int end;
        bool exists;
    };

    /// The chunks of a segment that one thread moves. They lie `step` bytes apart.
    struct Share {
        std::byte* linear;  ///< The next one in memory.
        std::byte* staged;  ///< The same in the stage.
        int left;           ///< The bytes from there to the end of the segment's chunks.
        int step;

        GLCU_HOST_DEVICE void advance(int chunks) {
            linear += chunks * step;
            staged += chunks * step;
            left -= chunks * step;
        }
    };

    [[nodiscard]] GLCU_HOST_DEVICE std::ptrdiff_t offset(int plane, int row) const {
        const int y = tile.pixel.y + row;
        return tile.start + y * memory.strides.y + plane * memory.strides.channel;
    }

    [[nodiscard]] GLCU_HOST_DEVICE int skew(std::ptrdiff_t at) const {
        const auto address = reinterpret_cast<std::uintptr_t>(memory.data);
        return static_cast<int>((static_cast<unsigned>(address) + static_cast<unsigned>(at)) %
                                chunk_bytes);
    }

    [[nodiscard]] GLCU_HOST_DEVICE Segment segment(int index) const {
        const int plane = index >> tiling.rows_log2;
        const int row = index - (plane << tiling.rows_log2);
        const std::ptrdiff_t at = offset(plane, row);
        const int lead = skew(at);
        return {at - lead, lead + tile.begin.x * tiling.step, lead + tile.end.x * tiling.step,
                row >= tile.begin.y && row < tile.end.y};
    }

    /// A thread's share of the chunks that have at most `slack` bytes outside the region at each
    /// end.
    [[nodiscard]] GLCU_HOST_DEVICE Share share_of(int thread, int slack) const {
        const int index = thread >> tiling.sharers_log2;
        const int sharer = thread - (index << tiling.sharers_log2);
        const Segment found = segment(index);
        if (index >= tiling.segments() || !found.exists) return {};
        const int first =
            ((found.begin + chunk_bytes - 1 - slack) & -chunk_bytes) + sharer * chunk_bytes;
        const int end = (found.end + slack) & -chunk_bytes;
        return {memory.data + (found.start + first),
                stage + (index * tiling.chunks * chunk_bytes + first), end - first,
                chunk_bytes << tiling.sharers_log2};
    }

    /// The largest power of two, up to 8, that divides `at` and does not exceed `left`.
    GLCU_HOST_DEVICE static int widest_piece(int at, int left) {
        const int fits = left >= 8 ? 8 : left >= 4 ? 4 : left >= 2 ? 2 : 1;
        return (at | fits) & -(at | fits);
    }

    /// Copies what lies before each segment's first whole chunk and after its last, in pieces that
    /// are as wide as their alignment allows.
    template <bool ToStage>
    GLCU_HOST_DEVICE void copy_ends(int thread) const {
        GLCU_NO_UNROLL
        for (int index = thread; index < tiling.segments() * 2; index += tile_threads) {
            const Segment found = segment(index >> 1);
            if (!found.exists) continue;
            const int first_chunk = (found.begin + chunk_bytes - 1) & -chunk_bytes;
            const int head_end = first_chunk < found.end ? first_chunk : found.end;
            const int last_chunk = found.end & -chunk_bytes;
            const int tail = last_chunk > head_end ? last_chunk : head_end;
            const bool is_head = (index & 1) == 0;
            const int end = is_head ? head_end : found.end;
            GLCU_NO_UNROLL
            for (int at = is_head ? found.begin : tail; at < end;) {
                const int size = widest_piece(at, end - at);
                std::byte* staged = stage + ((index >> 1) * tiling.chunks * chunk_bytes + at);
                std::byte* linear = memory.data + (found.start + at);
                store_scalar(ToStage ? staged : linear, size,
                             load_scalar(ToStage ? linear : staged, size));
                at += size;
            }
        }
    }
};

}  // namespace glcu::detail
