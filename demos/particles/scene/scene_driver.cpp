#include "particles/scene/scene_driver.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace demo::particles {
namespace {

float3 ball_path(float clock) {
    const float angle = 0.6F - (0.35F * clock);
    return {0.62F * std::cos(angle), -0.72F, 0.62F * std::sin(angle)};
}

}  // namespace

SceneDriver::SceneDriver(const Setup& setup) : setup_{setup} {}

bool SceneDriver::restart_if_requested(const FrameRequest& request) {
    if (restart_count_ == request.restart_count) return false;
    restart_count_ = request.restart_count;
    emitter_.emplace(setup_, request.scene);
    ball_ = ball_path(0.0F);
    return true;
}

Parameters SceneDriver::advance(const FrameRequest& request, const Emitter::Sink& sink) {
    Parameters parameters = request.parameters;
    const auto steps = static_cast<float>(request.steps);
    const float duration = steps * parameters.time_step;
    emitter_->emit(duration, sink);

    // Limit the ball's speed. If it jumped into the particles, it would blast them apart.
    const float3 target = request.ball_target.value_or(ball_path(emitter_->clock()));
    const float room = 1.0F - parameters.sphere.radius;
    const glm::vec3 from{ball_.x, ball_.y, ball_.z};
    glm::vec3 move = glm::clamp(glm::vec3{target.x, target.y, target.z}, -room, room) - from;
    const float longest = steps * parameters.radius;
    if (const float length = glm::length(move); length > longest) move *= longest / length;

    ball_ = {from.x + move.x, from.y + move.y, from.z + move.z};
    const glm::vec3 velocity = duration > 0.0F ? move / duration : glm::vec3{0.0F};
    parameters.sphere.centre = ball_;
    parameters.sphere.velocity = {velocity.x, velocity.y, velocity.z};
    return parameters;
}

}  // namespace demo::particles
