#include "viewer/base/camera.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace glcu::viewer {

void Camera::orbit(float right, float down) {
    constexpr float half_turn = std::numbers::pi_v<float>;
    yaw = std::remainder(yaw - (right * half_turn), 2.0F * half_turn);
    pitch = std::clamp(pitch + (down * half_turn), -max_pitch, max_pitch);
}

void Camera::zoom(float clicks) {
    distance = std::clamp(distance * std::pow(0.9F, clicks), min_distance, max_distance);
}

glm::vec3 Camera::eye() const {
    return target + distance * glm::vec3{std::sin(yaw) * std::cos(pitch), std::sin(pitch),
                                         std::cos(yaw) * std::cos(pitch)};
}

glm::mat4 Camera::view() const { return glm::lookAt(eye(), target, {0.0F, 1.0F, 0.0F}); }

glm::mat4 Camera::projection(float aspect) const {
    const float half_height = std::tan(field_of_view / 2.0F) / std::min(aspect, 1.0F);
    return glm::perspective(2.0F * std::atan(half_height), aspect, 0.05F, 2.0F * max_distance);
}

}  // namespace glcu::viewer
