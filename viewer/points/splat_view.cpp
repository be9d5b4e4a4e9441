#include "viewer/points/splat_view.hpp"

#include "viewer/base/camera.hpp"

#include <glm/geometric.hpp>

namespace glcu::viewer {
namespace {

glm::vec3 direction(float4 axis) { return {axis.x, axis.y, axis.z}; }

}  // namespace

SplatView make_splat_view(const Camera& camera, Size size, float radius) {
    const glm::mat4 matrix = camera.view();
    const auto row = [&](int index, float sign) {
        return float4{sign * matrix[0][index], sign * matrix[1][index], sign * matrix[2][index],
                      sign * matrix[3][index]};
    };
    const glm::vec2 pixels{size.width, size.height};
    return {.right = row(0, 1.0F),
            .up = row(1, 1.0F),
            .forward = row(2, -1.0F),
            .size = {size.width, size.height},
            .focal = camera.projection(pixels.x / pixels.y)[1][1] * pixels.y / 2.0F,
            .radius = radius};
}

float3 point_under(const SplatView& view, float2 pointer, float3 anchor) {
    const float ahead = glm::dot(direction(view.forward), {anchor.x, anchor.y, anchor.z});
    const glm::vec2 across = glm::vec2{pointer.x, pointer.y} * glm::vec2{view.size.x, view.size.y} *
                             (ahead + view.forward.w) / (2.0F * view.focal);
    const glm::vec3 point = direction(view.right) * (across.x - view.right.w) +
                            direction(view.up) * (across.y - view.up.w) +
                            direction(view.forward) * ahead;
    return {point.x, point.y, point.z};
}

}  // namespace glcu::viewer
