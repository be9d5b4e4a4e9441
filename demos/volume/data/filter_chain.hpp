#pragma once

#include "common/gl.hpp"
#include "readers/voxels.hpp"
#include "volume/data/gpu.hpp"
#include "volume/filters/filters.hpp"
#include "volume/render/appearance.hpp"

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace demo::volume {

/// A filter as the user asks for it, in terms that suit any file.
struct FilterStep {
    enum class Kind { window, blur, median, gradient };

    Kind kind = Kind::blur;
    float sigma = 1.0F;  ///< Of a blur, in the shortest side of a voxel.
    /// Of a window, in the file's values. Without them it is the one that the file opens with.
    std::optional<ValueRange> range;
};

inline const Names<FilterStep::Kind> filter_names{{"window", FilterStep::Kind::window},
                                                  {"blur", FilterStep::Kind::blur},
                                                  {"median", FilterStep::Kind::median},
                                                  {"gradient", FilterStep::Kind::gradient}};

/// Reads a list such as "median,blur:1.5,window:40:400". Throws `BadInput`.
std::vector<FilterStep> parse_filters(std::string_view list);

/// Takes `source` through one or more filters into `target`, a texture of the same kind.
void run_filters(std::span<const filters::Filter> chain, GLuint source, GLuint target,
                 std::optional<Gpu> gpu);

}  // namespace demo::volume
