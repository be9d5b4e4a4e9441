#include "core/kernels.hpp"

#include <glcu/transfer.cuh>

namespace glcu::python {
namespace {

__global__ void elements_kernel(const ElementJob job) {
    const std::int64_t step = std::int64_t{gridDim.x} * blockDim.x;
    for (std::int64_t index = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
         index < job.count; index += step) {
        copy_element(job, index);
    }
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

void launch_elements(cudaStream_t stream, const ElementJob& job) {
    constexpr unsigned threads = 256;
    constexpr std::int64_t most_blocks = 1 << 20;
    const std::int64_t blocks = (job.count + threads - 1) / threads;
    const dim3 grid{static_cast<unsigned>(blocks < most_blocks ? blocks : most_blocks)};
    ElementJob argument = job;
    void* addresses[] = {&argument};
    detail::check(cudaLaunchKernel(reinterpret_cast<const void*>(elements_kernel), grid,
                                   dim3{threads}, addresses, 0, stream),
                  "launching a copy of an array");
}

}  // namespace glcu::python
