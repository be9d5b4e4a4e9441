#pragma once

#include "readers/decoder/stack.hpp"

#include <glm/vec2.hpp>

namespace demo::volume {

/// How ImageJ, OME or tifffile arranged the pages of a TIFF file.
struct Arrangement {
    /// The fastest comes first, and each is longer than 1. If there are none, every page is a
    /// slice.
    std::vector<Axis> axes;
    glm::dvec3 spacing{1.0};
    bool is_ome = false;
};

/// Parses the first page's ImageDescription. `pixel_size` comes from that page's resolution tags.
Arrangement parse_tiff_description(const std::string& text, const Slice& page,
                                   const glm::dvec2& pixel_size);

}  // namespace demo::volume
