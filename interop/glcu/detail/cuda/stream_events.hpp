#pragma once

#include <array>
#include <mutex>

#include "glcu/detail/cuda/owned.hpp"

namespace glcu::detail {

/// One event for each stream, recorded at its last unmap. glcu waits for these before it destroys a
/// surface or texture object that a kernel may still use. It cannot wait for the stream, which may
/// have been destroyed, and waiting for the whole device would also wait for unrelated work.
class StreamEvents {
public:
    void record(const CudaContext& context, cudaStream_t stream) {
        unsigned long long id = 0;
        detail::check(cudaStreamGetId(stream, &id), "cudaStreamGetId");
        const std::lock_guard lock{mutex_};
        detail::check(cudaEventRecord(event_for(context, id), stream), "cudaEventRecord");
    }

    /// Waits for all the recorded events.
    void wait(const CudaContext& context) noexcept {
        const ContextScope scope{context};
        if (!scope) return;
        const RelaxedCaptureScope relaxed;
        for (const Entry& entry : entries_) {
            std::unique_lock lock{mutex_};
            cudaEvent_t event = entry.event.get();
            lock.unlock();  // Lets other threads unmap. No event is destroyed before this object.
            if (event != nullptr) detail::cleared(cudaEventSynchronize(event));
        }
    }

private:
    struct Entry {
        unsigned long long stream = 0;
        CudaOwned<cudaEvent_t> event;
    };

    cudaEvent_t event_for(const CudaContext& context, unsigned long long stream) {
        for (const Entry& entry : entries_) {
            if (entry.event && entry.stream == stream) return entry.event.get();
        }
        Entry& oldest = entries_[taken_++ % entries_.size()];
        if (oldest.event) {
            detail::check(cudaEventSynchronize(oldest.event.get()), "cudaEventSynchronize");
        } else {
            oldest.event = make_event(context);
        }
        oldest.stream = stream;
        return oldest.event.get();
    }

    std::mutex mutex_;
    std::array<Entry, 32> entries_;
    size_t taken_ = 0;
};

}  // namespace glcu::detail
