#pragma once

#include <functional>

namespace glcu::viewer {

/// Calls a function if the process exits while this object lives, perhaps more than once. A child
/// of fork() does not call its parent's functions.
class ExitHook {
public:
    explicit ExitHook(std::function<void()> function);
    ExitHook(const ExitHook&) = delete;
    ExitHook& operator=(const ExitHook&) = delete;
    ~ExitHook();

    /// Makes all hooks run before the shutdown of whatever has started so far. Libraries shut down
    /// in the reverse order of their start, so call this whenever a driver may have started.
    static void move_to_front();

private:
    std::function<void()> function_;
};

}  // namespace glcu::viewer
