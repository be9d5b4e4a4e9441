#pragma once

// The 3x3x3 median by sorting networks that neighbours share. A thread walks along z and sorts the
// 3x3 voxels of each slice once. Two consecutive results have two slices in common, so those are
// merged once, and each result is then selected from the merged list and its third slice.
//
// Integer voxels are sorted two at a time, in the 16-bit halves of a word.

#include "volume/filters/halo_tile.hpp"
#include "volume/filters/sorting.hpp"

namespace demo::volume::filters {

template <Voxel T>
struct MedianTiling : HaloTiling {
    /// The results follow the voxels in the tile.
    static constexpr int tile_size = halo_tile_size + span.x * span.y * span.z;

    template <class Source>
    GLCU_HOST_DEVICE void load(const Source& source, int3 origin, unsigned thread,
                               Group* tile) const {
        load_converted(source, origin, thread, tile, [](unsigned word) { return key_of(word); });
    }

    /// Each thread computes one word of every slice.
    GLCU_HOST_DEVICE void transform(unsigned thread, Group* tile) const {
        const auto word = static_cast<int>(thread % (4 * span.x));
        const auto row = static_cast<int>(thread / (4 * span.x));
        const Group* corner = tile + index_of({-1, row - 1, -1});
        unsigned* results = words_of(tile + halo_tile_size + row * span.x) + word;
        walk<0>(corner, word + 4, results);
        if constexpr (sizeof(T) == 1) walk<1>(corner, word + 4, results);
    }

    template <class Target>
    GLCU_HOST_DEVICE void store(const Target& target, int3 origin, unsigned thread,
                                const Group* tile) const {
        for (int i = 0; i < stored_slices; ++i) {
            const int3 p = offset(first_stored(thread), {0, 0, i});
            target.write(offset(origin, p),
                         tile[halo_tile_size + (p.z * span.y + p.y) * span.x + p.x]);
        }
    }

private:
    using Order = Keys<!is_float<T>>;

    /// A float's key is an unsigned integer that sorts as the float does.
    GLCU_HOST_DEVICE static unsigned key_of(unsigned word) {
        if constexpr (is_float<T>) {
            const unsigned bits = word_of(number(voxel_of<T>(word, 0)), 0);
            return bits ^ (static_cast<unsigned>(static_cast<int>(bits) >> 31) | 0x80000000);
        }
        return word;
    }

    GLCU_HOST_DEVICE static unsigned voxels_of(unsigned key) {
        if (!is_float<T>) return key;
        return key ^ (static_cast<unsigned>(static_cast<int>(~key) >> 31) | 0x80000000);
    }

    /// Bytes take two passes: 0 for the even voxels of a word and 1 for the odd ones. A byte is the
    /// upper half of its key, and whatever is in the lower half only breaks ties.
    template <int Pass>
    GLCU_HOST_DEVICE static void sort_slice(const Group* corner, int word, unsigned (&keys)[9]) {
        constexpr int voxel_bytes = sizeof(T);
        constexpr int centre = voxel_bytes == 1 ? 3 + Pass : 4;
        FILTERS_UNROLL
        for (int y = 0; y < 3; ++y) {
            const unsigned* words = words_of(corner + y * row_pitch) + word - 1;
            FILTERS_UNROLL
            for (int x = 0; x < 3; ++x) {
                const int byte = centre + (x - 1) * voxel_bytes;
                const auto shift = static_cast<unsigned>(byte % 4);
                keys[3 * y + x] = shift == 0 ? words[byte / 4]
                                             : select_bytes(words[byte / 4], words[byte / 4 + 1],
                                                            0x3210 + 0x1111 * shift);
            }
        }
        Order::sort(keys);
    }

    template <int Pass>
    GLCU_HOST_DEVICE static void put(unsigned& result, unsigned keys) {
        if constexpr (sizeof(T) == 1) {
            result = Pass == 0 ? keys : select_bytes(result, keys, 0x7351);
        } else {
            result = voxels_of(keys);
        }
    }

    template <int Pass>
    GLCU_HOST_DEVICE static void walk(const Group* corner, int word, unsigned* results) {
        constexpr int result_pitch = 4 * span.x * span.y;
        unsigned slices[4][9];
        sort_slice<Pass>(corner, word, slices[0]);
        sort_slice<Pass>(corner + slice_pitch, word, slices[1]);
        for (int z = 0; z < span.z; z += 4) {
            // The halves of `slices` take turns, so that no key has to move between registers.
            FILTERS_UNROLL
            for (int known = 0; known < 4; known += 2) {
                const int fresh = 2 - known;
                const int at = z + known;
                unsigned shared[18];
                sort_slice<Pass>(corner + (at + 2) * slice_pitch, word, slices[fresh]);
                Order::template merge<9>(slices[known + 1], slices[fresh], shared);
                put<Pass>(results[at * result_pitch], Order::median(shared, slices[known]));
                sort_slice<Pass>(corner + (at + 3) * slice_pitch, word, slices[fresh + 1]);
                put<Pass>(results[(at + 1) * result_pitch],
                          Order::median(shared, slices[fresh + 1]));
            }
        }
    }
};

}  // namespace demo::volume::filters
