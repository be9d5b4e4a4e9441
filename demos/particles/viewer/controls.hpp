#pragma once

#include "particles/engines/engine.hpp"
#include "particles/engines/timing.hpp"

namespace demo::particles {

enum class Renderer { sprites, splat };

inline constexpr int max_steps = 1000;

/// What the user can change while the program runs.
struct Controls {
    FrameRequest request;
    Renderer renderer = Renderer::sprites;
    bool paused = false;
};

struct Timings {
    History draw;  ///< From the start of a frame until GL has finished it.
    History step;
};

/// Makes the panel's ImGui calls.
void show_widgets(Controls& controls, const Setup& setup, const Progress& progress,
                  const Timings& timings);

}  // namespace demo::particles
