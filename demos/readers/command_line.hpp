#pragma once

#include "common/program.hpp"
#include "readers/load.hpp"

#include <filesystem>
#include <iosfwd>
#include <optional>

namespace demo::volume {

struct FileOptions {
    LoadOptions load;
    bool info = false;
    std::optional<int3> voxel;
};

/// Adds --dims, --type, --big-endian, --channel, --series and --spacing.
void add_load_options(Program& program, LoadOptions& load);

/// Adds those options, and --info and --voxel.
void add_file_options(Program& program, FileOptions& options);

/// Throws `BadInput` if an option needs a file or another option that was not given.
void check_file_options(const FileOptions& options, bool has_file);

/// Calls `load`, and prints the progress of a slow file and the scan's notices on standard error.
Scan load_with_progress(const std::filesystem::path& path, const LoadOptions& options);

/// Prints the one JSON object of --info. Throws `BadInput` if `voxel` is outside the scan.
void print_info(std::ostream& out, const Scan& scan, std::optional<int3> voxel);

}  // namespace demo::volume
