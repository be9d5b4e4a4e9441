#pragma once

#include "common/gl.hpp"
#include "readers/voxels.hpp"
#include "volume/data/gpu.hpp"
#include "volume/filters/filters.hpp"
#include "volume/render/ray_marcher.hpp"

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace demo::volume {

/// A filter as the user specifies it, independent of the volume's format and spacing.
struct FilterStep {
    enum class Kind { window, blur, median, gradient };

    Kind kind = Kind::blur;
    float sigma = 1.0F;  ///< For a blur, in units of the voxel's shortest side.
    /// For a window, in the file's values. If unset, the volume's initial window is used.
    std::optional<ValueRange> range;
};

inline const Names<FilterStep::Kind> filter_names{{"window", FilterStep::Kind::window},
                                                  {"blur", FilterStep::Kind::blur},
                                                  {"median", FilterStep::Kind::median},
                                                  {"gradient", FilterStep::Kind::gradient}};

/// Parses a list such as "median,blur:1.5,window:40:400". Throws `BadInput`.
std::vector<FilterStep> parse_filters(std::string_view list);

/// Applies one or more filters to `source`, and writes `target`, which has the same size and
/// format.
void run_filters(std::span<const filters::Filter> chain, GLuint source, GLuint target,
                 std::optional<Gpu> gpu);

}  // namespace demo::volume
