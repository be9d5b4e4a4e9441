#pragma once

#include "common/display.hpp"
#include "particles/controls.hpp"
#include "particles/splat_writer.hpp"

#include <functional>
#include <memory>

namespace demo::particles {

struct Show {
    Setup setup;
    Controls controls;
    /// Called when splats are first needed.
    std::function<std::unique_ptr<SplatWriter>()> make_splat_writer;
    /// Holds a headless run to 60 frames a second, as a display would.
    bool paced = false;
};

/// Runs the frame loop, with the panel if there is a window, and prints the timings.
void run_show(Show show, Display& display, Engine& engine);

}  // namespace demo::particles
