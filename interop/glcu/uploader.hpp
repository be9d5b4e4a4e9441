#pragma once

#include <array>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

#include "glcu/detail/base/counts.hpp"
#include "glcu/detail/cuda/owned.hpp"
#include "glcu/span.hpp"

namespace glcu {

namespace detail {

/// An Uploader, in bytes. Each half is host staging, its device twin, and two events that say when
/// they are free again.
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
        cudaStream_t stream = nullptr;
        detail::check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking),
                      "cudaStreamCreateWithFlags");
        copies_ = {context_, stream, [](cudaStream_t own) {
                       detail::cleared(cudaStreamSynchronize(own));
                       return cudaStreamDestroy(own);
                   }};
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
        // Only the first flush after a batch, empty or not, is sure to follow the batch's readers.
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

}  // namespace detail

/// Brings batches of host items to the device while kernels run. It has two halves, so one batch
/// can be appended and sent while kernels read the one before. It is move-only, belongs to the CUDA
/// context that was current when it was made, and serves one thread at a time. Its destructor waits
/// for the device.
template <class T>
class Uploader {
    static_assert(std::is_trivially_copyable_v<T>, "glcu: an Uploader copies its items as bytes");

public:
    /// `capacity` is the most items in one batch. Throws Error for 0, or out of memory. The driver
    /// may wait for the device.
    explicit Uploader(size_t capacity, SourceLocation where = SourceLocation::current())
        : queue_{detail::located(where, [&] {
              return detail::UploadQueue{detail::bytes_of(capacity, sizeof(T), "an Uploader")};
          })} {}

    /// The items appended since the last flush. It neither throws nor waits.
    [[nodiscard]] size_t size() const { return queue_.size() / sizeof(T); }

    /// The most items in one batch, or 0 after a move. It neither throws nor waits.
    [[nodiscard]] size_t capacity() const { return queue_.capacity() / sizeof(T); }

    /// Copies the items into the batch. It waits only if the batch before the last is still being
    /// sent. If they do not all fit, it throws Reason::out_of_capacity, takes none and keeps the
    /// others. It also throws if its CUDA context is gone, or is your own and not current.
    void append(std::span<const T> items, SourceLocation where = SourceLocation::current()) {
        if (items.empty()) return;
        detail::located(where, [&] {
            if (capacity() > 0 && items.size() > capacity() - size()) {
                detail::fail(Reason::out_of_capacity,
                             {"cannot append ", items.size(), " items to the ", size(),
                              " in an Uploader of capacity ", capacity(),
                              "; flush first, or make a larger one"});
            }
            queue_.append(items.data(), items.size_bytes());
        });
    }

    /// Sends the batch on a stream of its own, makes `stream` wait for it, and gives it in device
    /// memory. The host does not wait. The span is for work that is queued before the next flush,
    /// on that flush's stream or ahead of it. Throws Error, keeping the batch, for a foreign or
    /// capturing stream.
    [[nodiscard]] Span<T> flush(cudaStream_t stream,
                                SourceLocation where = SourceLocation::current()) {
        const Span<std::byte> batch = detail::located(where, [&] { return queue_.flush(stream); });
        return {reinterpret_cast<T*>(batch.data()), batch.size() / sizeof(T)};
    }

private:
    detail::UploadQueue queue_;
};

}  // namespace glcu
