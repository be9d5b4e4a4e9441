#pragma once

#include "common/gl.hpp"
#include "readers/voxels.hpp"
#include "volume/render/scene.hpp"

#include <glm/mat3x3.hpp>

#include <vector>

namespace demo::volume {

/// A coarse grid over a volume that tells rays how far they may leap without passing anything that
/// the transfer function shows.
class EmptySpace {
public:
    explicit EmptySpace(int3 volume_size);

    /// Call it when the voxels have changed, and then `classify`. Gives their extremes.
    ValueRange measure(GLuint volume);

    /// Call it when the transfer function or its window has changed.
    void classify(GLuint table, glm::vec2 window);

    /// How far from the world's origin there are values outside `background`.
    [[nodiscard]] float reach(ValueRange background, const glm::mat3& world_from_texture) const;

    /// Lets the scene's rays use the grid.
    void describe(Scene& scene) const;

    [[nodiscard]] GLuint clearance() const { return clearance_.name(); }

private:
    void run(const gl::Program& program, GLuint source, const gl::Texture& target) const;

    int3 size_;
    int side_;  ///< Of a cell, in voxels.
    int3 cells_;
    std::vector<float> ranges_;  ///< A copy of `bounds_`: the least and greatest of each cell.
    gl::Texture bounds_;
    gl::Texture clearance_;
    gl::Texture scratch_;
    gl::Program find_bounds_ = gl::make_program({"volume_bounds.comp"});
    gl::Program find_clearance_ = gl::make_program({"volume_clearance.comp"});
};

}  // namespace demo::volume
