#pragma once

#include "common/gl.hpp"
#include "readers/voxels.hpp"
#include "volume/render/appearance.hpp"

#include <optional>
#include <vector>

namespace demo::volume {

/// A sample of a texture's voxels, from which a first look is chosen.
struct VoxelSample {
    ValueRange extremes;        ///< Of all voxels.
    std::vector<float> values;  ///< In rising order.
    std::vector<float> border;  ///< From the sides of the volume, in rising order.
    float flatness = 0.0F;  ///< The share of the subject's voxels that equal the next in their row.

    /// The share of the sample from `low` up to `high`.
    [[nodiscard]] float share(float low, float high) const;
};

VoxelSample sample_voxels(GLuint volume, ValueRange extremes);

/// A window, a level and a transfer function that show the subject. `units` are the file's values
/// at 0 and 1, if the texture still holds those.
Appearance choose_appearance(const VoxelSample& sample, std::optional<ValueRange> units);

}  // namespace demo::volume
