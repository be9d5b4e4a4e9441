#pragma once

// Divides a job among the blocks of the tiled kernels, which move pixels between dense rows and a
// surface.
//
// The two sides want different access patterns. A surface is fastest when each warp takes a "patch"
// of 64 bytes by 8 rows, in "groups" of 16 bytes (see fill_kernel.cuh). Linear memory is fastest in
// long runs of aligned 16-byte "chunks", but its rows may start at any address. So each block
// passes a "tile" of several patches through shared memory, the "stage".
//
// A "segment" is one row of the tile in one plane; interleaved pixels have a single plane. In the
// stage, a segment keeps the misalignment, or "skew", that it has in memory. Whole chunks therefore
// move between the two, whatever the pointer and the strides are. The conversion addresses single
// elements of the stage, so the layout and the channel order need no kernels of their own.
//
// With an H200's memory, address arithmetic would set the speed. So a thread stays in one segment
// of memory and in one row of the surface, and works out its addresses only once.

#include "glcu/detail/kernels/transfer_texel.hpp"

namespace glcu::detail {

constexpr int tile_threads = 256;
constexpr int tile_warps = tile_threads / 32;
constexpr int chunk_bytes = 16;
constexpr int patch_bytes = 64;
constexpr int patch_rows_log2 = 3;
constexpr int most_columns_log2 = 4;
constexpr int most_rows_log2 = 6;
/// Enough for 256 by 8 pixels of three floats. Larger tiles are no faster.
constexpr int most_stage_bytes = 27 * 1024;
constexpr int most_groups_written = 8;  ///< The most that one thread writes to a surface.
constexpr int most_groups_read = 4;     ///< Fewer, since a thread holds them all in registers.

// Each row of patches needs a warp of its own, and each segment of up to four planes a thread.
static_assert(1 << (most_rows_log2 - patch_rows_log2) <= tile_warps);
static_assert(4 << most_rows_log2 <= tile_threads);

/// How many parts of size `each` cover `count`.
inline unsigned parts_of(int count, int each) {
    return static_cast<unsigned>(count / each + (count % each == 0 ? 0 : 1));
}

struct TilePlan {
    dim3 grid;
    int2 origin{};         ///< The first tile's corner in the surface, at that of a patch.
    int width = 0;         ///< Of a tile, in pixels.
    int columns_log2 = 0;  ///< Patches across a tile.
    int rows_log2 = 0;     ///< Rows of pixels in a tile.
    int stack_log2 = 0;    ///< Consecutive blocks go through this many tiles in z, or else y.
    int planes = 0;        ///< 1 if the pixels are interleaved.
    int step = 0;          ///< Bytes from one pixel of a segment to the next.
    int chunks = 0;        ///< In each segment of the stage. It is odd, to spread the banks.
    int sharers_log2 = 0;  ///< The threads that share a segment.
    bool narrow = false;   ///< Whether rows or slices lie less than a chunk apart.

