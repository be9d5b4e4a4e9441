#pragma once

#include "volume/filters/groups.hpp"

namespace demo::volume::filters {

/// The base of the tilings that read each voxel's immediate neighbours. The tile holds the block's
/// box, and a halo of one group or voxel on every side.
struct HaloTiling {
    static constexpr int threads = 256;
    static constexpr int3 span{8, 8, 16};
    static constexpr bool z_before_y = false;
    static constexpr int row_pitch = span.x + 2;
    static constexpr int slice_pitch = row_pitch * (span.y + 2);
    static constexpr int halo_tile_size = slice_pitch * (span.z + 2);

    /// The index in the tile of a group, whose position is relative to the box.
    GLCU_HOST_DEVICE static int index_of(int3 p) {
        return (p.z + 1) * slice_pitch + (p.y + 1) * row_pitch + p.x + 1;
    }

    /// Stores `convert(word)` for every word. Two threads share each column and row, and have all
    /// their loads in flight together.
    template <class Source, class Convert>
    GLCU_HOST_DEVICE static void load_converted(const Source& source, int3 origin, unsigned thread,
                                                Group* tile, Convert convert) {
        constexpr int slices = (span.z + 2) / 2;
        const auto place = static_cast<int>(thread % (threads / 2));
        if (place >= slice_pitch) return;
        const int3 first{place % row_pitch - 1, place / row_pitch - 1,
                         static_cast<int>(thread / (threads / 2)) * slices - 1};
        const int3 start = offset(origin, first);
        Group groups[slices];
        source.read(groups, start.x, [&](int i) { return offset(start, {0, 0, i}); });
        FILTERS_UNROLL
        for (int i = 0; i < slices; ++i) {
            FILTERS_UNROLL
            for (unsigned& word : groups[i].words) word = convert(word);
            tile[index_of(first) + i * slice_pitch] = groups[i];
        }
    }

    /// Each thread writes this many groups, one behind the other in z.
    static constexpr int stored_slices = span.x * span.y * span.z / threads;

    /// The first of those groups. A warp covers one brick of the texture.
    GLCU_HOST_DEVICE static int3 first_stored(unsigned thread) {
        const ThreadPosition position{thread};
        return {position.warp % 2 * 4 + position.column, position.row,
                position.warp / 2 * stored_slices};
    }
};

}  // namespace demo::volume::filters
