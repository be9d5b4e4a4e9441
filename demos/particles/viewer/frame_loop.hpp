#pragma once

#include "common/display/display.hpp"
#include "particles/render/splat_writer.hpp"
#include "particles/viewer/controls.hpp"

#include <functional>
#include <memory>

namespace demo::particles {

struct FrameLoop {
    Setup setup;
    Controls controls;
    /// Called when splats are first needed.
    std::function<std::unique_ptr<SplatWriter>()> make_splat_writer;
    /// Limits a headless run to 60 frames per second, as a display would.
    bool paced = false;
};

/// Runs the frame loop, with the panel if there is a window, and prints the timings.
void run_frame_loop(FrameLoop loop, Display& display, Engine& engine);

}  // namespace demo::particles
