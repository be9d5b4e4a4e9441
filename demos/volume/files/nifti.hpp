#pragma once

#include "volume/files/scan.hpp"

#include <filesystem>

namespace demo::volume {

/// Reads a single-file NIfTI-1 or NIfTI-2 volume, gzipped or not. Of a series it reads the first
/// volume, and says so on standard output. Throws `BadInput` with the path and the cause.
Scan read_nifti(const std::filesystem::path& path);

}  // namespace demo::volume
