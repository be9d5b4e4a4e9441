#pragma once

#include "common/gl.hpp"
#include "readers/voxels.hpp"
#include "volume/render/ray_marcher.hpp"

#include <optional>
#include <vector>

namespace demo::volume {

/// A sample of a texture's voxels, for the histogram and for choosing the initial appearance.
struct VoxelSample {
    ValueRange extremes;        ///< The minimum and maximum of all voxels.
    std::vector<float> values;  ///< Sorted.
    std::vector<float> border;  ///< Values from the volume's left and right sides, sorted.
    float flatness = 0.0F;  ///< The fraction of foreground voxels that equal their neighbour in x.

    /// Returns the fraction of the sample that is at least `low` and below `high`.
    [[nodiscard]] float share(float low, float high) const;
};

VoxelSample sample_voxels(GLuint volume, ValueRange extremes);

/// Chooses a window, a level and a transfer function that show the foreground. `units` are the
/// file's values at 0 and 1, unless a filter has rescaled them.
Appearance choose_appearance(const VoxelSample& sample, std::optional<ValueRange> units);

}  // namespace demo::volume
