#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

namespace glcu::viewer {

namespace glsl {

using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

#include "volume_scene.glsl"

}  // namespace glsl

using glsl::Scene;

static_assert(sizeof(Scene) == 256, "Scene must have no padding, to match its std140 block");

}  // namespace glcu::viewer
