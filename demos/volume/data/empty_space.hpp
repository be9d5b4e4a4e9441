#pragma once

#include "common/gl.hpp"
#include "readers/voxels.hpp"
#include "volume/render/ray_marcher.hpp"

#include <glm/mat3x3.hpp>

#include <vector>

namespace demo::volume {

/// A coarse distance grid for empty-space skipping. It tells a ray how far it can advance without
/// passing anything that the transfer function makes visible.
class EmptySpace {
public:
    explicit EmptySpace(int3 volume_size);

    /// Finds each cell's value range, and returns that of the whole volume. Call it when the voxels
    /// have changed, and then call `classify`.
    ValueRange measure(GLuint volume);

    /// Rebuilds the distances. Call it when the transfer function or its window has changed.
    void classify(GLuint table, glm::vec2 window);

    /// Returns the greatest distance from the world's origin to a cell with values outside
    /// `background`.
    [[nodiscard]] float reach(ValueRange background, const glm::mat3& world_from_texture) const;

    /// Sets the members of `scene` that enable skipping.
    void describe(Scene& scene) const { grid_.describe(scene); }

    [[nodiscard]] GLuint clearance() const { return clearance_.name(); }

private:
    void run(const gl::Program& program, GLuint source, const gl::Texture& target) const;

    int3 size_;
    glcu::viewer::CellGrid grid_;
    std::vector<float> ranges_;  ///< A host copy of `bounds_`: each cell's minimum and maximum.
    gl::Texture bounds_;
    gl::Texture clearance_;
    gl::Texture scratch_;
    gl::Program find_bounds_ = gl::make_program({"volume_bounds.comp"});
    gl::Program find_clearance_ = gl::make_program({"volume_clearance.comp"});
};

}  // namespace demo::volume