    [[nodiscard]] GLCU_HOST_DEVICE int segments() const { return planes << rows_log2; }
    [[nodiscard]] int patches() const { return 1 << (columns_log2 + rows_log2 - patch_rows_log2); }
    [[nodiscard]] int stage_bytes() const { return segments() * chunks * chunk_bytes; }
};

/// The tile of one block. `begin` and `end` count from its corner, and bound the region.
struct Tile {
    int3 corner;  ///< In the surface.
    int2 begin;
    int2 end;
    int3 pixel;            ///< The corner in the pixels. It is negative where it lies outside.
    std::ptrdiff_t start;  ///< The byte offset in memory of the corner's x and z.
    bool exists;           ///< The grid is rounded up, so some blocks have no work.
};

GLCU_HOST_DEVICE inline Tile locate_tile(const TransferJob& job, const TilePlan& tiling,
                                         const TransferSide& surface, const TransferSide& memory,
                                         uint3 block) {
    const auto in_stack = static_cast<int>(block.x) & ((1 << tiling.stack_log2) - 1);
    auto y = static_cast<int>(block.y);
    auto z = static_cast<int>(block.z);
    if (surface.place == Place::volume) {
        z = (z << tiling.stack_log2) + in_stack;
    } else {
        y = (y << tiling.stack_log2) + in_stack;
    }
    Tile tile{};
    tile.corner = {
        tiling.origin.x + (static_cast<int>(block.x) >> tiling.stack_log2) * tiling.width,
        tiling.origin.y + (y << tiling.rows_log2), surface.offset.z + z};
    tile.pixel = {tile.corner.x - surface.offset.x, tile.corner.y - surface.offset.y, z};
    const auto at_most = [](int a, int b) { return a < b ? a : b; };
    tile.begin = {-at_most(tile.pixel.x, 0), -at_most(tile.pixel.y, 0)};
    tile.end = {at_most(job.extent.x - tile.pixel.x, tiling.width),
                at_most(job.extent.y - tile.pixel.y, 1 << tiling.rows_log2)};
    tile.start = std::ptrdiff_t{tile.pixel.x} * tiling.step + z * memory.strides.z;
    tile.exists = tile.end.y > 0 && z < job.extent.z;
    return tile;
}

/// Whether the tiled kernels convert elements of this type.
GLCU_HOST_DEVICE constexpr bool is_staged(Scalar scalar) {
    return scalar == Scalar::unorm8 || scalar == Scalar::unorm16 || scalar == Scalar::int16 ||
           scalar == Scalar::float16 || scalar == Scalar::bfloat16 || scalar == Scalar::float32;
}

/// The number of planes, or 0 if the rows of the pixels are not dense.
inline int dense_planes(const TransferSide& memory) {
    const int size = size_of(memory.scalar);
    if (memory.strides.x == size) return memory.channels;
    return memory.strides.x == size * memory.channels && memory.strides.channel == size ? 1 : 0;
}

/// Gives the tile the largest size that the limits allow, and that the `covered` pixels can use.
/// Returns false if not even one patch fits.
inline bool grow_tile(TilePlan& tiling, int2 covered, int patch_width, int most_patches) {
    const auto resize = [&](int columns_log2, int rows_log2) {
        TilePlan next = tiling;
        next.columns_log2 = columns_log2;
        next.rows_log2 = rows_log2;
        next.width = patch_width << columns_log2;
        next.chunks = ((next.width * next.step + chunk_bytes - 1) / chunk_bytes + 1) | 1;
        if (next.patches() > most_patches || next.stage_bytes() > most_stage_bytes) return false;
        tiling = next;
        return true;
    };
    // Start with one patch, widen the tile, and then make it taller.
    if (!resize(0, patch_rows_log2)) return false;
    while (tiling.width < covered.x && tiling.columns_log2 < most_columns_log2) {
        if (!resize(tiling.columns_log2 + 1, tiling.rows_log2)) break;
    }
    while ((1 << tiling.rows_log2) < covered.y && tiling.rows_log2 < most_rows_log2) {
        if (!resize(tiling.columns_log2, tiling.rows_log2 + 1)) break;
    }
    while (tiling.segments() << (tiling.sharers_log2 + 1) <= tile_threads) ++tiling.sharers_log2;
    return true;
}

/// Returns a tiling with no planes if the job needs the general kernel.
inline TilePlan plan_tiling(const TransferJob& job) {
    if (job.from.is_surface() == job.to.is_surface()) return {};
    const TransferSide& surface = job.to.is_surface() ? job.to : job.from;
    const TransferSide& memory = job.to.is_surface() ? job.from : job.to;
    if (memory.place == Place::video || (!job.verbatim && !is_staged(memory.scalar))) return {};

    TilePlan tiling;
    tiling.planes = dense_planes(memory);
    if (tiling.planes == 0) return {};
    tiling.step = static_cast<int>(memory.strides.x);
    const auto is_short = [](std::ptrdiff_t v) { return v > -chunk_bytes && v < chunk_bytes; };
    tiling.narrow = is_short(memory.strides.y) || (job.extent.z > 1 && is_short(memory.strides.z));

    const int patch_width = patch_bytes / (size_of(surface.scalar) * surface.channels);
    tiling.origin = {surface.offset.x & -patch_width, surface.offset.y & -(1 << patch_rows_log2)};
    const int2 covered{surface.offset.x - tiling.origin.x + job.extent.x,
                       surface.offset.y - tiling.origin.y + job.extent.y};
    const int most_groups = job.to.is_surface() ? most_groups_written : most_groups_read;
    if (!detail::grow_tile(tiling, covered, patch_width, tile_warps * most_groups)) return {};

    dim3& grid = tiling.grid;
    grid = dim3{parts_of(covered.x, tiling.width), parts_of(covered.y, 1 << tiling.rows_log2),
                parts_of(job.extent.z, 1)};
    const bool deep = surface.place == Place::volume;
    unsigned& stacked = deep ? grid.z : grid.y;
    // Patches follow each other in memory through z in a volume, else through y.
    tiling.stack_log2 = deep ? 4 : 2;
    while ((1U << tiling.stack_log2) > stacked) --tiling.stack_log2;
    stacked = parts_of(static_cast<int>(stacked), 1 << tiling.stack_log2);
    grid.x <<= tiling.stack_log2;
    return tiling;
}

}  // namespace glcu::detail
