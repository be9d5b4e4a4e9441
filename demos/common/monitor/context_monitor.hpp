#pragma once

#include "common/gl.hpp"
#include "common/monitor/fence.hpp"
#include "common/monitor/watchdog.hpp"

#include <optional>

namespace demo {

/// Ends the process with exit code 3 if the current GL context is lost or dead.
///
/// A dead context does not always report an error. It may ignore commands, or never finish them.
/// So the monitor regularly submits a probe, a one-pixel draw and a dispatch that each write a
/// serial number, and checks the result. A `Watchdog` catches calls that never return.
///
///     ContextMonitor monitor{cuda_device};
///     while (running) {
///         draw();
///         monitor.end_frame();
///     }
///     monitor.verify();
class ContextMonitor {
public:
    /// Verifies the context. A very large `picture` lengthens the watchdog's timeout.
    /// Throws `BadInput` if GLCU_DEMO_TIMEOUT is not a number of seconds above 0.
    explicit ContextMonitor(std::optional<int> cuda_device, Size picture = {});
    ContextMonitor(const ContextMonitor&) = delete;
    ContextMonitor& operator=(const ContextMonitor&) = delete;

    /// Verifies the context once more. If a dead context caused the exception that is in flight,
    /// the user therefore sees the real cause and not a symptom.
    ~ContextMonitor();

    /// Checks the previous frame's probe and submits the next. The GPU stays one frame behind, so
    /// it does not go idle.
    void end_frame() noexcept;

    /// Waits for all commands so far, and checks that the context executed them.
    void verify() noexcept;

    /// Skips `verify` after a kernel has faulted. GL may then be waiting for that kernel, and
    /// CUDA's error is the one to report.
    void verify_unless_cuda_faulted() noexcept;

private:
    void submit_probe() noexcept;
    void check_probe() noexcept;

    std::optional<int> cuda_device_;
    Watchdog watchdog_;
    gl::Program draw_;
    gl::Program dispatch_;
    gl::Framebuffer framebuffer_ = gl::make_framebuffer();
    gl::VertexArray no_vertices_ = gl::make_vertex_array();
    gl::Buffer buffer_ = gl::make_buffer();
    const GLuint* results_ = nullptr;  ///< `buffer_`, mapped: the draw's word, then the dispatch's.
    GLuint serial_ = 0;
    std::optional<gl::Fence> pending_;
};

}  // namespace demo
