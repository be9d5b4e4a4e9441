#pragma once

#include "viewer/ui/overlay.hpp"
#include "viewer/volume/scene.hpp"

#include <glm/vec3.hpp>

#include <optional>
#include <string>
#include <vector>

namespace glcu::viewer {

/// Says where the planes of the slices view lie in the picture, as `slices` in volume_march.glsl
/// draws them. Positions are in pixels from the top left corner of the picture.
class Slices {
public:
    struct Plane {
        Rect area;
        glm::vec2 centre;
        float pixel_side;  ///< In world units.
        glm::vec3 right;   ///< These three are axes of world space.
        glm::vec3 up;
        glm::vec3 normal;
    };

    struct Label {
        glm::ivec2 corner;
        std::string text;
    };

    /// An `anatomical` volume stands along y and faces +z in world space. Any other has its sides
    /// named after its own axes. If `top_down`, the caller counts y from the other end.
    Slices(const Scene& scene, bool anatomical, bool top_down = false);

    /// Null over the maximum view, and outside the picture.
    [[nodiscard]] const Plane* plane_at(glm::vec2 position) const;

    /// The point in world space that `plane` shows at `position`. It may lie outside the volume.
    [[nodiscard]] glm::vec3 point_at(const Plane& plane, glm::vec2 position) const;

    /// The voxel that holds a point of world space, if any does.
    [[nodiscard]] std::optional<glm::ivec3> voxel_at(glm::vec3 point) const;

    /// The middle of the voxel nearest to a point of world space.
    [[nodiscard]] glm::vec3 snapped(glm::vec3 point) const;

    /// The crosshair's position after moving `plane` by whole slices, towards higher numbers.
    [[nodiscard]] glm::vec3 stepped(const Plane& plane, int slices) const;

    /// Each plane's name and slice number, and the names of its four sides.
    [[nodiscard]] std::vector<Label> labels() const;

    /// Draws the labels and the lines between the planes, for a picture at `origin`.
    void annotate(Overlay& overlay, glm::ivec2 origin) const;

private:
    /// The axis of the voxels that is nearest to a direction in world space.
    [[nodiscard]] int axis_along(glm::vec3 direction) const;
    [[nodiscard]] glm::vec3 in_voxels(glm::vec3 point) const;
    [[nodiscard]] glm::vec3 middle_of(glm::vec3 voxel) const;
    [[nodiscard]] std::string side_towards(glm::vec3 direction) const;
    [[nodiscard]] std::string title_of(const Plane& plane) const;

    Scene scene_;
    bool anatomical_;
    bool top_down_;
    std::vector<Plane> planes_;
};

}  // namespace glcu::viewer
