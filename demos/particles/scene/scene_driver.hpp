#pragma once

#include "particles/scene/emitter.hpp"

#include <optional>

namespace demo::particles {

/// What the draw thread asks of the simulation for one frame.
struct FrameRequest {
    Scene scene = Scene::fountain;
    int restart_count = 0;  ///< A new number starts the scene afresh.
    Parameters parameters;
    int steps = 0;
    std::optional<float3> ball_target;  ///< Without one the ball circles on the floor.
};

/// The host's part in a frame of the simulation: it runs the emitter and moves the ball.
class SceneDriver {
public:
    explicit SceneDriver(const Setup& setup);

    /// Starts afresh if the order asks for it. The caller then removes its particles.
    [[nodiscard]] bool restart_if_requested(const FrameRequest& request);

    /// Gives `sink` the new particles, and the caller the parameters for the order's steps.
    [[nodiscard]] Parameters advance(const FrameRequest& request, const Emitter::Sink& sink);

private:
    Setup setup_;
    std::optional<int> restart_count_;
    std::optional<Emitter> emitter_;
    float3 ball_{};
};

}  // namespace demo::particles
