#pragma once

#include "common/display/camera.hpp"
#include "common/display/canvas.hpp"
#include "common/display/window.hpp"
#include "common/egl_context.hpp"
#include "common/monitor/context_monitor.hpp"
#include "common/options.hpp"

#include <functional>
#include <optional>
#include <string>

namespace demo {

/// What a demo needs to draw one frame. The canvas is bound.
struct Frame {
    const Canvas& canvas;
    const Camera& camera;
    /// The time since the first frame. A window uses the clock, and a headless run adds 1/60 s for
    /// each frame.
    double seconds;
};

/// Owns the GL context and runs the frame loop, in a window or headless. Create it before any GL
/// object. If the context is lost or dies, the process ends with exit code 3 (see
/// `ContextMonitor`).
class Display {
public:
    /// Opens a window, or a headless context if the options ask for one or no window can be opened.
    /// A headless context is created on `cuda_device` if possible. Throws `Unavailable` if there is
    /// no OpenGL 4.5.
    Display(const std::string& name, Options options, std::optional<int> cuda_device);

    /// Calls `draw` for each frame, then writes the last one if the options ask for it. Without
    /// --frames, a headless run draws `headless_frames`.
    void run(const std::function<void(const Frame&)>& draw, int headless_frames = 1);

    /// Whether a frame may repeat the picture before it. With --frames, or without a window, the
    /// run is timed, so every frame is drawn in full.
    [[nodiscard]] bool may_rest() const { return window_ && !options_.frames; }

    /// Call this from `draw` if only input can change the picture. The next frame then waits for
    /// some.
    void rest() { is_still_ = may_rest(); }

    [[nodiscard]] Camera& camera() { return camera_; }

    /// Null when headless.
    [[nodiscard]] Window* window() { return window_ ? &*window_ : nullptr; }

private:
    /// Creates the window or the headless context, and returns the size of the picture.
    Size open(const std::string& name, std::optional<int> cuda_device);

    Options options_;
    Camera camera_;
    bool is_still_ = false;
    std::optional<Window> window_;
    std::optional<EglContext> headless_;
    std::optional<ContextMonitor> monitor_;
    Canvas canvas_;
};

}  // namespace demo
