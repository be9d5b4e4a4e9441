#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

#include "glcu/detail/swap/frame_ring.hpp"
#include "glcu/message.hpp"
#include "glcu/span.hpp"

namespace glcu {

/// The optional second argument of a SwapChain.
struct SwapChainOptions {
    Route route = Route::automatic;
    /// The device in whose primary context the producer runs, such as a Worker's. The default is
    /// the current context. If that is not on the GPU that runs GL, frames take the copy route.
    std::optional<int> producer_device{};
    /// With four, neither side waits: one is written, one is ready, one is shown, and GL may still
    /// be drawing the one before.
    int frames = 4;
};

/// Carries frames from a thread that runs CUDA to the thread that draws, so that neither waits for
/// the other.
///
///     glcu::SwapChain<float4> chain{count};
///
///     if (auto frame = chain.try_acquire(stream)) {            // on the producer's thread
///         step<<<grid, block, 0, stream>>>(frame->span<0>());
///         frame->publish(count);
///     }
///
///     if (const auto frame = chain.latest()) draw(frame->gl_name<0>(), frame->count);   // on GL's
///
/// A frame is one GL buffer of `capacity` elements for each of Ts. Make and destroy the
/// chain on the GL thread, and stop the producer first; destroying it may wait for the device. It
/// is move-only, and every member throws Reason::moved_from after a move.
template <class... Ts>
class SwapChain {
    static_assert(sizeof...(Ts) > 0 && (std::is_trivially_destructible_v<Ts> && ...),
                  "glcu: a SwapChain carries one or more types of plain data");
    using Slot = detail::FrameRing::Slot;

public:
    /// A frame that the producer is writing. Its contents start out undefined. If it is destroyed
    /// unpublished, it waits for its stream and returns to the ring.
    class Frame {
    public:
        Frame(Frame&& other) noexcept
            : ring_{std::move(other.ring_)}, slot_{other.slot_}, stream_{other.stream_} {}
        Frame& operator=(Frame other) noexcept {
            std::swap(ring_, other.ring_);
            std::swap(slot_, other.slot_);
            std::swap(stream_, other.stream_);
            return *this;
        }
        ~Frame() {
            if (ring_) ring_->abandon(*slot_, stream_);
        }

        /// Buffer I, in the producer's device memory, for work on the frame's stream. It never
        /// waits, and throws Error after publish().
        template <size_t I>
        [[nodiscard]] auto span() const& {
            using T = std::tuple_element_t<I, std::tuple<Ts...>>;
            const size_t capacity = ring().capacity();
            return Span<T>{static_cast<T*>(slot_->channels[I]->data()), capacity};
        }

        template <size_t I>
        void span() const&& = delete;

        /// Waits for the stream, then makes the first `count` elements the latest frame. Throws
        /// Error for a count above the capacity, after a kernel's fault or after cudaDeviceReset,
        /// and the frame stays unpublished.
        void publish(size_t count, SourceLocation where = SourceLocation::current()) {
            detail::located(where, [&] { ring().publish(*slot_, stream_, count); });
            ring_.reset();
        }

    private:
        friend class SwapChain;

        Frame(std::shared_ptr<detail::FrameRing> ring, Slot& slot, cudaStream_t stream)
            : ring_{std::move(ring)}, slot_{&slot}, stream_{stream} {}

        [[nodiscard]] detail::FrameRing& ring() const {
            if (!ring_)
                detail::fail(Reason::map_ended,
                             "this frame was published or moved from; acquire another");
            return *ring_;
        }

        std::shared_ptr<detail::FrameRing> ring_;
        Slot* slot_;
        cudaStream_t stream_;
    };

    /// A whole frame, which GL may read until the next call of latest().
    struct Latest {
        size_t count = 0;  ///< The elements that were published.
        /// 1 for the first frame published. Frames that were never shown leave gaps.
        std::uint64_t serial = 0;
        std::array<unsigned, sizeof...(Ts)> gl_names{};

        /// The GL buffer for the I-th type.
        template <size_t I>
        [[nodiscard]] unsigned gl_name() const {
            return std::get<I>(gl_names);
        }
    };

    /// The driver may wait for GL and the device. Throws Error for a capacity of 0, fewer than 2
    /// frames, a device that does not exist, without a GL context, out of memory, or where
    /// Route::direct cannot work. With a producer_device, it leaves the calling thread's CUDA
    /// context as it is.
    explicit SwapChain(size_t capacity, SwapChainOptions options = {},
                       SourceLocation where = SourceLocation::current())
        : ring_{detail::located(where, [&] {
              return std::make_unique<detail::FrameRing>(std::vector<size_t>{sizeof(Ts)...},
                                                         capacity, options.frames, options.route,
                                                         options.producer_device);
          })} {}

    SwapChain(SwapChain&&) noexcept = default;
    SwapChain& operator=(SwapChain&&) noexcept = default;

    /// The elements in each buffer of a frame. This and the next two queries never wait.
    [[nodiscard]] size_t capacity() const { return ring().capacity(); }

    /// The route that was taken: direct or copy, never automatic.
    [[nodiscard]] Route route() const { return ring().route(); }

    /// The producer's device.
    [[nodiscard]] int device() const { return ring().device(); }

    /// For the producer, on any thread: a frame to write on `stream`, or nothing while GL holds
    /// them all. It makes no GL call and never waits. Throws Error for a foreign or capturing
    /// stream, and after cudaDeviceReset.
    [[nodiscard]] std::optional<Frame> try_acquire(
        cudaStream_t stream, SourceLocation where = SourceLocation::current()) {
        Slot* slot = detail::located(where, [&] { return ring().acquire(stream); });
        if (slot == nullptr) return {};
        return Frame{ring_, *slot, stream};
    }

    /// For the GL thread, before each draw and in the context that draws: the newest whole frame,
    /// if one was ever published. It makes no CUDA call and never waits. Throws Error outside the
    /// share group.
    [[nodiscard]] std::optional<Latest> latest(SourceLocation where = SourceLocation::current()) {
        const Slot* slot = detail::located(where, [&] { return ring().latest(); });
        if (slot == nullptr) return {};
        Latest frame{slot->count, slot->serial};
        for (size_t i = 0; i < sizeof...(Ts); ++i) frame.gl_names[i] = slot->channels[i]->gl_name();
        return frame;
    }

private:
    [[nodiscard]] detail::FrameRing& ring() const {
        if (!ring_)
            detail::fail(Reason::moved_from,
                         "the SwapChain was moved from; use the one that it was moved to");
        return *ring_;
    }

    std::shared_ptr<detail::FrameRing> ring_;
};

}  // namespace glcu
