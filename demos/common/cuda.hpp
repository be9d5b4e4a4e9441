#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace demo {

enum class Device;

/// Throws unless `status` is cudaSuccess. The exception is `BadInput` if memory ran out, and
/// `Unavailable` if the GPU cannot run this build. Its message starts with "cannot ACTION".
void check(cudaError_t status, const std::string& action);

/// Makes a CUDA device current and returns its ordinal, or returns nothing if the host reference
/// should run instead. Prints the choice. Throws `Unavailable` if `Device::cuda` is wanted and
/// there is no device.
std::optional<int> choose_device(Device wanted);

/// Owns a non-blocking stream on the current device.
class Stream {
public:
    Stream();

    /// Creates a stream with the highest priority.
    [[nodiscard]] static Stream high_priority();

    [[nodiscard]] cudaStream_t get() const noexcept { return stream_.get(); }

    /// Waits for the stream's work, and throws if any of it failed.
    void synchronize() const;

private:
    explicit Stream(cudaStream_t stream) noexcept : stream_{stream} {}

    struct Destroy {
        void operator()(cudaStream_t stream) const noexcept { cudaStreamDestroy(stream); }
    };
    std::unique_ptr<CUstream_st, Destroy> stream_;
};

/// An array in the memory of the current device.
template <class T>
class DeviceArray {
public:
    explicit DeviceArray(std::size_t count) : size_{count} {
        void* memory = nullptr;
        check(cudaMalloc(&memory, count * sizeof(T)),
              "allocate " + std::to_string(count * sizeof(T)) + " bytes on the GPU");
        data_.reset(static_cast<T*>(memory));
    }

    /// Copies `host` and waits for the copy, so that any stream may use the result.
    DeviceArray(const Stream& stream, std::span<const T> host) : DeviceArray{host.size()} {
        check(cudaMemcpyAsync(data(), host.data(), host.size_bytes(), cudaMemcpyHostToDevice,
                              stream.get()),
              "copy to the GPU");
        stream.synchronize();
    }

    [[nodiscard]] T* data() const noexcept { return data_.get(); }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

private:
    struct Free {
        void operator()(T* memory) const noexcept { cudaFree(memory); }
    };
    std::unique_ptr<T, Free> data_;
    std::size_t size_;
};

}  // namespace demo
