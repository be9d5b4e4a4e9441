#pragma once

// Cameras store a picture as the sensor saw it, and record in EXIF data how to turn it upright.

#include "common/image.hpp"

#include <optional>
#include <span>

namespace demo::cook {

/// Returns the orientation, from 1 to 8, in data that starts with "Exif" and two zero bytes.
[[nodiscard]] std::optional<int> exif_orientation(std::span<const unsigned char> exif);

/// `stored` has its top row first, as in a file. An absent or invalid orientation means no turn.
[[nodiscard]] Image upright(std::span<const Rgba> stored, Size size,
                            std::optional<int> orientation);

}  // namespace demo::cook
