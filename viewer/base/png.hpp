#pragma once

#include "viewer/base/size.hpp"

#include <vector_types.h>

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace glcu::viewer {

/// Returns the pixels of a PNG file that is built into the library, with the top row first.
std::vector<uchar4> decode_png(std::string_view bytes);

/// Returns an RGB file. Row 0 of `pixels` is the bottom row, and their alpha is ignored.
std::vector<std::byte> encode_png(Size size, std::span<const uchar4> pixels);

}  // namespace glcu::viewer
