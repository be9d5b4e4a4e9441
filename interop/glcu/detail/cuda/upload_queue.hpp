#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <utility>

#include "glcu/detail/cuda/owned.hpp"
#include "glcu/span.hpp"

namespace glcu::detail {

/// An Uploader without its type. Each half has staging memory on the host, a device copy, and two
/// events that say when those are free again.
class UploadQueue {
public:
    explicit UploadQueue(size_t capacity) : context_{CudaContext::current()}, capacity_{capacity} {
        const RelaxedCaptureScope relaxed;
        for (Half& half : halves_) {
            // The CPU only writes it and the GPU only reads it, so it need not be cached.
            void* host = nullptr;
            const cudaError_t status =
                detail::cleared(cudaHostAlloc(&host, capacity, cudaHostAllocWriteCombined));
            if (status != cudaSuccess)
                detail::fail_cuda(status, {"cudaHostAlloc of ", capacity, " bytes"});
            half.host = {context_, host, cudaFreeHost};
            half.device = make_device_memory(context_, capacity);
            half.copied = make_event(context_);
            half.consumed = make_event(context_);
        }
        copies_ = make_stream(context_);
    }

    [[nodiscard]] size_t size() const { return copies_ ? size_ : 0; }
    [[nodiscard]] size_t capacity() const { return copies_ ? capacity_ : 0; }

    void append(const void* bytes, size_t count) {
        const Half& half = open_half();
        const ContextScope scope{context_, "append to the Uploader"};
        if (size_ == 0) {
            const RelaxedCaptureScope relaxed;
            detail::check(cudaEventSynchronize(half.copied.get()), "cudaEventSynchronize");
        }
        std::memcpy(static_cast<std::byte*>(half.host.get()) + size_, bytes, count);
        size_ += count;
    }

    Span<std::byte> flush(cudaStream_t stream) {
        const Half& half = open_half();
        if (!context_.is_current()) context_.fail_not_current("flush the Uploader");
        if (detail::is_capturing(stream)) {
            fail(Reason::stream_capturing,
                 "cannot flush the Uploader: the stream is being captured; flush before the "
                 "capture begins");
        }
        context_.require_stream(stream, "flush the Uploader");
        // The kernels that read a batch were queued before the next flush, even if that flush is
        // empty.
        if (lent_) {
            detail::check(cudaEventRecord(halves_[1 - open_].consumed.get(), stream),
                          "cudaEventRecord");
            lent_ = false;
        }
        if (size_ == 0) return {};
        detail::check(cudaStreamWaitEvent(copies_.get(), half.consumed.get()),
                      "cudaStreamWaitEvent");
        detail::check(cudaMemcpyAsync(half.device.get(), half.host.get(), size_,
                                      cudaMemcpyHostToDevice, copies_.get()),
                      "cudaMemcpyAsync");
        detail::check(cudaEventRecord(half.copied.get(), copies_.get()), "cudaEventRecord");
        detail::check(cudaStreamWaitEvent(stream, half.copied.get()), "cudaStreamWaitEvent");
        open_ = 1 - open_;
        lent_ = true;
        return {static_cast<std::byte*>(half.device.get()), std::exchange(size_, 0)};
    }

private:
    struct Half {
        CudaOwned<void*> host;
        CudaOwned<void*> device;
        CudaOwned<cudaEvent_t> copied;
        CudaOwned<cudaEvent_t> consumed;
    };

    [[nodiscard]] const Half& open_half() const {
        if (!copies_)
            fail(Reason::moved_from,
                 "the Uploader was moved from; use the one that it was moved to");
        return halves_[open_];
    }

    CudaContext context_;
    size_t capacity_;
    size_t size_ = 0;
    size_t open_ = 0;
    bool lent_ = false;  ///< Whether work that reads the other half may yet be queued.
    std::array<Half, 2> halves_;
    CudaOwned<cudaStream_t> copies_;
};

}  // namespace glcu::detail
