#pragma once

#include "readers/io/decoder.hpp"
#include "readers/load.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace demo::volume {

inline constexpr std::int64_t max_side = std::int64_t{1} << 20U;
inline constexpr std::uint64_t max_voxels = std::uint64_t{1} << 34U;

/// What a header says about its voxels, independent of the format. None of it has been validated.
struct Layout {
    std::filesystem::path header;
    /// The fastest axis comes first. Axes after the third count frames.
    std::vector<std::int64_t> sides;
    std::int64_t interleaved = 1;  ///< The number of frames interleaved within each voxel.
    VoxelType type = VoxelType::uint8;
    bool big_endian = false;
    Encoding encoding = Encoding::raw;

    std::vector<std::filesystem::path> files;  ///< Each holds an equal share of the values.
    /// In each file, the values come after `start` bytes, then `lines` lines, then `offset` decoded
    /// bytes. If `offset` is unset, the values are at the end of the file.
    std::uint64_t start = 0;
    std::uint64_t lines = 0;
    std::optional<std::uint64_t> offset = 0;
    bool exact = false;  ///< Data after the last value is an error, not a notice.
};

/// Returns the first three sides. Throws `BadInput` if a side or the size of one frame exceeds the
/// limits.
int3 checked_size(const std::filesystem::path& path, const std::vector<std::int64_t>& sides);

/// Detects whether a headerless file is gzipped. Raw voxels may happen to start with gzip's magic
/// number, so a file of exactly the expected length counts as raw.
Encoding encoding_of_bare_data(InputFile& file, const Layout& layout);

[[noreturn]] void refuse_colour(const std::filesystem::path& path, const std::string& evidence);
[[noreturn]] void refuse_type(const std::filesystem::path& path, const std::string& type);

/// Reads the first frame, and checks that the other frames are present. It never allocates more
/// than the files could hold, and only touches the memory that they really fill.
Scan read_voxels(const Layout& layout, const Progress& progress);

}  // namespace demo::volume
