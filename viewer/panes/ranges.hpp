#pragma once

// Chooses what the caller has left to follow the data.

#include "viewer/panes/content.hpp"

namespace glcu::viewer {

ColorMap choose_colors(Kind kind, const ShowOptions& settings);

/// Returns a range whose ends differ, for an array whose finite values span `found`.
ValueRange choose_range(const Array& array, ValueRange found, ColorMap colors);

/// Returns the place in the range that best separates a subject from its background.
float choose_level(const Histogram& histogram, ColorMap colors);

}  // namespace glcu::viewer
