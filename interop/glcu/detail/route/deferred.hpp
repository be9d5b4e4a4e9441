#pragma once

// What an owner could not release because the right GL context was not current when it was
// destroyed, as happens in garbage collectors and task loops. A later glcu call releases it.

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "glcu/detail/cuda/owned.hpp"
#include "glcu/detail/gl/share_group.hpp"

namespace glcu::detail {

/// A registration that is no longer needed.
struct SpentRegistration {
    CudaContext context;
    cudaGraphicsResource_t handle;
    bool mapped;  ///< A guard that could not unmap leaves it so.

    /// Some GL context must be current. The driver accepts any, even if the one that registered has
    /// been destroyed, but without one it fails and can never be asked again. Returns false if the
    /// CUDA context is a user's own that is not current.
    [[nodiscard]] bool release() noexcept {
        const ContextScope scope{context};
        if (!scope) return context.state() != CudaContext::State::unknown;
        const RelaxedCaptureScope relaxed;
        // Any failure here shows again in the call below. The user's streams may be in use or in
        // capture.
        cudaStream_t stream = nullptr;
        if (mapped && detail::cleared(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking)) ==
                          cudaSuccess) {
            detail::cleared(cudaGraphicsUnmapResources(1, &handle, stream));
            detail::cleared(cudaStreamDestroy(stream));
        }
        detail::check_release(cudaGraphicsUnregisterResource(handle),
                              "cudaGraphicsUnregisterResource");
        return true;
    }
};

class DeferredReleases : NonMovable {
public:
    void add(const SpentRegistration& registration) {
        const std::lock_guard lock{mutex_};
        registrations_.push_back(registration);
        has_registrations_ = true;
    }

    /// Takes a share group that has lost its last owner while it was not current. Nothing tells
    /// whether such a group still exists, so only the most recent ones are remembered. The objects
    /// of the others are freed with their last context.
    void add(std::unique_ptr<ShareGroup> group) {
        const std::lock_guard lock{mutex_};
        groups_.push_back(std::move(group));
        if (groups_.size() > most_groups) groups_.erase(groups_.begin());
    }

    /// Some GL context must be current. Every map calls this, so it is quick when there is nothing
    /// to do.
    void release_registrations() noexcept {
        if (!has_registrations_.load(std::memory_order_relaxed)) return;
        std::unique_lock lock{mutex_};
        std::vector<SpentRegistration> waiting = std::exchange(registrations_, {});
        has_registrations_ = false;
        lock.unlock();
        for (SpentRegistration& registration : waiting) {
            if (!registration.release()) or_report([&] { add(registration); });
        }
    }

    /// Destroys the remembered groups that are current, which deletes their objects.
    void release_current_groups() noexcept {
        const std::lock_guard lock{mutex_};
        for (auto group = groups_.begin(); group != groups_.end();) {
            group = (*group)->is_current() ? groups_.erase(group) : group + 1;
        }
    }

private:
    static constexpr size_t most_groups = 256;

    std::mutex mutex_;
    std::atomic<bool> has_registrations_{false};
    std::vector<SpentRegistration> registrations_;
    std::vector<std::unique_ptr<ShareGroup>> groups_;
};

}  // namespace glcu::detail
