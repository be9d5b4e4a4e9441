#pragma once

// One reader for each file format. `load` picks the reader, and computes the statistics of its
// result.

#include "readers/load.hpp"

#include <filesystem>

namespace demo::volume {

/// Reads a single file or a .hdr/.img pair, gzipped or not. `path` may name either file of a pair.
Scan read_nifti(const std::filesystem::path& path, const Progress& progress);

Scan read_nrrd(const std::filesystem::path& path, const Progress& progress);

Scan read_metaimage(const std::filesystem::path& path, const Progress& progress);

Scan read_png_slices(const std::filesystem::path& folder, const Progress& progress);

Scan read_raw(const std::filesystem::path& path, const RawLayout& given, const Progress& progress);

/// Parses the size and the type from a name such as "skull_256x256x128_uint16.raw".
RawLayout layout_in_name(const std::filesystem::path& path);

/// Removes a trailing ".gz", ignoring case.
std::filesystem::path without_gz(std::filesystem::path path);

/// The extension before any ".gz", in lower case.
std::string format_extension(const std::filesystem::path& path);

}  // namespace demo::volume
