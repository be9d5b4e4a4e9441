#include "viewer/processor/kernels.hpp"

#include <glcu/fill.cuh>

#include <algorithm>
#include <type_traits>

namespace glcu::viewer {
namespace {

constexpr unsigned job_block = 256;
constexpr unsigned blocks_per_multiprocessor = 8;
constexpr unsigned paint_side = 16;

template <class Work>
__global__ void __launch_bounds__(job_block) job_kernel(Work job) {
    const Thread thread{(blockIdx.x * job_block) + threadIdx.x, gridDim.x * job_block};
    if constexpr (std::is_same_v<Work, CountBins>) {
        // Each block counts in shared memory first.
        static_assert(CountBins::bin_count == job_block);
        __shared__ unsigned bins[job_block];
        bins[threadIdx.x] = 0;
        __syncthreads();
        CountBins{job.array, job.scale, bins}(thread);
        __syncthreads();
        if (bins[threadIdx.x] > 0) atomicAdd(job.bins + threadIdx.x, bins[threadIdx.x]);
    } else {
        job(thread);
    }
}

template <class Shade>
__global__ void __launch_bounds__(paint_side* paint_side)
    paint_kernel(Surface2D<uchar4> picture, Shade shade) {
    const auto x = static_cast<int>((blockIdx.x * paint_side) + threadIdx.x);
    const auto y = static_cast<int>((blockIdx.y * paint_side) + threadIdx.y);
    if (picture.contains(x, y)) picture.write(x, y, shade({x, y}));
}

/// Unlike <<<...>>>, this leaves an error that is pending for the caller as it is.
template <class... Arguments>
void launch_kernel(void (*kernel)(Arguments...), dim3 grid, dim3 block, cudaStream_t stream,
                   Arguments... arguments) {
    void* pointers[]{&arguments...};
    detail::check(
        cudaLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, pointers, 0, stream),
        "launching a kernel of the viewer");
}

unsigned blocks_for(unsigned items, unsigned block) { return (items + block - 1) / block; }

template <class Shade>
void paint_picture(cudaStream_t stream, Surface2D<uchar4> picture, const Shade& shade) {
    const dim3 grid{blocks_for(static_cast<unsigned>(picture.extent().x), paint_side),
                    blocks_for(static_cast<unsigned>(picture.extent().y), paint_side)};
    launch_kernel(paint_kernel<Shade>, grid, {paint_side, paint_side}, stream, picture, shade);
}

struct HalfVoxels {
    PlaceVoxels voxels;

    __device__ __half operator()(int3 voxel) const { return to_half(voxels(voxel)); }
};

struct JobLauncher {
    cudaStream_t stream;
    unsigned most_blocks;

    template <class Work>
    void operator()(const Work& job) const {
        const unsigned blocks = std::clamp(blocks_for(job.items(), job_block), 1U, most_blocks);
        launch_kernel(job_kernel<Work>, blocks, job_block, stream, job);
    }
};

}  // namespace

void launch(cudaStream_t stream, const Job& job, unsigned multiprocessors) {
    std::visit(JobLauncher{stream, multiprocessors * blocks_per_multiprocessor}, job);
}

void paint(cudaStream_t stream, Surface2D<uchar4> picture, const ShadeImage& shade) {
    paint_picture(stream, picture, shade);
}

void paint(cudaStream_t stream, Surface2D<uchar4> picture, const ShadePoints& shade) {
    paint_picture(stream, picture, shade);
}

void paint(cudaStream_t stream, Surface3D<__half> volume, const PlaceVoxels& voxels) {
    glcu::fill(stream, volume, HalfVoxels{voxels});
}

}  // namespace glcu::viewer
