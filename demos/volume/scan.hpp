#pragma once

#include "volume/voxels.hpp"

#include <glm/mat3x3.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace demo::volume {

/// A volume from a file, in the file's own order and type.
struct Scan {
    std::vector<std::byte> bytes;  ///< In this machine's byte order.
    int3 size{};
    VoxelType type = VoxelType::uint8;
    double slope = 1.0;
    double intercept = 0.0;
    /// Column i is one voxel's step along axis i, towards the subject's right, front and top.
    glm::dmat3 axes{1.0};

    [[nodiscard]] Voxels voxels() const { return {bytes.data(), size, type, slope, intercept}; }
};

/// How to show a scan when it opens.
struct Contrast {
    ValueRange range;    ///< Leaves out stray extreme values, NaN and infinities.
    float level = 0.5F;  ///< Within the range, from 0 to 1: parts the subject from the background.
};

/// Gives nothing if there are not two different finite values.
std::optional<Contrast> choose_contrast(const Voxels& voxels);

/// Takes texture coordinates, measured from the centre, to the world. There the scan's longest
/// edge is 2, and the subject stands along y and faces z.
glm::mat3 world_from_texture(const Scan& scan);

}  // namespace demo::volume
