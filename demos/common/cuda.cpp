#include "common/cuda.hpp"

#include "common/errors.hpp"
#include "common/options.hpp"

#include <iostream>
#include <stdexcept>

namespace demo {
namespace {

std::string why_no_device(cudaError_t status) {
    int driver_version = 0;
    cudaDriverGetVersion(&driver_version);
    return driver_version == 0 ? "no NVIDIA driver is installed" : cudaGetErrorString(status);
}

}  // namespace

void check(cudaError_t status, const std::string& action) {
    if (status == cudaSuccess) return;
    const std::string message = "cannot " + action + ": " + cudaGetErrorString(status);
    switch (status) {
        case cudaErrorMemoryAllocation: throw BadInput{message};
        case cudaErrorNoKernelImageForDevice:
        case cudaErrorUnsupportedPtxVersion: throw Unavailable{message};
        default: throw std::runtime_error{message};
    }
}

std::optional<int> choose_device(Device wanted) {
    if (wanted == Device::cpu) {
        std::cout << "Running the host reference on the CPU, at a smaller size.\n";
        return std::nullopt;
    }
    constexpr int ordinal = 0;
    if (const cudaError_t status = cudaSetDevice(ordinal); status != cudaSuccess) {
        const std::string cause = "CUDA device (" + why_no_device(status) + ")";
        if (wanted == Device::cuda) throw Unavailable{"--device cuda found no " + cause};
        std::cout << "No " << cause
                  << ": running the host reference on the CPU, at a smaller size.\n";
        return std::nullopt;
    }
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, ordinal), "query the GPU");
    std::cout << "CUDA: " << static_cast<const char*>(properties.name) << '\n';
    return ordinal;
}

Stream::Stream() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a CUDA stream");
    stream_.reset(stream);
}

Stream Stream::high_priority() {
    int highest = 0;
    check(cudaDeviceGetStreamPriorityRange(nullptr, &highest), "query the streams' priorities");
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, highest),
          "create a CUDA stream");
    return Stream{stream};
}

void Stream::synchronize() const { check(cudaStreamSynchronize(get()), "finish the GPU's work"); }

}  // namespace demo
