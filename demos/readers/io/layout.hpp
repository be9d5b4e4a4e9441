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

/// What a header claims, in terms that all formats share. Nothing in it is trusted.
struct Layout {
    std::filesystem::path header;
    std::vector<std::int64_t> sides;  ///< Fastest first. Those after the third count frames.
    std::int64_t interleaved = 1;     ///< Frames that lie side by side within each voxel.
    VoxelType type = VoxelType::uint8;
    bool big_endian = false;
    Encoding encoding = Encoding::raw;

    std::vector<std::filesystem::path> files;  ///< Each holds an equal share of the values.
    /// Before each file's values lie `start` bytes, `lines` lines and `offset` decoded bytes.
    /// With no offset the values are the last of the file.
    std::uint64_t start = 0;
    std::uint64_t lines = 0;
    std::optional<std::uint64_t> offset = 0;
    bool exact = false;  ///< Data after the last value is an error, not a notice.
};

/// The first three sides. Throws `BadInput` if any side, or one frame, is beyond the limits.
int3 checked_size(const std::filesystem::path& path, const std::vector<std::int64_t>& sides);

/// For a file with no header to say whether it is gzipped: voxels may begin as gzip data does,
/// so a file of just the right length is raw.
Encoding encoding_of_bare_data(InputFile& file, const Layout& layout);

[[noreturn]] void refuse_colour(const std::filesystem::path& path, const std::string& evidence);
[[noreturn]] void refuse_type(const std::filesystem::path& path, const std::string& type);

/// Reads the first frame, and checks that the others are there. It allocates only what the files
/// can hold, and touches only what they do hold.
Scan read_voxels(const Layout& layout, const Progress& progress);

}  // namespace demo::volume
