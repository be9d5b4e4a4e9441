#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace glcu::test {

void queue_fill(cudaStream_t stream, float* values, std::size_t count, float value);

/// Holds the stream back until `*open`, which is page-locked, is set, or for about five seconds.
void queue_gate(cudaStream_t stream, const volatile int* open);

}  // namespace glcu::test
