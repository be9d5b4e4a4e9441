#pragma once

#include "readers/io/input_file.hpp"
#include "readers/load.hpp"

namespace demo::volume {

/// What an axis counts. A `colour` axis needs --channel. A `component` axis takes it, and counts as
/// frames without it.
enum class Role { space, colour, component, frame };

struct Axis {
    std::int64_t size = 1;
    Role role = Role::space;  ///< Axes of space after the third count frames.
};

/// What a header says about its voxels, independent of the format. None of it has been validated.
struct Layout {
    Path header;
    std::vector<Axis> axes;  ///< The fastest comes first.
    VoxelType type = VoxelType::uint8;
    bool big_endian = false;
    Codec codec = Codec::raw;
    glm::dmat3 steps{1.0};  ///< Becomes `Scan::axes`.
    bool anatomical = false;
    double slope = 1.0;
    double intercept = 0.0;

    /// Each holds an equal share of the values. If there are none, the values are in `header`.
    std::vector<Path> files;
    std::size_t file_axes = 0;  ///< The number of axes that one of several files should span.
    /// In each file, the values come after `start` bytes, then `lines` lines, then `offset` decoded
    /// bytes. If `offset` is unset, the values are at the end of the file.
    std::uint64_t start = 0;
    std::uint64_t lines = 0;
    std::optional<std::uint64_t> offset = 0;
    bool exact = false;         ///< Data after the last value is an error, not a notice.
    bool has_sections = false;  ///< A keyword and further arrays may follow the last value.

    void add_axes(const auto& sides) {
        for (const auto side : sides) axes.push_back({side});
    }
    void scale_steps(std::vector<double> lengths) {
        lengths.resize(3, 1.0);
        steps = {steps[0] * lengths[0], steps[1] * lengths[1], steps[2] * lengths[2]};
    }
};

/// Converts LPS directions (left, posterior, superior) to the RAS directions of `Scan::axes`.
inline const glm::dmat3 from_lps{{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}};

/// Whether a step's length is neither zero, NaN nor so extreme that later maths would overflow.
bool is_usable(const glm::dvec3& step);

/// Whether the three steps are usable and not coplanar.
bool spans_volume(const glm::dmat3& steps);

/// Returns the size of one frame. Throws `BadInput` if it or any axis exceeds the readers' limits.
int3 checked_size(const Path& path, const std::vector<Axis>& axes);

/// Throws `BadInput` if the scan's size exceeds the limit in `options`.
void check_side_limit(const Path& path, const Scan& scan, const LoadOptions& options);

/// Returns the channel to read. Throws `BadInput` if it does not exist, or if none of several was
/// chosen.
std::size_t choose_channel(const Path& path, std::int64_t count, std::optional<int> channel);

[[noreturn]] void refuse_type(const Path& path, const std::string& type);

/// Reads one channel of the first frame, and checks that the rest is present. It never allocates
/// more than the files could hold, and only touches the memory that they really fill.
Scan read_voxels(Layout layout, const LoadOptions& options, const Progress& progress);

}  // namespace demo::volume
