#pragma once

#include "viewer/base/camera.hpp"
#include "viewer/base/size.hpp"
#include "viewer/volume/scene.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <vector_types.h>

namespace glcu::viewer {

/// The camera, and the part of the canvas that its picture is centred in.
struct Framing {
    Camera camera;
    Size size;
    int margin = 0;  ///< The width in pixels that is reserved for the panel on the left.
};

/// Returns a scene with the camera's rays set up, and with no clipping or skipping.
inline Scene frame_scene(const Framing& framing, int3 size, const glm::mat3& world_from_texture) {
    const glm::vec2 half_size =
        0.5F * glm::vec2{framing.size.width - framing.margin, framing.size.height};
    const glm::mat4 projection = framing.camera.projection(half_size.x / half_size.y);
    return {.world_from_view = glm::inverse(framing.camera.view()),
            .texture_from_world = glm::mat4{glm::inverse(world_from_texture)},
            .clip = {0.0F, 0.0F, 0.0F, 1.0F},
            .size = {size.x, size.y, size.z},
            .centre = half_size + glm::vec2{framing.margin, 0},
            .half_size = half_size,
            .pixel_angle = 1.0F / (projection[1][1] * half_size.y)};
}

}  // namespace glcu::viewer
