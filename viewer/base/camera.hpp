#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace glcu::viewer {

/// An orbit camera that looks at `target`, with y up. Angles are in radians. When both are zero,
/// the camera looks along -z.
struct Camera {
    static constexpr float max_pitch = 1.55F;
    static constexpr float min_distance = 0.3F;
    static constexpr float max_distance = 30.0F;

    float yaw = 0.0F;    ///< Moves the eye towards +x.
    float pitch = 0.0F;  ///< Moves the eye towards +y.
    float distance = 4.0F;
    float field_of_view = 0.55F;  ///< The angle across the shorter side of the picture.
    glm::vec3 target{0.0F};

    bool operator==(const Camera&) const = default;

    /// Orbits for a drag of `right` and `down`, which are given as fractions of the picture's
    /// height.
    void orbit(float right, float down);

    /// Moves closer by this many clicks of a mouse wheel.
    void zoom(float clicks);

    [[nodiscard]] glm::vec3 eye() const;
    [[nodiscard]] glm::mat4 view() const;

    /// `aspect` is width over height.
    [[nodiscard]] glm::mat4 projection(float aspect) const;
};

}  // namespace glcu::viewer
