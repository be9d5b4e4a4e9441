#include "common/monitor/fence.hpp"

#include "common/monitor/watchdog.hpp"

#include <chrono>
#include <thread>

namespace demo::gl {

void check_reset_status() noexcept {
    switch (glGetGraphicsResetStatus()) {
        case GL_NO_ERROR: return;
        case GL_GUILTY_CONTEXT_RESET:
            exit_with_lost_context("the driver reset the GPU because of this program's work");
        case GL_INNOCENT_CONTEXT_RESET:
            exit_with_lost_context("the driver reset the GPU because of another context's work");
        default: exit_with_lost_context("the driver reset the GPU");
    }
}

Fence::Fence() noexcept : sync_{glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)} { glFlush(); }

Fence::~Fence() { glDeleteSync(sync_); }

void Fence::wait() const noexcept {
    constexpr std::chrono::nanoseconds slice = std::chrono::milliseconds{20};
    for (;;) {
        const auto deadline = std::chrono::steady_clock::now() + slice;
        const GLenum status = glClientWaitSync(sync_, 0, slice.count());
        // After a reset every fence reads as signalled, so this comes first.
        check_reset_status();
        if (status == GL_ALREADY_SIGNALED || status == GL_CONDITION_SATISFIED) return;
        if (status != GL_TIMEOUT_EXPIRED) exit_with_lost_context("waiting for a fence failed");
        // A dead driver may time out at once. Spinning would look like work to the watchdog.
        std::this_thread::sleep_until(deadline);
    }
}

}  // namespace demo::gl
