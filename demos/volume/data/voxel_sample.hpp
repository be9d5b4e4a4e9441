#pragma once

#include "common/gl.hpp"
#include "readers/voxels.hpp"
#include "volume/render/look.hpp"

#include <optional>
#include <vector>

namespace demo::volume {

/// A sample of a texture's voxels, from which a first look is chosen.
struct Survey {
    ValueRange extremes;        ///< Of all voxels.
    std::vector<float> values;  ///< In rising order.
    std::vector<float> rim;     ///< From the sides of the volume, in rising order.
    float evenness = 0.0F;  ///< The share of the subject's voxels that equal the next in their row.

    /// The share of the sample from `low` up to `high`.
    [[nodiscard]] float share(float low, float high) const;
};

Survey take_survey(GLuint volume, ValueRange extremes);

/// A window, a level and a transfer function that show the subject. `units` are the file's values
/// at 0 and 1, if the texture still holds those.
Look first_look(const Survey& survey, std::optional<ValueRange> units);

}  // namespace demo::volume
