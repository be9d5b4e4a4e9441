#pragma once

#include <glcu/options.hpp>

#include <cuda_runtime_api.h>

namespace demo::volume {

/// Where kernels run, and how they reach GL. Without one, their host references run.
struct Gpu {
    cudaStream_t stream = nullptr;
    glcu::Route route = glcu::Route::automatic;
};

}  // namespace demo::volume
