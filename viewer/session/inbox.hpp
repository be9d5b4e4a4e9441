#pragma once

#include "viewer/session/mailbox.hpp"

#include <chrono>
#include <deque>
#include <mutex>
#include <string>
#include <vector>

namespace glcu::viewer {

using Clock = std::chrono::steady_clock;

/// A frame in the viewer's hands.
struct Delivery {
    std::shared_ptr<Mailbox> mailbox;  ///< It holds the arrays.
    FrameHeader header;
    ShowOptions options;  ///< Those of the call that gave this frame.
};

/// The frames of one name on their way from the caller to the viewer's thread. It decides which of
/// them may be skipped, and replaces a mailbox that they have outgrown.
class Inbox {
public:
    /// Frames that follow each other within `interval` may be skipped.
    Inbox(std::string name, Clock::duration interval)
        : name_{std::move(name)}, interval_{interval} {}

    /// One thread at a time may call this.
    void post(Processor& processor, cudaStream_t stream, const Source& source,
              const ShowOptions& options);

    /// Returns the newest frame, if one has arrived since the last call. That ends the life of the
    /// previous one. It is for the viewer's thread.
    [[nodiscard]] std::optional<Delivery> collect();

    /// Waits for the queued copies.
    void wait() const;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] Word calls() const;

    /// The number of calls, if they have stopped for now and no frame is still to come. Else 0.
    [[nodiscard]] Word calls_if_settled() const;

    /// The processor of the last frame, or null.
    [[nodiscard]] Processor* processor() const;

private:
    /// The options of the calls from `serial` until the next change.
    struct Change {
        Word serial;
        ShowOptions options;
    };

    // These three need the lock.
    [[nodiscard]] bool record(const ShowOptions& options);
    void forget_before(Word serial);
    [[nodiscard]] std::shared_ptr<Mailbox> newest() const;

    [[nodiscard]] Overtake overtaking(std::size_t bytes, bool force, const Mailbox& mailbox);

    const std::string name_;
    const Clock::duration interval_;
    int burst_ = 0;  ///< The calls in a row that came within `interval_` of the one before.
    Clock::time_point last_copied_;  ///< The last call whose frame could not be skipped.

    mutable std::mutex mutex_;  ///< Guards the rest. It is never held during a CUDA call.
    /// At most one for each processor. The last one got the last call.
    std::vector<std::shared_ptr<Mailbox>> mailboxes_;
    std::deque<Change> changes_;
    Word oldest_wanted_ = 1;  ///< Earlier frames have been delivered or overtaken.
    bool taking_ = false;     ///< Whether `collect` has yet to learn which frame it gets.
    Word calls_ = 0;
    Clock::time_point last_call_;
};

}  // namespace glcu::viewer
