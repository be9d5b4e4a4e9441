#pragma once

#include "particles/scene/emitter.hpp"

#include <optional>

namespace demo::particles {

/// What the draw thread asks of the simulation for one frame.
struct FrameRequest {
    Scene scene = Scene::fountain;
    int restart_count = 0;  ///< Changing it restarts the scene.
    Parameters parameters;
    int steps = 0;
    std::optional<float3> ball_target;  ///< If unset, the ball circles on the floor.
};

/// Does the host's work for each frame of the simulation: it runs the emitter and moves the ball.
class SceneDriver {
public:
    explicit SceneDriver(const Setup& setup);

    /// Restarts the scene if `restart_count` has changed. If it returns true, the caller must
    /// remove all particles.
    [[nodiscard]] bool restart_if_requested(const FrameRequest& request);

    /// Passes the new particles to `sink`, and returns the parameters for the requested steps.
    [[nodiscard]] Parameters advance(const FrameRequest& request, const Emitter::Sink& sink);

private:
    Setup setup_;
    std::optional<int> restart_count_;
    std::optional<Emitter> emitter_;
    float3 ball_{};
};

}  // namespace demo::particles
