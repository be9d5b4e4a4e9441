#pragma once

// Notices the two situations in which the drivers must not be called: at exit, and after fork().

#include <atomic>

#include "glcu/detail/base/config.hpp"
#include "glcu/detail/base/platform.hpp"

namespace glcu::detail {

enum class ProcessState { running, exiting, forked_child };

GLCU_LOCAL inline std::atomic<ProcessState>& process_state() noexcept {
    static std::atomic<ProcessState> state{ProcessState::running};
    return state;
}

/// Whether the drivers may have shut down, or belong to the parent process. At exit NVIDIA's GL
/// still reports a current context but crashes in any call, so a late destructor must not call
/// either API.
inline bool drivers_are_gone() noexcept {
    return process_state().load(std::memory_order_relaxed) != ProcessState::running;
}

inline bool is_forked_child() noexcept {
    return process_state().load(std::memory_order_relaxed) == ProcessState::forked_child;
}

/// Call this once both drivers have started. Statics are destroyed in reverse order, so this one is
/// destroyed after every static owner that was made later, and before the drivers shut down.
GLCU_LOCAL inline void watch_for_shutdown() noexcept {
    struct Watch {
        ~Watch() {
            if (!is_forked_child()) process_state() = ProcessState::exiting;
        }
    };
    static const Watch watch;
}

/// Call this once CUDA has started.
GLCU_LOCAL inline void watch_for_fork() noexcept {
    static std::atomic<bool> watching{false};
    if (watching.exchange(true)) return;
    call_in_forked_child([] { process_state() = ProcessState::forked_child; });
}

}  // namespace glcu::detail
