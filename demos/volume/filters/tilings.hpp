#pragma once

// A tiling describes how one block of `threads` threads filters a box of `span` columns, rows and
// slices. Its steps, with barriers between them, are `load` into a shared tile of `tile_size`
// groups, an optional `transform`, and `store`. They use no GPU-only feature, so tests can run them
// on the host.

#include "volume/filters/blur_tiles.hpp"
#include "volume/filters/gradient_tiles.hpp"
#include "volume/filters/median_tiles.hpp"

namespace demo::volume::filters {

/// Each thread maps one group.
template <Voxel T>
struct WindowTiling {
    static constexpr int threads = 256;
    static constexpr int3 span{4, 8, 8};
    static constexpr bool z_before_y = false;
    static constexpr int tile_size = threads;

    WindowStencil<T> stencil;

    template <class Source>
    GLCU_HOST_DEVICE void load(const Source& source, int3 origin, unsigned thread,
                               Group* tile) const {
        const int3 p = place(origin, thread);
        Group group[1];
        source.read(group, p.x, [&](int) { return p; });
        tile[thread] = group[0];
    }

    template <class Target>
    GLCU_HOST_DEVICE void store(const Target& target, int3 origin, unsigned thread,
                                const Group* tile) const {
        constexpr int per_word = word_voxels<T>;
        const Group group = tile[thread];
        Group result{};
        FILTERS_UNROLL
        for (int x = 0; x < group_voxels<T>; ++x) {
            const auto at = [&](int, int, int) {
                return number(voxel_of<T>(group.words[x / per_word], x % per_word));
            };
            result.words[x / per_word] |= word_of(stencil(at), x % per_word);
        }
        target.write(place(origin, thread), result);
    }

private:
    GLCU_HOST_DEVICE static int3 place(int3 origin, unsigned thread) {
        const ThreadPosition position{thread};
        return offset(origin, {position.column, position.row, position.warp});
    }
};

template <class Tiling>
concept Transforms = requires(Tiling tiling, Group* tile) { tiling.transform(0U, tile); };

/// Blocks start in the order of their indices. Those that share a halo should start close together,
/// so that the second finds it in the cache: `z_before_y` swaps the grid's y and z.
template <class Tiling>
GLCU_HOST_DEVICE int3 origin_of(uint3 block) {
    constexpr int3 span = Tiling::span;
    return {static_cast<int>(block.x) * span.x,
            static_cast<int>(Tiling::z_before_y ? block.z : block.y) * span.y,
            static_cast<int>(Tiling::z_before_y ? block.y : block.z) * span.z};
}

template <Voxel T, class Tiling>
dim3 grid_of(int3 extent) {
    const auto blocks = [](int size, int each) {
        return static_cast<unsigned>((size + each - 1) / each);
    };
    const unsigned x = blocks(extent.x, Tiling::span.x * group_voxels<T>);
    const unsigned y = blocks(extent.y, Tiling::span.y);
    const unsigned z = blocks(extent.z, Tiling::span.z);
    return Tiling::z_before_y ? dim3{x, z, y} : dim3{x, y, z};
}

template <int Reach, Voxel T, class Run>
void run_blur_pass(const BlurPass<T>& pass, Run run) {
    if (pass.axis == Axis::x) run(RowBlur<T, Reach>{pass});
    if (pass.axis == Axis::y) run(LineBlur<T, Reach, Axis::y>{pass});
    if (pass.axis == Axis::z) run(LineBlur<T, Reach, Axis::z>{pass});
}

/// Calls `run(tiling, from, to)` for each pass of the filter, in order.
template <Voxel T, class Source, class Target, class Run>
void run_passes(const Filter& filter, Source source, Target target, Target scratch, Run run) {
    if (const auto* window = std::get_if<WindowLevel>(&filter)) {
        run(WindowTiling<T>{WindowStencil<T>{*window}}, source, target);
    } else if (const auto* gradient = std::get_if<Gradient>(&filter)) {
        run(GradientTiling<T>{{}, GradientStencil<T>{*gradient}}, source, target);
    } else if (const auto* blur = std::get_if<Blur>(&filter)) {
        const std::vector<BlurPass<T>> passes = passes_of<T>(*blur);
        std::size_t left = passes.size();
        for (const BlurPass<T>& pass : passes) {
            const Target to = --left % 2 == 0 ? target : scratch;
            const auto run_one = [&](const auto& tiling) { run(tiling, source, to); };
            if (pass.reach == short_reach) {
                run_blur_pass<short_reach>(pass, run_one);
            } else {
                run_blur_pass<long_reach>(pass, run_one);
            }
            source = to;
        }
    } else {
        run(MedianTiling<T>{}, source, target);
    }
}

}  // namespace demo::volume::filters
