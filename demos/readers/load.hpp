#pragma once

#include "readers/scan.hpp"

#include <filesystem>
#include <functional>
#include <optional>

namespace demo::volume {

/// The layout of a file that has no header. An unset size or type is taken from the file's name.
struct RawLayout {
    std::optional<int3> size;
    std::optional<VoxelType> type;
    bool big_endian = false;
};

/// Receives the fraction of the voxels that has been read. It may throw to cancel the loading.
using Progress = std::function<void(double share)>;

/// Reads a NIfTI, NRRD, MetaImage or raw file, or a folder of PNG slices, and computes its
/// statistics. It prints nothing. Throws `BadInput` with the path and the cause.
Scan load(const std::filesystem::path& path, const RawLayout& raw = {},
          const Progress& progress = {});

}  // namespace demo::volume
