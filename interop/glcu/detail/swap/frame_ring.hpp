#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "glcu/detail/base/counts.hpp"
#include "glcu/detail/cuda/primary_context.hpp"
#include "glcu/detail/route/routing.hpp"
#include "glcu/detail/swap/frame_channel.hpp"

namespace glcu::detail {

/// A SwapChain without its types. Each slot is in turn free, being written by the producer, ready,
/// shown, retired until GL has finished with it, and free again. A ready slot is freed at once if a
/// newer one becomes ready. The mutex is never held across a call of either API.
class FrameRing : NonMovable {
public:
    struct Slot {
        explicit Slot(const ContextPair& contexts) : drawn{contexts.group()} {}

        std::vector<std::unique_ptr<FrameChannel>> channels;
        size_t count = 0;
        std::uint64_t serial = 0;
        GlFence drawn;  ///< Follows the last GL command that can read it.
    };

    FrameRing(std::vector<size_t> element_bytes, size_t capacity, int frames, Route route,
              std::optional<int> device)
        : element_bytes_{std::move(element_bytes)}, capacity_{capacity} {
        if (frames < 2)
            fail(Reason::invalid_argument, {"a SwapChain needs at least 2 frames, not ", frames});
        std::optional<PushedContext> producer;
        if (device) producer.emplace(primary_.emplace(*device).handle());
        contexts_ = ContextPair::current("make a SwapChain");
        require_extension(contexts_->gl(), extension::direct_state_access, "make a SwapChain");
        const RelaxedCaptureScope relaxed;
        const auto make_slots = [&](auto make_channel) {
            auto made = std::make_unique<Slots>();
            for (int frame = 0; frame < frames; ++frame) {
                Slot& slot = made->emplace_back(*contexts_);
                for (const size_t bytes : element_bytes_) {
                    slot.channels.push_back(make_channel(bytes_of(capacity, bytes, "a SwapChain")));
                }
            }
            return made;
        };
        slots_ = choose_route<Slots>(
            *contexts_, route,
            [&] {
                return make_slots([&](size_t bytes) {
                    return std::make_unique<ExportedChannel>(*contexts_, bytes);
                });
            },
            [&] {
                return make_slots([&](size_t bytes) {
                    return std::make_unique<StagedChannel>(*contexts_, bytes);
                });
            });
        for (Slot& slot : *slots_.backend) free_.push_back(&slot);
        retired_.reserve(free_.size());
    }

    ~FrameRing() {
        or_report([&] { contexts_->prepare_to_release("a SwapChain"); });
    }

    [[nodiscard]] size_t capacity() const { return capacity_; }
    [[nodiscard]] Route route() const { return slots_.route; }
    [[nodiscard]] int device() const { return contexts_->cuda().device(); }

    // The producer's side.

    Slot* acquire(cudaStream_t stream) {
        contexts_->cuda().require_alive("acquire a frame of the SwapChain");
        require_not_capturing(stream, "acquire");
        contexts_->cuda().require_stream(stream, "acquire a frame");
        const std::lock_guard lock{mutex_};
        if (free_.empty()) return nullptr;
        Slot* slot = free_.back();
        free_.pop_back();
        return slot;
    }

    void publish(Slot& slot, cudaStream_t stream, size_t count) {
        if (count > capacity_) {
            fail(Reason::out_of_capacity,
                 {"cannot publish ", count, " elements in a SwapChain of capacity ", capacity_});
        }
        contexts_->cuda().require_alive("publish a frame of the SwapChain");
        require_not_capturing(stream, "publish");
        const RelaxedCaptureScope relaxed;
        for (size_t i = 0; i < slot.channels.size() && count > 0; ++i)
            slot.channels[i]->send(stream, count * element_bytes_[i]);
        detail::check(cudaStreamSynchronize(stream), "cudaStreamSynchronize");
        const std::lock_guard lock{mutex_};
        slot.count = count;
        slot.serial = ++published_;
        if (ready_ != nullptr) free_.push_back(ready_);
        ready_ = &slot;
    }

    void abandon(Slot& slot, cudaStream_t stream) noexcept {
        if (!contexts_->cuda().is_destroyed()) {
            const RelaxedCaptureScope relaxed;
            detail::check_release(cudaStreamSynchronize(stream), "abandoning a frame");
        }
        release(slot);
    }

    // The GL thread's side.

    const Slot* latest() {
        const ShareGroup& group = contexts_->group();
        if (!group.is_current()) group.fail_not_current("take a SwapChain's latest frame");
        // Poll the old fences before setting the new one. Polling flushes, and submitting the new
        // fence by itself would make the draw that follows wait for a second time slice on the GPU.
        while (!retired_.empty() && retired_.front()->drawn.passed()) {
            release(*retired_.front());
            retired_.erase(retired_.begin());
        }
        if (Slot* newer = take_ready()) {
            if (shown_ != nullptr) {
                shown_->drawn.set();
                retired_.push_back(shown_);
            }
            shown_ = newer;
            for (size_t i = 0; i < newer->channels.size() && newer->count > 0; ++i) {
                newer->channels[i]->receive(newer->count * element_bytes_[i]);
            }
            if (route() == Route::direct) contexts_->gl().memory_barrier(gl::all_barrier_bits);
        }
        return shown_;
    }

private:
    using Slots = std::deque<Slot>;

    static void require_not_capturing(cudaStream_t stream, const char* action) {
        if (!detail::is_capturing(stream)) return;
        fail(Reason::stream_capturing,
             {"cannot ", action, " a frame: the stream is being captured"});
    }

    Slot* take_ready() {
        const std::lock_guard lock{mutex_};
        return std::exchange(ready_, nullptr);
    }

    void release(Slot& slot) noexcept {
        const std::lock_guard lock{mutex_};
        free_.push_back(&slot);  // It once held every slot, so this allocates nothing.
    }

    std::vector<size_t> element_bytes_;
    size_t capacity_;
    std::optional<PrimaryContext> primary_;
    std::shared_ptr<ContextPair> contexts_;
    Routed<Slots> slots_;

    std::mutex mutex_;
    std::vector<Slot*> free_;
    Slot* ready_ = nullptr;
    std::uint64_t published_ = 0;

    // Only the GL thread uses these.
    Slot* shown_ = nullptr;
    std::vector<Slot*> retired_;
};

}  // namespace glcu::detail
