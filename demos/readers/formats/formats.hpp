#pragma once

// The reader of each format. `load` chooses among them, and measures what they give.

#include "readers/load.hpp"

#include <filesystem>

namespace demo::volume {

/// A single file, or either file of a .hdr/.img pair; gzipped or not.
Scan read_nifti(const std::filesystem::path& path, const Progress& progress);

Scan read_nrrd(const std::filesystem::path& path, const Progress& progress);

Scan read_metaimage(const std::filesystem::path& path, const Progress& progress);

Scan read_png_slices(const std::filesystem::path& folder, const Progress& progress);

Scan read_raw(const std::filesystem::path& path, const RawLayout& given, const Progress& progress);

/// What a name such as "skull_256x256x128_uint16.raw" says.
RawLayout layout_in_name(const std::filesystem::path& path);

/// The path without a last ".gz", in any case.
std::filesystem::path without_gz(std::filesystem::path path);

/// The extension before any ".gz", in lower case.
std::string format_extension(const std::filesystem::path& path);

}  // namespace demo::volume
