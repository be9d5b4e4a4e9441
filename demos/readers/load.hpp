#pragma once

#include "readers/scan.hpp"

#include <filesystem>
#include <functional>
#include <optional>

namespace demo::volume {

/// What a file with no header cannot say of itself. Whatever is left out comes from its name.
struct RawLayout {
    std::optional<int3> size;
    std::optional<VoxelType> type;
    bool big_endian = false;
};

/// Hears what share of the voxels has been read, from 0 to 1. It may throw to end the loading.
using Progress = std::function<void(double share)>;

/// Reads a NIfTI, NRRD, MetaImage or raw file, or a folder of PNG slices, and measures it.
/// Prints nothing. Throws `BadInput` with the path and the cause.
Scan load(const std::filesystem::path& path, const RawLayout& raw = {},
          const Progress& progress = {});

}  // namespace demo::volume
