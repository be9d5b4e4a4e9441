#pragma once

// The jobs that pass frames from the caller's stream to the viewer's, through three slots. The
// caller writes the back slot and swaps it with the middle one, and the viewer swaps the middle one
// with the front slot, which it reads. Neither ever waits for the other.
//
// Whether to copy a frame is decided when the stream reaches it, not when it is queued. A program
// that never waits for its stream runs hundreds of steps ahead of the GPU, and the host cannot tell
// which of those will finish just before the window draws.

#include "viewer/jobs/array.hpp"
#include "viewer/jobs/thread.hpp"

#include <cstddef>

namespace glcu::viewer {

enum class Kind { image, volume, points };

/// What a slot holds. Points have their colours in `arrays[1]`.
struct FrameHeader {
    Word serial = 0;  ///< The number of the call, from 1.
    Kind kind = Kind::image;
    Array arrays[2];  ///< Their `data` is not set.
};

/// The state of the slots, in the memory of the processor.
struct Slots {
    static constexpr unsigned count = 3;
    static constexpr unsigned fresh = 4;  ///< Set in `middle` until the viewer takes that slot.

    unsigned back = 0;
    unsigned middle = 1;
    unsigned front = 2;
    bool copying = false;
    FrameHeader headers[count];
};

/// Host memory that both the host and the jobs use. The words hold serial numbers.
struct Signals {
    Word queued = 0;     ///< The last call whose jobs were queued.
    Word finished = 0;   ///< The last call whose jobs have run.
    Word published = 0;  ///< The last call that was copied.
    unsigned front = 0;  ///< `TakeFrame` sets these two.
    FrameHeader header;
};

/// When a frame is copied although the viewer has not taken the one before it.
enum class Overtake {
    never,
    if_last,  ///< If no later frame has been queued by then.
    always,
};

struct BeginCopy {
    Slots* slots;
    const Signals* signals;
    Word serial;
    Overtake overtake;
    bool is_first;

    [[nodiscard]] static unsigned items() { return 1; }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        if (thread.index != 0) return;
        if (is_first) *slots = Slots{};
        slots->copying = overtake == Overtake::always ||
                         (load_acquire(slots->middle) & Slots::fresh) == 0 ||
                         (overtake == Overtake::if_last && load_acquire(signals->queued) == serial);
    }
};

/// Copies one array into the back slot, and makes it planar.
struct CopyArray {
    const Slots* slots;
    Array from;  ///< Its layout is given by `strides`.
    Strides strides;
    unsigned element_bytes;
    bool is_block;  ///< Whether it is planar already, and aligned to 16 bytes.
    std::byte* to;  ///< The array's place in slot 0.
    std::size_t slot_bytes;

    [[nodiscard]] unsigned items() const { return from.pixels(); }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        if (!slots->copying) return;
        std::byte* const target = to + (slots->back * slot_bytes);
        if (is_block) {
            copy_block(thread, target);
        } else if (element_bytes == 1) {
            gather<std::uint8_t>(thread, target);
        } else if (element_bytes == 2) {
            gather<std::uint16_t>(thread, target);
        } else if (element_bytes == 4) {
            gather<std::uint32_t>(thread, target);
        } else {
            gather<std::uint64_t>(thread, target);
        }
    }

private:
    GLCU_HOST_DEVICE void copy_block(Thread thread, std::byte* target) const {
        const std::size_t bytes = std::size_t{from.element(0, from.channels)} * element_bytes;
        const std::size_t whole = bytes / sizeof(uint4);
        thread.for_each(static_cast<unsigned>(whole), [&](unsigned index) {
            reinterpret_cast<uint4*>(target)[index] = static_cast<const uint4*>(from.data)[index];
        });
        thread.for_each(static_cast<unsigned>(bytes % sizeof(uint4)), [&](unsigned index) {
            const std::size_t at = (whole * sizeof(uint4)) + index;
            target[at] = static_cast<const std::byte*>(from.data)[at];
        });
    }

    template <class Bits>
    GLCU_HOST_DEVICE void gather(Thread thread, std::byte* target) const {
        thread.for_each(from.pixels(), [&](unsigned pixel) {
            const int3 at = from.coordinate_of(pixel);
            const Bits* source = static_cast<const Bits*>(from.data) +
                                 ((at.x * strides.x) + (at.y * strides.y) + (at.z * strides.z));
            for (int channel = 0; channel < from.channels; ++channel) {
                reinterpret_cast<Bits*>(target)[from.element(pixel, channel)] =
                    source[channel * strides.channel];
            }
        });
    }
};

struct EndCopy {
    Slots* slots;
    Signals* signals;
    FrameHeader header;

    [[nodiscard]] static unsigned items() { return 1; }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        if (thread.index != 0) return;
        if (slots->copying) {
            slots->headers[slots->back] = header;
            slots->back = swap_word(slots->middle, slots->back | Slots::fresh) & ~Slots::fresh;
            store_release(signals->published, header.serial);
        }
        store_release(signals->finished, header.serial);
    }
};

/// Makes the newest frame the front one, and tells the host what it is. A frame must have been
/// published.
struct TakeFrame {
    Slots* slots;
    Signals* signals;

    [[nodiscard]] static unsigned items() { return 1; }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        if (thread.index != 0 || (load_acquire(slots->middle) & Slots::fresh) == 0) return;
        slots->front = swap_word(slots->middle, slots->front) & ~Slots::fresh;
        signals->front = slots->front;
        signals->header = slots->headers[slots->front];
    }
};

}  // namespace glcu::viewer
