#pragma once

#include <utility>

#include "glcu/detail/cuda/context.hpp"

namespace glcu::detail {

/// Owns a CUDA handle, and frees it in its own context, from any thread. If that context has been
/// destroyed, there is nothing left to free.
template <class Handle>
class CudaOwned {
public:
    using Free = cudaError_t (*)(Handle);

    CudaOwned() = default;
    CudaOwned(const CudaContext& context, Handle handle, Free free) noexcept
        : context_{context}, handle_{handle}, free_{free} {}

    CudaOwned(CudaOwned&& other) noexcept { swap(other); }
    CudaOwned& operator=(CudaOwned other) noexcept {
        swap(other);
        return *this;
    }

    ~CudaOwned() {
        if (free_ == nullptr) return;
        if (const ContextScope scope{context_}) {
            const RelaxedCaptureScope relaxed;
            detail::check_release(free_(handle_), "releasing a CUDA object");
        }
    }

    [[nodiscard]] Handle get() const noexcept { return handle_; }
    explicit operator bool() const noexcept { return free_ != nullptr; }

private:
    void swap(CudaOwned& other) noexcept {
        std::swap(context_, other.context_);
        std::swap(handle_, other.handle_);
        std::swap(free_, other.free_);
    }

    CudaContext context_;
    Handle handle_{};
    Free free_ = nullptr;
};

// These need `context` to be current.

/// A stream for glcu's own work. It is non-blocking, so it neither waits for the user's streams nor
/// disturbs a capture on one of them. Destroying it waits for its work.
inline CudaOwned<cudaStream_t> make_stream(const CudaContext& context) {
    cudaStream_t stream = nullptr;
    detail::check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking),
                  "cudaStreamCreateWithFlags");
    return {context, stream, [](cudaStream_t own) {
                detail::cleared(cudaStreamSynchronize(own));
                return cudaStreamDestroy(own);
            }};
}

inline CudaOwned<void*> make_device_memory(const CudaContext& context, size_t bytes) {
    void* memory = nullptr;
    const cudaError_t status = detail::cleared(cudaMalloc(&memory, bytes));
    if (status != cudaSuccess) detail::fail_cuda(status, {"cudaMalloc of ", bytes, " bytes"});
    return {context, memory, cudaFree};
}

inline CudaOwned<cudaEvent_t> make_event(const CudaContext& context) {
    cudaEvent_t event = nullptr;
    detail::check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming),
                  "cudaEventCreateWithFlags");
    return {context, event, cudaEventDestroy};
}

}  // namespace glcu::detail
