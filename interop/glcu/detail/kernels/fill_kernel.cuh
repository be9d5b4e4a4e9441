#pragma once

// Textures lie in memory in tiles of 64 bytes by 8 rows, made of sectors of 16 bytes by 2 rows.
//
// A surface store costs the same whatever its width, so each thread stores 16 bytes at a time and
// each warp a whole tile. A sector that is written only in part must first be read from memory, and
// such reads stall a stream of writes. So the ends of the rows and an odd last row, the "edge", are
// written together by the first blocks, and the "interior" after them touches whole sectors alone.
// The edge also loads its sectors before it stores, which is faster than leaving those reads to the
// stores.

#include <type_traits>

#include "glcu/surface.hpp"

namespace glcu::detail {

/// A block stacks its warps the way the tiles follow each other: through z in a volume, else
/// through y.
template <Shape S>
struct FillTiling {
    static constexpr bool deep = S == Shape::volume;
    static constexpr int block_x = 4;
    static constexpr int block_y = deep ? 8 : 64;
    static constexpr int block_z = deep ? 8 : 1;
    static constexpr int stores = 4;  ///< Stores per thread, one block apart.
    static constexpr int threads = block_x * block_y * block_z;
    static constexpr int rows = block_y * (deep ? 1 : stores);
    static constexpr int slices = block_z * (deep ? stores : 1);
};

constexpr int fill_store_bytes = 16;

/// A group is the 16 bytes of one store. Each thread that works on the edge writes one group.
struct FillPlan {
    int interior_groups = 0;   ///< Whole groups in each row.
    int interior_rows = 0;     ///< Rows in each slice, rounded down to an even number.
    unsigned row_ends = 0;     ///< Partial groups at the ends of those rows, in each slice.
    unsigned edge_groups = 0;  ///< row_ends, plus the groups of an odd last row.
    unsigned edge_layers = 0;  ///< Layers of blocks that write the edge: in z if deep, else in y.
    int zero = 0;              ///< Always 0, but opaque to the optimiser.
};

template <Shape S>
__device__ auto coordinate(int x, int y, [[maybe_unused]] int z) {
    if constexpr (S == Shape::flat) {
        return int2{x, y};
    } else {
        return int3{x, y, z};
    }
}

/// Writes `Bytes` of texels from x on, which is a multiple of their number. Surface stores are
/// unformatted, so the same surface takes them as one wider texel.
template <int Bytes, class T, Shape S, class Function>
__device__ void write_group(const Surface<T, S>& surface, Function& f, int x, int y, int z) {
    using Word = typename WordOfSize<Bytes>::Type;
    constexpr unsigned count = Bytes / sizeof(T);
    T texels[count];
#pragma unroll
    for (int i = 0; i < static_cast<int>(count); ++i) texels[i] = f(coordinate<S>(x + i, y, z));

    SurfaceTarget<S> wide = SurfaceAccess::target(surface);
    wide.extent.x = static_cast<int>(static_cast<unsigned>(wide.extent.x) / count);
    Surface<Word, S>{wide}.write(
        coordinate<S>(static_cast<int>(static_cast<unsigned>(x) / count), y, z),
        detail::same_bytes<Word>(texels));
}

/// Writes as much of a group as the row has left, in the fewest stores.
template <int Bytes, class T, Shape S, class Function>
__device__ void write_up_to(const Surface<T, S>& surface, Function& f, int x, int y, int z) {
    constexpr int count = Bytes / static_cast<int>(sizeof(T));
    if (x + count <= surface.extent().x) {
        detail::write_group<Bytes>(surface, f, x, y, z);
        if (Bytes == fill_store_bytes) return;
        x += count;
    }
    if constexpr (count > 1) detail::write_up_to<Bytes / 2>(surface, f, x, y, z);
}

/// Loads a byte of the texel, and so brings its sector into the cache.
template <class T, Shape S>
__device__ int touch(const Surface<T, S>& surface, int x, int y, int z) {
    constexpr int size = sizeof(T);
    SurfaceTarget<S> bytes = SurfaceAccess::target(surface);
    bytes.extent.x *= size;
    return Surface<unsigned char, S>{bytes}.read(coordinate<S>(x * size, y, z));
}

template <class T, Shape S, class Function>
__global__ void __launch_bounds__(FillTiling<S>::threads)
    fill_kernel(Surface<T, S> surface, Function f, FillPlan plan) {
    static_assert(std::is_same_v<std::decay_t<decltype(f(coordinate<S>(0, 0, 0)))>, T>,
                  "glcu: the function given to fill must return exactly the surface's texel type");
    using Tiling = FillTiling<S>;
    constexpr int group_size = fill_store_bytes / static_cast<int>(sizeof(T));
    const int depth = surface.extent().z;

    uint3 block = blockIdx;
    unsigned& layer = Tiling::deep ? block.z : block.y;
    if (layer < plan.edge_layers) {
        const unsigned edge_block =
            (block.z * (Tiling::deep ? gridDim.y : plan.edge_layers) + block.y) * gridDim.x +
            block.x;
        const unsigned index = edge_block * Tiling::threads +
                               (threadIdx.z * Tiling::block_y + threadIdx.y) * Tiling::block_x +
                               threadIdx.x;
        // Eight rows of a tile, then the same of the next slice, whose tile is the next in memory.
        const auto z = static_cast<int>(index / 8 % static_cast<unsigned>(depth));
        const unsigned place = index / 8 / static_cast<unsigned>(depth) * 8 + index % 8;
        const bool row_end = place < plan.row_ends;
        const int group = row_end ? plan.interior_groups : static_cast<int>(place - plan.row_ends);
        const int y = row_end ? static_cast<int>(place) : plan.interior_rows;
        if (place >= plan.edge_groups) return;
        const int x = group * group_size;
        // Adding this zero keeps the load from being optimised away, and makes the stores wait for
        // it.
        detail::write_up_to<fill_store_bytes>(surface, f, x,
                                              y + (detail::touch(surface, x, y, z) & plan.zero), z);
        return;
    }
    layer -= plan.edge_layers;

    const auto group = static_cast<int>(block.x * Tiling::block_x + threadIdx.x);
    const auto first_y = static_cast<int>(block.y * Tiling::rows + threadIdx.y);
    const auto first_z = static_cast<int>(block.z * Tiling::slices + threadIdx.z);
    if (group >= plan.interior_groups) return;
#pragma unroll
    for (int store = 0; store < Tiling::stores; ++store) {
        const int y = first_y + (Tiling::deep ? 0 : store * Tiling::block_y);
        const int z = first_z + (Tiling::deep ? store * Tiling::block_z : 0);
        if (y >= plan.interior_rows || z >= depth) return;
        detail::write_group<fill_store_bytes>(surface, f, group * group_size, y, z);
    }
}

struct FillLaunch {
    dim3 grid;
    dim3 block;
    FillPlan plan;
};

template <Shape S>
FillLaunch plan_fill(int3 extent, size_t texel_bytes) {
    using Tiling = FillTiling<S>;
    const auto enough = [](auto count, auto each) {
        return static_cast<unsigned>((static_cast<size_t>(count) + static_cast<size_t>(each) - 1) /
                                     static_cast<size_t>(each));
    };
    const size_t row_bytes = static_cast<size_t>(extent.x) * texel_bytes;
    const unsigned groups = enough(row_bytes, fill_store_bytes);

    FillPlan plan{static_cast<int>(row_bytes / fill_store_bytes), extent.y / 2 * 2};
    plan.row_ends =
        row_bytes % fill_store_bytes == 0 ? 0 : static_cast<unsigned>(plan.interior_rows);
    plan.edge_groups = plan.row_ends + (extent.y % 2 == 0 ? 0 : groups);

    dim3 grid{enough(groups, Tiling::block_x), enough(extent.y, Tiling::rows),
              enough(extent.z, Tiling::slices)};
    const size_t layer_threads =
        size_t{grid.x} * (Tiling::deep ? grid.y : grid.z) * Tiling::threads;
    plan.edge_layers = enough(
        size_t{enough(plan.edge_groups, 8)} * 8 * static_cast<size_t>(extent.z), layer_threads);
    (Tiling::deep ? grid.z : grid.y) += plan.edge_layers;
    return {grid, {Tiling::block_x, Tiling::block_y, Tiling::block_z}, plan};
}

}  // namespace glcu::detail
