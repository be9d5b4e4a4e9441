#pragma once

#include "viewer/volume/appearance.hpp"
#include "viewer/volume/framing.hpp"

namespace glcu::viewer {

/// The cells of the grid for empty-space skipping.
struct CellGrid {
    explicit CellGrid(int3 voxels);

    /// Sets the members of `scene` that enable skipping.
    void describe(Scene& scene) const;

    int side;  ///< In voxels.
    int3 cells;
};

/// The sides of a voxel in world space.
glm::vec3 voxel_sides(int3 size, const glm::mat3& world_from_texture);

/// Returns the parameters of a frame of a volume of one channel, without skipping.
Scene make_scene(const Appearance& appearance, const Framing& framing, int3 size,
                 const glm::mat3& world_from_texture);

}  // namespace glcu::viewer
