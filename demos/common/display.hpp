#pragma once

#include "common/camera.hpp"
#include "common/canvas.hpp"
#include "common/egl_context.hpp"
#include "common/monitor/context_monitor.hpp"
#include "common/options.hpp"
#include "common/window.hpp"

#include <functional>
#include <optional>
#include <string>

namespace demo {

/// What a demo needs to draw one frame. The canvas is bound.
struct Frame {
    const Canvas& canvas;
    const Camera& camera;
    /// Since the first frame: by the clock in a window, and 1/60 a frame when headless.
    double seconds;
};

/// Throws `BadInput` for the common mistakes in an output's path, before a long run rather than
/// after.
void check_output(const std::filesystem::path& path);

/// The GL context and the frame loop, in a window or headless. Make it before any GL object.
class Display {
public:
    /// Opens a window unless the options or the machine rule it out. A headless context is made on
    /// `cuda_device` where possible. Throws `Unavailable` without OpenGL 4.5.
    Display(const std::string& name, Options options, std::optional<int> cuda_device);

    /// Calls `draw` for each frame, then writes the last one if the options ask for it. Without
    /// --frames, a headless run draws `headless_frames`.
    void run(const std::function<void(const Frame&)>& draw, int headless_frames = 1);

    [[nodiscard]] Camera& camera() { return camera_; }

    /// Null when headless.
    [[nodiscard]] Window* window() { return window_ ? &*window_ : nullptr; }

private:
    /// Makes the window or the headless context, and gives the size of the picture.
    Size open(const std::string& name, std::optional<int> cuda_device);

    Options options_;
    Camera camera_;
    std::optional<Window> window_;
    std::optional<EglContext> headless_;
    std::optional<ContextMonitor> monitor_;
    Canvas canvas_;
};

}  // namespace demo
