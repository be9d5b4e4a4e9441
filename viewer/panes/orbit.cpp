#include "viewer/panes/orbit.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace glcu::viewer {

Camera place_camera(const ShowOptions& settings, glm::vec2 angles, float radius) {
    Camera camera;
    camera.yaw = glm::radians(settings.yaw.value_or(angles.x));
    camera.pitch = std::clamp(glm::radians(settings.pitch.value_or(angles.y)), -Camera::max_pitch,
                              Camera::max_pitch);
    camera.distance = std::clamp(3.4F * radius / settings.zoom.value_or(1.0F), Camera::min_distance,
                                 Camera::max_distance);
    return camera;
}

void drag_camera(Camera& camera, const Drag& drag, Size size) {
    if (drag.button == Button::left) {
        const glm::vec2 moved = drag.moved / static_cast<float>(size.height);
        camera.orbit(moved.x, moved.y);
        return;
    }
    const float pixel_side = 2.0F * camera.distance * std::tan(camera.field_of_view / 2.0F) /
                             static_cast<float>(std::min(size.width, size.height));
    camera.target +=
        pixel_side * glm::vec3{-drag.moved.x, drag.moved.y, 0.0F} * glm::mat3{camera.view()};
}

void draw_axes(Overlay& overlay, Rect area, const Camera& camera, const glm::mat3& axes,
               int count) {
    if (std::min(area.width, area.height) < 200) return;
    constexpr std::array<uchar4, 3> colors{
        {{240, 120, 110, 255}, {130, 215, 130, 255}, {120, 170, 255, 255}}};
    const glm::vec2 origin{area.right() - 46, area.bottom() - 46};
    for (int axis = 0; axis < count; ++axis) {
        const glm::vec3 seen = glm::mat3{camera.view()} * glm::normalize(axes[axis]);
        const glm::vec2 direction{seen.x, -seen.y};
        if (glm::length(direction) < 0.1F) continue;
        const uchar4 color = colors.at(static_cast<std::size_t>(axis));
        const glm::vec2 tip = origin + (24.0F * direction);
        const glm::ivec2 letter{tip + (9.0F * glm::normalize(direction))};
        overlay.line(origin, tip, color);
        overlay.text(letter.x - 4, letter.y - 10, {&"xyz"[axis], 1}, color);
    }
}

}  // namespace glcu::viewer
