#pragma once

// The jobs that make the ray marcher's textures, and that find the voxel under the pointer.

#include "viewer/jobs/measure_jobs.hpp"

namespace glcu::viewer {

/// Gives each voxel of the texture its place in the range.
///
/// The last entry of the transfer function is the colour of NaN and infinity, so finite values stop
/// short of it. The others get a value so large that every filtered sample that touches one of them
/// reaches that entry.
struct PlaceVoxels {
    static constexpr float highest = 0.9955F;
    static constexpr float non_finite = 1024.0F;

    Array array;
    Scale scale;

    GLCU_HOST_DEVICE float operator()(int3 voxel) const {
        const float place = scale.place(array, array.index_of(voxel));
        return is_nan(place) ? non_finite : fminf(fmaxf(place, 0.0F), highest);
    }
};

/// The places from `low` to `high`.
struct Places {
    float low;
    float high;

    [[nodiscard]] GLCU_HOST_DEVICE bool contain(float place) const {
        return place >= low && place <= high;
    }
};

/// The greatest distance that the grid for empty-space skipping holds, in cells.
inline constexpr int farthest_cell = 32;

/// Starts that grid: a cell is 0 if a filtered sample inside it can touch a visible voxel.
struct MarkCells {
    PlaceVoxels voxels;
    Places transparent;
    int side;
    Array grid;  ///< Only its extent is used.
    unsigned char* distances;

    [[nodiscard]] unsigned items() const { return grid.pixels(); }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        thread.for_each(grid.pixels(), [&](unsigned cell) {
            distances[cell] = is_visible(grid.coordinate_of(cell)) ? 0 : farthest_cell;
        });
    }

private:
    [[nodiscard]] GLCU_HOST_DEVICE int2 touched(int cell, int limit) const {
        const int end = ((cell + 1) * side) + 1;
        return {cell == 0 ? 0 : (cell * side) - 1, end < limit ? end : limit};
    }

    [[nodiscard]] GLCU_HOST_DEVICE bool is_visible(int3 cell) const {
        const int2 xs = touched(cell.x, voxels.array.extent.x);
        const int2 ys = touched(cell.y, voxels.array.extent.y);
        const int2 zs = touched(cell.z, voxels.array.extent.z);
        for (int z = zs.x; z < zs.y; ++z) {
            for (int y = ys.x; y < ys.y; ++y) {
                for (int x = xs.x; x < xs.y; ++x) {
                    if (!transparent.contain(voxels({x, y, z}))) return true;
                }
            }
        }
        return false;
    }
};

/// One pass along each axis turns the marks into Chebyshev distances to the nearest visible cell.
struct SpreadDistances {
    Array from;
    int3 axis;
    unsigned char* to;

    [[nodiscard]] unsigned items() const { return from.pixels(); }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        const auto along = [&](int3 v) { return (v.x * axis.x) + (v.y * axis.y) + (v.z * axis.z); };
        const int length = along(from.extent);
        const auto stride = static_cast<int>(from.index_of(axis));
        thread.for_each(from.pixels(), [&](unsigned cell) {
            const unsigned char* here = static_cast<const unsigned char*>(from.data) + cell;
            const int at = along(from.coordinate_of(cell));
            int nearest = *here;
            const auto try_cell = [&](int offset, int away) {
                if (at + offset < 0 || at + offset >= length) return;
                const int there = here[offset * stride];
                if (there < nearest) nearest = there > away ? there : away;
            };
            for (int away = 1; away < nearest; ++away) {
                try_cell(away, away);
                try_cell(-away, away);
            }
            to[cell] = static_cast<unsigned char>(nearest);
        });
    }
};

/// Follows a ray to its first voxel outside `passed`. If there is none and `takes_highest` is set,
/// it finds the highest voxel instead.
struct PickVoxel {
    PlaceVoxels voxels;
    float3 first;  ///< These two are in voxels.
    float3 stride;
    int count;
    Places passed;
    bool takes_highest;
    unsigned* voxel;

    [[nodiscard]] static unsigned items() { return 1; }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        if (thread.index != 0) return;
        const int3 extent = voxels.array.extent;
        float highest = -1.0F;
        *voxel = no_pixel;
        for (int step = 0; step < count; ++step) {
            const auto along = [&](float start, float each, int limit) {
                const float position = start + (static_cast<float>(step) * each);
                return static_cast<int>(
                    fminf(fmaxf(position, 0.0F), static_cast<float>(limit - 1)));
            };
            const int3 at{along(first.x, stride.x, extent.x), along(first.y, stride.y, extent.y),
                          along(first.z, stride.z, extent.z)};
            const float place = voxels(at);
            const bool stops = !passed.contain(place);
            if (stops || (takes_highest && place > highest)) {
                highest = place;
                *voxel = voxels.array.index_of(at);
            }
            if (stops) return;
        }
    }
};

}  // namespace glcu::viewer
