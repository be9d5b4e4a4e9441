#pragma once

#include <array>
#include <mutex>

#include "glcu/detail/cuda/owned.hpp"

namespace glcu::detail {

/// Remembers how far each stream had come at its last unmap, so that a surface or texture object
/// can outlive the kernels that use it. Events serve because the stream itself may be gone by then,
/// and waiting for the whole device would wait for other people's work too.
class StreamEvents {
public:
    void mark(const CudaContext& context, cudaStream_t stream) {
        unsigned long long id = 0;
        detail::check(cudaStreamGetId(stream, &id), "cudaStreamGetId");
        const std::lock_guard lock{mutex_};
        detail::check(cudaEventRecord(event_for(context, id), stream), "cudaEventRecord");
    }

    /// Waits for every marked stream to reach its mark.
    void wait(const CudaContext& context) noexcept {
        const ContextScope scope{context};
        if (!scope) return;
        const RelaxedCaptureScope relaxed;
        for (const Mark& mark : marks_) {
            std::unique_lock lock{mutex_};
            cudaEvent_t event = mark.event.get();
            lock.unlock();  // Other threads' unmaps go on. An event lives as long as this does.
            if (event != nullptr) detail::cleared(cudaEventSynchronize(event));
        }
    }

private:
    struct Mark {
        unsigned long long stream = 0;
        CudaOwned<cudaEvent_t> event;
    };

    cudaEvent_t event_for(const CudaContext& context, unsigned long long stream) {
        for (const Mark& mark : marks_) {
            if (mark.event && mark.stream == stream) return mark.event.get();
        }
        Mark& oldest = marks_[taken_++ % marks_.size()];
        if (oldest.event) {
            detail::check(cudaEventSynchronize(oldest.event.get()), "cudaEventSynchronize");
        } else {
            oldest.event = make_event(context);
        }
        oldest.stream = stream;
        return oldest.event.get();
    }

    std::mutex mutex_;
    std::array<Mark, 32> marks_;
    size_t taken_ = 0;
};

}  // namespace glcu::detail
