#pragma once

#include <glcu/options.hpp>

#include <cuda_runtime_api.h>

namespace demo::volume {

/// The stream and the route for the kernels. Functions that take an optional `Gpu` run the host
/// reference without one.
struct Gpu {
    cudaStream_t stream = nullptr;
    glcu::Route route = glcu::Route::automatic;
};

}  // namespace demo::volume
