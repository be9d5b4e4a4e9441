#pragma once

// A tiling describes how one block of `threads` threads filters a box of `span` columns, rows and
// slices. Its steps, with barriers between them, are `load` into a shared tile of `tile_size`
// groups, an optional `transform`, and `store`. They use no GPU-only feature, so tests can run them
// on the host.

#include "volume/filters/blur_tiles.hpp"

namespace demo::volume::filters {

/// Applies a stencil. Each thread computes one group.
template <Voxel T, class Stencil>
struct StencilTiling {
    static constexpr int threads = 256;
    static constexpr int3 span{4, 8, 8};
    static constexpr bool z_before_y = false;
    static constexpr int halo = Stencil::reach;
    static constexpr int columns = 4 + 2 * halo;
    static constexpr int rows = 8 + 2 * halo;
    static constexpr int tile_size = columns * rows * rows;

    Stencil stencil;

    template <class Source>
    GLCU_HOST_DEVICE void load(const Source& source, int3 origin, unsigned thread,
                               Group* tile) const {
        for (auto i = static_cast<int>(thread); i < tile_size; i += threads) {
            const int3 p = offset(origin, {i % columns - halo, i / columns % rows - halo,
                                           i / (columns * rows) - halo});
            Group group[1];
            source.read(group, p.x, [&](int) { return p; });
            tile[i] = group[0];
        }
    }

    template <class Target>
    GLCU_HOST_DEVICE void store(const Target& target, int3 origin, unsigned thread,
                                const Group* tile) const {
        const ThreadPosition position{thread};
        const Group* row = tile + ((position.warp + halo) * rows + position.row + halo) * columns;
        Group result{};
        // Shifting the words in keeps them in registers even if this loop is not unrolled.
        for (int word = 0; word < 4; ++word) {
            const unsigned next = filter_word(row, 4 * (position.column + halo) + word);
            result = {{result.words[1], result.words[2], result.words[3], next}};
        }
        target.write(offset(origin, {position.column, position.row, position.warp}), result);
    }

private:
    GLCU_HOST_DEVICE unsigned filter_word(const Group* row, int word) const {
        constexpr int size = word_voxels<T>;
        unsigned result = 0;
        FILTERS_UNROLL
        for (int i = 0; i < size; ++i) {
            const auto at = [&](int dx, int dy, int dz) {
                const int x = i + dx + size;  // Relative to the start of the previous word.
                const auto source = static_cast<unsigned>(word - 1 + x / size);
                const Group& group = (row + (dz * rows + dy) * columns)[source / 4];
                return number(voxel_of<T>(group.words[source % 4], x % size));
            };
            result |= word_of(stencil(at), i);
        }
        return result;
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
        run(StencilTiling<T, WindowStencil<T>>{WindowStencil<T>{*window}}, source, target);
    } else if (const auto* gradient = std::get_if<Gradient>(&filter)) {
        run(StencilTiling<T, GradientStencil<T>>{GradientStencil<T>{*gradient}}, source, target);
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
        run(StencilTiling<T, MedianStencil<T>>{}, source, target);
    }
}

}  // namespace demo::volume::filters
