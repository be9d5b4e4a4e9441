#include "core/kernels.hpp"

#include <glcu/transfer.cuh>

namespace glcu::python {
namespace {

__device__ void work_on(const ElementJob& job, std::int64_t index) { copy_element(job, index); }
__device__ void work_on(const MergeJob& job, std::int64_t index) { merge_element(job, index); }

template <class Job>
__global__ void elements_kernel(const Job job) {
    const std::int64_t step = std::int64_t{gridDim.x} * blockDim.x;
    for (std::int64_t index = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
         index < job.count; index += step) {
        work_on(job, index);
    }
}

template <class Job>
void launch_for_each_element(cudaStream_t stream, Job job) {
    constexpr unsigned threads = 256;
    constexpr std::int64_t most_blocks = 1 << 20;
    const std::int64_t blocks = (job.count + threads - 1) / threads;
    const dim3 grid{static_cast<unsigned>(blocks < most_blocks ? blocks : most_blocks)};
    void* addresses[] = {&job};
    detail::check(cudaLaunchKernel(reinterpret_cast<const void*>(elements_kernel<Job>), grid,
                                   dim3{threads}, addresses, 0, stream),
                  "launching a copy of an array");
}

}  // namespace

void launch_transfer(cudaStream_t stream, const AnyPixels& from, const AnySurface& to,
                     const TransferOptions& options) {
    glcu::transfer(stream, from, to, options);
}

void launch_transfer(cudaStream_t stream, const AnySurface& from, const AnyPixels& to,
                     const TransferOptions& options) {
    glcu::transfer(stream, from, to, options);
}

void launch_transfer(cudaStream_t stream, const AnyPixels& from, const AnyPixels& to,
                     const TransferOptions& options) {
    glcu::transfer(stream, from, to, options);
}

void launch_elements(cudaStream_t stream, const ElementJob& job) {
    launch_for_each_element(stream, job);
}

void launch_merge(cudaStream_t stream, const MergeJob& job) {
    launch_for_each_element(stream, job);
}

}  // namespace glcu::python
