#pragma once

// The camera's controls, which volumes and points share.

#include "viewer/base/camera.hpp"
#include "viewer/panes/content.hpp"

#include <glm/mat3x3.hpp>

namespace glcu::viewer {

/// Returns a camera that sees a sphere of that radius. `angles` are the default yaw and pitch.
Camera place_camera(const ShowOptions& settings, glm::vec2 angles, float radius);

/// The left button orbits, and the others pan.
void drag_camera(Camera& camera, const Drag& drag, Size size);

/// Draws the directions of the array's axes, the columns of `axes`, in the bottom right corner.
void draw_axes(Overlay& overlay, Rect area, const Camera& camera, const glm::mat3& axes, int count);

}  // namespace glcu::viewer
