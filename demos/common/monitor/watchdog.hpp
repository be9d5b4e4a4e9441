#pragma once

#include <chrono>
#include <string>
#include <thread>

namespace demo {

/// Prints `cause` and ends the process with exit code 3. It does not unwind the stack, because
/// destructors that release GL or interop objects could wait forever for the dead context.
[[noreturn]] void exit_with_lost_context(const std::string& cause) noexcept;

/// A thread that ends the process when the GL thread stops making progress. On a dead context any
/// GL or interop call can block forever, and most of them take no timeout.
class Watchdog {
public:
    using Seconds = std::chrono::duration<double>;

    /// Calls `exit_with_lost_context` after `timeout` without progress. With `software_renderer`,
    /// time counts only while every other thread of the process sleeps, so a slow frame never
    /// times out. That test is of no use on a GPU, whose driver spins while it waits.
    Watchdog(Seconds timeout, bool software_renderer);

    /// Restarts the timeout.
    static void report_progress() noexcept;

    /// Suspends the timeout for its lifetime. Use it on the GL thread around work that may take
    /// any length of time and cannot be waiting for GL.
    class Pause {
    public:
        Pause() noexcept;
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause();
    };

private:
    std::jthread thread_;
};

}  // namespace demo
