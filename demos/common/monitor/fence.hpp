#pragma once

#include <glad/gl.h>

namespace demo::gl {

/// Calls `exit_with_lost_context` if the driver reports a reset of the current context.
void check_reset_status() noexcept;

/// A fence after the commands issued so far.
class Fence {
public:
    Fence() noexcept;
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;
    ~Fence();

    /// Waits for those commands, and calls `exit_with_lost_context` if the driver reports a
    /// failure. It has no time limit of its own: the `Watchdog` handles a fence that never signals.
    void wait() const noexcept;

private:
    GLsync sync_;
};

/// Use this instead of glFinish, which cannot report a lost context.
inline void finish() noexcept { Fence{}.wait(); }

}  // namespace demo::gl
