#include "gpu/viewer/kernels.hpp"

namespace glcu::test {
namespace {

__global__ void fill_values(float* values, std::size_t count, float value) {
    const std::size_t index = (std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x;
    if (index < count) values[index] = value;
}

__global__ void wait_at_gate(const volatile int* open) {
    const long long start = clock64();
    while (*open == 0 && clock64() - start < 10'000'000'000) {
    }
}

}  // namespace

void queue_fill(cudaStream_t stream, float* values, std::size_t count, float value) {
    fill_values<<<static_cast<unsigned>((count + 255) / 256), 256, 0, stream>>>(values, count,
                                                                                value);
}

void queue_gate(cudaStream_t stream, const volatile int* open) {
    wait_at_gate<<<1, 1, 0, stream>>>(open);
}

}  // namespace glcu::test
