#pragma once

// Puts arrays, coordinates and values into words.

#include "viewer/processor/processor.hpp"

#include <array>
#include <string>

namespace glcu::viewer {

/// Such as "16 of 640x480, 3 x uint8".
std::string describe_frame(const FrameHeader& header);

/// Such as "x 3  y 7", with rows counted as the caller counts them.
std::string describe_pixel(Kind kind, const Array& array, unsigned pixel);

/// The shortest text from which the value can be read back exactly.
std::string exact_text(double value, ElementType type);

/// A short text for a value on an axis, with enough digits to tell places in `range` apart.
std::string axis_text(double value, ValueRange range);

class PixelReader {
public:
    /// Fetches a pixel, and returns its value, or its channels in brackets.
    std::string read(Processor& processor, const Array& array, unsigned pixel);

private:
    Answer<std::array<double, 4>> values_;
};

}  // namespace glcu::viewer
