#pragma once

#include "readers/voxels.hpp"

#include <glm/mat3x3.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace demo::volume {

/// Over the finite values, after scaling. All zero if there are none.
struct Statistics {
    double min = 0.0;
    double max = 0.0;
    double mean = 0.0;
    std::size_t finite = 0;  ///< The number of voxels that are neither NaN nor infinite.
};

/// A volume from a file, in the file's own order and type.
struct Scan {
    std::vector<std::byte> bytes;  ///< In this machine's byte order.
    int3 size{};
    VoxelType type = VoxelType::uint8;
    double slope = 1.0;
    double intercept = 0.0;
    /// Column i is one voxel's step along axis i, towards the subject's right, front and top.
    glm::dmat3 axes{1.0};
    Statistics statistics;
    std::vector<std::string> notices;  ///< For the user, such as "showing the first of 13 frames".

    [[nodiscard]] Voxels voxels() const { return {bytes.data(), size, type, slope, intercept}; }

    /// The lengths of `axes`, in the file's own unit.
    [[nodiscard]] glm::dvec3 spacing() const;
};

/// Reads each voxel once.
Statistics measure(const Voxels& voxels);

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
