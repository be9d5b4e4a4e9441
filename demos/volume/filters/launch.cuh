#pragma once

// Runs a tiling on the GPU, from one surface to another.

#include "common/cuda.hpp"
#include "volume/filters/tilings.hpp"

namespace demo::volume::filters {

/// Adapts a surface to the Volume interface. Surface accesses are unformatted, so one access can
/// cover a whole group.
template <class T>
struct SurfaceVolume : glcu::Surface3D<T> {
    __device__ Group read_whole(int column, int y, int z) const {
        const auto words =
            surf3Dread<uint4>(this->handle(), column * 16, y, z, cudaBoundaryModeZero);
        return {{words.x, words.y, words.z, words.w}};
    }

    __device__ void write_whole(int column, int y, int z, Group group) const {
        const uint4 words{group.words[0], group.words[1], group.words[2], group.words[3]};
        surf3Dwrite(words, this->handle(), column * 16, y, z, cudaBoundaryModeZero);
    }
};

template <class Tiling, class Source, class Target>
__global__ void __launch_bounds__(Tiling::threads)
    filter_kernel(const GLCU_GRID_CONSTANT Tiling tiling, const Source source,
                  const Target target) {
    __shared__ Group tile[Tiling::tile_size];
    const int3 origin = origin_of<Tiling>(blockIdx);
    tiling.load(source, origin, threadIdx.x, tile);
    __syncthreads();
    if constexpr (Transforms<Tiling>) {
        tiling.transform(threadIdx.x, tile);
        __syncthreads();
    }
    tiling.store(target, origin, threadIdx.x, tile);
}

template <Voxel T, class Tiling>
void launch(cudaStream_t stream, const Tiling& tiling, glcu::Surface3D<const T> from,
            glcu::Surface3D<T> to) {
    filter_kernel<<<grid_of<T, Tiling>(to.extent()), Tiling::threads, 0, stream>>>(
        tiling, Groups<T, SurfaceVolume<const T>>{{from}}, Groups<T, SurfaceVolume<T>>{{to}});
    check(cudaGetLastError(), "launch a volume filter");
}

}  // namespace demo::volume::filters
