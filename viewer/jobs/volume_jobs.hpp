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
        return stored(scale.place(array, array.index_of(voxel)));
    }

    GLCU_HOST_DEVICE static float stored(float place) {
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

/// The voxels along one axis that a filtered sample inside a cell can touch, as a half-open range.
GLCU_HOST_DEVICE inline int2 touched_voxels(int cell, int side, int limit) {
    const int end = ((cell + 1) * side) + 1;
    return {cell == 0 ? 0 : (cell * side) - 1, end < limit ? end : limit};
}

/// Cuts each cell into slabs that are one voxel thick along x, and marks each slab in which a
/// filtered sample can touch a visible voxel. With one thread for each slab, the reads coalesce.
struct MarkSlabs {
    PlaceVoxels voxels;
    Places transparent;
    int side;
    Array slabs;  ///< Only its extent is used. It counts voxels along x, and cells along y and z.
    unsigned char* marks;

    [[nodiscard]] unsigned items() const { return slabs.pixels(); }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        thread.for_each(slabs.pixels(), [&](unsigned slab) {
            marks[slab] = is_visible(slabs.coordinate_of(slab)) ? 1 : 0;
        });
    }

private:
    [[nodiscard]] GLCU_HOST_DEVICE bool is_visible(int3 slab) const {
        const Array& array = voxels.array;
        const int2 ys = touched_voxels(slab.y, side, array.extent.y);
        const int2 zs = touched_voxels(slab.z, side, array.extent.z);
        bool visible = false;
        for (int z = zs.x; z < zs.y && !visible; ++z) {
            const Indices column{array.index_of({slab.x, ys.x, z}),
                                 array.index_of({slab.x, ys.y - 1, z}) + 1,
                                 static_cast<unsigned>(array.extent.x)};
            voxels.scale.for_each_place(array, column, [&](float place) {
                if (!transparent.contain(PlaceVoxels::stored(place))) visible = true;
            });
        }
        return visible;
    }
};

/// Starts the grid: a cell is 0 if any slab that it touches is marked.
struct MarkCells {
    Array slabs;
    int side;
    Array grid;  ///< Only its extent is used.
    unsigned char* distances;

    [[nodiscard]] unsigned items() const { return grid.pixels(); }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        thread.for_each(grid.pixels(), [&](unsigned cell) {
            const int3 at = grid.coordinate_of(cell);
            const int2 xs = touched_voxels(at.x, side, slabs.extent.x);
            const unsigned char* row =
                static_cast<const unsigned char*>(slabs.data) + slabs.index_of({0, at.y, at.z});
            unsigned marked = 0;
            for (int x = xs.x; x < xs.y; ++x) marked |= row[x];
            distances[cell] = marked != 0 ? 0 : farthest_cell;
        });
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
