#include "viewer/session/stage_thread.hpp"

#include <poll.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace glcu::viewer {
namespace {

/// Leaves signals such as Ctrl-C to the program's own threads.
void become_background_thread() {
    sigset_t blocked;
    sigfillset(&blocked);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS})
        sigdelset(&blocked, fault);
    pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
    pthread_setname_np(pthread_self(), "glcu viewer");
}

}  // namespace

StageThread::Bell::Bell() : descriptor_{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)} {
    if (descriptor_ < 0) throw std::system_error{errno, std::generic_category(), "eventfd"};
}

StageThread::Bell::~Bell() { ::close(descriptor_); }

void StageThread::Bell::ring() const { eventfd_write(descriptor_, 1); }

void StageThread::Bell::wait(int descriptor, std::optional<Clock::time_point> deadline) const {
    std::array<pollfd, 2> watched{{{descriptor_, POLLIN, 0}, {descriptor, POLLIN, 0}}};
    int milliseconds = -1;
    if (deadline) {
        const Clock::duration left = std::max(*deadline - Clock::now(), Clock::duration{});
        milliseconds = static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(left).count());
    }
    poll(watched.data(), watched.size(), milliseconds);
    eventfd_t rings = 0;
    eventfd_read(descriptor_, &rings);
}

StageThread::StageThread(const std::string& title, const ViewerOptions& options) {
    std::promise<void> started;
    std::future<void> outcome = started.get_future();
    thread_ = std::jthread{[this, title, options, started = std::move(started)]() mutable {
        become_background_thread();
        std::optional<Stage> stage;
        try {
            stage.emplace(title, options);
        } catch (...) {
            started.set_exception(std::current_exception());
            return;
        }
        stage_ = &*stage;
        publish(*stage);
        started.set_value();
        serve(*stage);
        stage.reset();
        const std::lock_guard lock{mutex_};
        ended_ = true;
        closed_.notify_all();
    }};
    outcome.get();
    exit_hook_.emplace([this] { stop_at_exit(); });
}

StageThread::~StageThread() { stop(); }

void StageThread::stop() {
    {
        const std::lock_guard lock{mutex_};
        stopping_ = true;
    }
    bell_.ring();
}

/// The wait has a limit, because the thread may be stuck behind a kernel that never ends. Xlib
/// calls exit() on the thread itself when the connection breaks.
void StageThread::stop_at_exit() {
    if (is_stopping() || thread_.get_id() == std::this_thread::get_id()) return;
    stop();
    std::unique_lock lock{mutex_};
    if (closed_.wait_for(lock, std::chrono::seconds{5}, [this] { return ended_; })) thread_.join();
}

bool StageThread::is_stopping() const {
    const std::lock_guard lock{mutex_};
    return stopping_;
}

void StageThread::attend_to_window() {
    if (is_stopping()) stage_->close();
    stage_->read_input();
    publish(*stage_);
}

void StageThread::publish(Stage& stage) {
    const std::size_t started = stage.drivers_started();
    if (std::exchange(drivers_started_, started) != started) ExitHook::move_to_front();
    const std::lock_guard lock{mutex_};
    status_ = stage.workspace().status();
    if (std::exchange(open_, stage.is_open()) && !open_) closed_.notify_all();
}

void StageThread::serve(Stage& stage) {
    for (;;) {
        std::unique_lock lock{mutex_};
        if (stopping_ && requests_.empty()) break;
        std::deque<Request> requests = std::exchange(requests_, {});
        std::vector<std::shared_ptr<Inbox>> inboxes = inboxes_;
        lock.unlock();
        try {
            stage.workspace().set_inboxes(std::exchange(inboxes, {}));
            for (Request& request : requests) request(stage);
            stage.update();
        } catch (...) {
            lock.lock();
            if (!failure_) failure_ = std::current_exception();
            lock.unlock();
            stage.close();
        }
        publish(stage);

        // The flag is set before the last look, so that a frame posted in between rings the bell.
        wants_ring_ = stage.is_live();
        const std::optional<Clock::time_point> deadline = stage.deadline();
        if (deadline) wants_ring_ = false;
        if (!is_stopping()) bell_.wait(stage.descriptor(), deadline);
    }
    stage.close();
    publish(stage);
}

void StageThread::run(const std::function<void(Stage&)>& work) {
    Request request{[&](Stage& stage) {
        work(stage);
        publish(stage);
    }};
    std::future<void> outcome = request.get_future();
    {
        const std::lock_guard lock{mutex_};
        if (stopping_) {
            detail::fail(Reason::gl_context_lost,
                         "the viewer has stopped, because the program is exiting");
        }
        requests_.push_back(std::move(request));
    }
    bell_.ring();
    outcome.get();
}

void StageThread::set_inboxes(std::vector<std::shared_ptr<Inbox>> inboxes) {
    {
        const std::lock_guard lock{mutex_};
        std::swap(inboxes_, inboxes);
    }
    bell_.ring();
}

std::vector<std::shared_ptr<Inbox>> StageThread::inboxes() const {
    const std::lock_guard lock{mutex_};
    return inboxes_;
}

void StageThread::announce_frame() {
    if (wants_ring_.exchange(false)) bell_.ring();
}

void StageThread::check() {
    const std::lock_guard lock{mutex_};
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

ViewerStatus StageThread::status() const {
    const std::lock_guard lock{mutex_};
    return status_;
}

bool StageThread::wait_until_closed(Clock::duration limit) const {
    std::unique_lock lock{mutex_};
    if (limit <= Clock::duration{}) return !open_;
    return closed_.wait_for(lock, limit, [this] { return !open_; });
}

}  // namespace glcu::viewer
