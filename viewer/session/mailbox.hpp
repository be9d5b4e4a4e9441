#pragma once

#include "viewer/processor/processor.hpp"
#include "viewer/session/source.hpp"

#include <atomic>

namespace glcu::viewer {

/// Three slots for frames of up to some size; see frame_jobs.hpp. One thread at a time posts, and
/// the viewer's thread takes.
class Mailbox {
public:
    /// The size of a slot that holds these arrays.
    [[nodiscard]] static std::size_t bytes_for(const Source& source);

    Mailbox(Processor& processor, std::size_t slot_bytes);
    Mailbox(const Mailbox&) = delete;
    Mailbox& operator=(const Mailbox&) = delete;

    /// Waits for the queued copies.
    ~Mailbox();

    /// Queues the copy of a frame. Serial numbers must rise.
    void post(cudaStream_t stream, const Source& source, Word serial, Overtake overtake);

    /// Returns the newest frame, which stays as it is until the next call. One must have been
    /// published.
    [[nodiscard]] FrameHeader take();

    /// The serial number of the last frame that has been copied, or 0.
    [[nodiscard]] Word published() const { return load_acquire(signals().published); }

    /// How many of the caller's calls the stream has yet to reach.
    [[nodiscard]] Word backlog() const;

    /// Waits for the calls so far, but not for those that another thread makes meanwhile.
    void wait() const;

    [[nodiscard]] Processor& processor() const { return *processor_; }
    [[nodiscard]] std::size_t slot_bytes() const { return slot_bytes_; }

private:
    [[nodiscard]] Signals& signals() const {
        return *static_cast<Signals*>(signals_.on_host.get());
    }
    [[nodiscard]] Signals* signals_for_jobs() const {
        return static_cast<Signals*>(signals_.for_jobs);
    }
    [[nodiscard]] Slots* slots() const { return static_cast<Slots*>(memory_.get()); }
    [[nodiscard]] std::byte* slot(unsigned index) const;

    Processor* processor_;
    std::size_t slot_bytes_;
    Memory memory_;  ///< `Slots`, and then the slots.
    MappedMemory signals_;
    std::unique_ptr<CopyOrder> order_;
    std::atomic<Word> taken_ = 0;
};

}  // namespace glcu::viewer
