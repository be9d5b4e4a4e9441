#pragma once

#include "readers/voxels.hpp"

#include <glm/mat3x3.hpp>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace demo::volume {

/// Statistics of the finite values, after scaling. All members are zero if there are no such
/// values.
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
    /// Column i is the step of one voxel along axis i, in RAS coordinates: towards the subject's
    /// right, front and top.
    glm::dmat3 axes{1.0};
    bool anatomical = false;  ///< Whether the file gives those directions, or they are a guess.
    Statistics statistics;
    std::vector<std::string> notices;  ///< Messages such as "showing the first of 13 frames".
    std::vector<std::filesystem::path> files;  ///< Every file that was read.

    [[nodiscard]] Voxels voxels() const { return {bytes.data(), size, type, slope, intercept}; }

    /// The lengths of `axes`, in the file's own unit.
    [[nodiscard]] glm::dvec3 spacing() const;
};

/// Computes the statistics in one pass over the voxels.
Statistics measure(const Voxels& voxels);

/// The initial display range and threshold for a scan.
struct Contrast {
    ValueRange range;    ///< Excludes outliers, NaN and infinities.
    float level = 0.5F;  ///< The foreground threshold, from 0 to 1 within the range.
};

/// Returns nothing unless there are at least two different finite values.
std::optional<Contrast> choose_contrast(const Voxels& voxels);

/// Returns the transform from texture coordinates, relative to the texture's centre, to world
/// space. In world space the scan's longest edge is 2 long, and the subject stands along y and
/// faces +z.
glm::mat3 world_from_texture(const Scan& scan);

}  // namespace demo::volume
