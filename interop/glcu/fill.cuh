#pragma once

#include <type_traits>

#include "glcu/detail/cuda_check.hpp"
#include "glcu/surface.hpp"

namespace glcu {

namespace detail {

/// Textures lie in memory in tiles of 64 bytes by 8 rows, and a surface store costs the same
/// whatever its width. So each thread stores 16 bytes at a time, and each warp a whole tile. A
/// block stacks its warps the way the tiles follow each other: through z in a volume, else through
/// y.
template <Shape S>
struct FillTiling {
    static constexpr bool deep = S == Shape::volume;
    static constexpr int store_bytes = 16;
    static constexpr int block_x = 4;
    static constexpr int block_y = deep ? 8 : 64;
    static constexpr int block_z = deep ? 8 : 1;
    static constexpr int stores = 4;  ///< Of each thread, a block apart.
    static constexpr int threads = block_x * block_y * block_z;
    static constexpr int rows = block_y * (deep ? 1 : stores);
    static constexpr int slices = block_z * (deep ? stores : 1);
};

template <Shape S>
__device__ auto coordinate(int x, int y, [[maybe_unused]] int z) {
    if constexpr (S == Shape::flat) {
        return int2{x, y};
    } else {
        return int3{x, y, z};
    }
}

template <class T, int Count>
struct TexelGroup {
    T texels[Count];
};

template <class T, Shape S, class Function>
__global__ void __launch_bounds__(FillTiling<S>::threads)
    fill_kernel(Surface<T, S> surface, Function f) {
    static_assert(std::is_same_v<std::remove_cvref_t<decltype(f(coordinate<S>(0, 0, 0)))>, T>,
                  "glcu: the function given to fill must return exactly the surface's texel type");
    using Tiling = FillTiling<S>;
    constexpr int group_size = Tiling::store_bytes / static_cast<int>(sizeof(T));

    // Surface stores are unformatted, so the same surface takes whole groups as 16-byte texels.
    const int3 extent = surface.extent();
    SurfaceTarget wide = SurfaceAccess::target(surface);
    wide.extent.x = static_cast<int>(static_cast<unsigned>(extent.x) / group_size);
    const Surface<uint4, S> groups{wide};

    const auto group = static_cast<int>(blockIdx.x * Tiling::block_x + threadIdx.x);
    const auto first_y = static_cast<int>(blockIdx.y * Tiling::rows + threadIdx.y);
    const auto first_z = static_cast<int>(blockIdx.z * Tiling::slices + threadIdx.z);
    const int x = group * group_size;

#pragma unroll
    for (int store = 0; store < Tiling::stores; ++store) {
        const int y = first_y + (Tiling::deep ? 0 : store * Tiling::block_y);
        const int z = first_z + (Tiling::deep ? store * Tiling::block_z : 0);
        if (y >= extent.y || z >= extent.z) return;
        if (group < wide.extent.x) {
            TexelGroup<T, group_size> values;
#pragma unroll
            for (int i = 0; i < group_size; ++i) values.texels[i] = f(coordinate<S>(x + i, y, z));
            groups.write(coordinate<S>(group, y, z), same_bytes<uint4>(values));
        } else if constexpr (group_size > 1) {
            // The end of a row that is no whole group.
#pragma unroll 1
            for (int tail = x; tail < extent.x; ++tail) {
                surface.write(coordinate<S>(tail, y, z), f(coordinate<S>(tail, y, z)));
            }
        }
    }
}

constexpr unsigned blocks_for(int count, int per_block) {
    return static_cast<unsigned>((count + per_block - 1) / per_block);
}

}  // namespace detail

/// Queues a kernel that writes `f(coordinate)` once to every texel, as fast as the memory allows.
/// The coordinate is an int2 for a Surface2D, else an int3. `f` is a __device__ lambda or functor
/// that returns exactly T; it is called once for each texel, in no particular order. Does not wait.
/// Throws Error if the launch fails.
template <class T, detail::Shape S, class Function>
void fill(cudaStream_t stream, detail::Surface<T, S> surface, Function f,
          SourceLocation where = SourceLocation::current()) {
    static_assert(detail::Writable<T>,
                  "glcu: cannot write through a surface of a const texel type");
    using Tiling = detail::FillTiling<S>;
    const int3 extent = surface.extent();
    if (extent.x == 0) return;
    const int row_bytes = extent.x * static_cast<int>(sizeof(T));
    const dim3 grid{detail::blocks_for(row_bytes, Tiling::block_x * Tiling::store_bytes),
                    detail::blocks_for(extent.y, Tiling::rows),
                    detail::blocks_for(extent.z, Tiling::slices)};
    const dim3 block{Tiling::block_x, Tiling::block_y, Tiling::block_z};
    // Unlike <<<...>>>, this gives its own status, and leaves an earlier error where it is.
    void* arguments[] = {&surface, &f};
    const cudaError_t status =
        cudaLaunchKernel(detail::fill_kernel<T, S, Function>, grid, block, arguments, 0, stream);
    detail::located(where, [status] { detail::check(status, "launching glcu::fill"); });
}

}  // namespace glcu
