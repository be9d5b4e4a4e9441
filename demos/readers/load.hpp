#pragma once

#include "readers/scan.hpp"

#include <functional>

namespace demo::volume {

struct LoadOptions {
    /// The layout of a file that has no header. An unset size or type is taken from its name.
    std::optional<int3> size;
    std::optional<VoxelType> type;
    bool big_endian = false;

    std::optional<int> channel;         ///< Counted from 0.
    std::optional<std::string> series;  ///< The number or the UID of a DICOM series.
    std::optional<glm::dvec3> spacing;  ///< Replaces the file's own.
    /// Returns the longest side that OpenGL allows. It is called once, with a scan that has its
    /// size and its files but no voxels yet, so a program can put off making its context until
    /// then.
    std::function<int(const Scan&)> side_limit;

    [[nodiscard]] bool is_raw() const { return size || type || big_endian; }
};

/// Receives the fraction of the voxels that has been read. It may throw to cancel the loading.
using Progress = std::function<void(double share)>;

/// Reads a volume from a file or from a folder of slices, and computes its statistics. It prints
/// nothing. Throws `BadInput` with the path and the cause.
Scan load(const std::filesystem::path& path, const LoadOptions& options = {},
          const Progress& progress = {});

}  // namespace demo::volume
