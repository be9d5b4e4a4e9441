#pragma once

#include "viewer/session/exit_hook.hpp"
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
/// frame on its way, and it ends when the process exits, before the drivers shut down. Any thread
/// may call the members.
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

    /// Throws the error that closed the window, if one did, but only once.
    void check();

    /// Whether the thread has been told to end, because the process is exiting.
    [[nodiscard]] bool is_stopping() const;

    /// Lets the user close the window while the thread waits for the GPU. Only the thread itself
    /// may call this.
    void attend_to_window();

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
    void stop();
    void stop_at_exit();

    Stage* stage_ = nullptr;  ///< These two belong to the thread.
    std::size_t drivers_started_ = 0;

    Bell bell_;
    std::atomic<bool> wants_ring_ = false;

    mutable std::mutex mutex_;
    mutable std::condition_variable closed_;  ///< It also tells that the thread has ended.
    std::vector<std::shared_ptr<Inbox>> inboxes_;
    std::deque<Request> requests_;
    ViewerStatus status_;
    std::exception_ptr failure_;
    bool open_ = false;
    bool stopping_ = false;
    bool ended_ = false;

    std::jthread thread_;
    std::optional<ExitHook> exit_hook_;
};

}  // namespace glcu::viewer
