#pragma once

#include "viewer/session/stage.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <future>
#include <thread>

namespace glcu::viewer {

/// The viewer's thread, which owns the `Stage`. It sleeps unless there is input, a request, or a
/// frame on its way. Any thread may call the members.
class StageThread {
public:
    /// Waits for the stage, and throws what its constructor throws.
    StageThread(const std::string& title, const ViewerOptions& options);
    StageThread(const StageThread&) = delete;
    StageThread& operator=(const StageThread&) = delete;
    ~StageThread();

    /// Runs `work` on the thread, waits for it, and throws what it throws.
    void run(const std::function<void(Stage&)>& work);

    /// Replaces the list of inboxes that the stage shows.
    void set_inboxes(std::vector<std::shared_ptr<Inbox>> inboxes);
    [[nodiscard]] std::vector<std::shared_ptr<Inbox>> inboxes() const;

    /// Call this after posting a frame. It makes a system call only if the thread is idle.
    void announce_frame();

    /// Throws the error that closed the window, if one did.
    void check() const;

    [[nodiscard]] ViewerStatus status() const;

    /// Returns whether the window is closed.
    [[nodiscard]] bool wait_until_closed(Clock::duration limit) const;

private:
    using Request = std::packaged_task<void(Stage&)>;

    /// An eventfd, which ends the thread's sleep.
    class Bell {
    public:
        Bell();
        Bell(const Bell&) = delete;
        Bell& operator=(const Bell&) = delete;
        ~Bell();

        void ring() const;

        /// Sleeps until the bell rings, `descriptor` is readable or the deadline passes.
        void wait(int descriptor, std::optional<Clock::time_point> deadline) const;

    private:
        int descriptor_;
    };

    void serve(Stage& stage);
    void publish(Stage& stage);

    Bell bell_;
    std::atomic<bool> wants_ring_ = false;

    mutable std::mutex mutex_;
    mutable std::condition_variable closed_;
    std::vector<std::shared_ptr<Inbox>> inboxes_;
    std::deque<Request> requests_;
    ViewerStatus status_;
    std::exception_ptr failure_;
    bool open_ = false;
    bool stopping_ = false;

    std::jthread thread_;
};

}  // namespace glcu::viewer
