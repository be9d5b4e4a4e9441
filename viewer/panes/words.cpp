#include "viewer/panes/words.hpp"

#include <glcu/detail/base/text.hpp>

#include <algorithm>
#include <charconv>

namespace glcu::viewer {
namespace {

template <class... Arguments>
std::string printed(Arguments... arguments) {
    std::array<char, 40> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), arguments...).ptr};
}

detail::Text describe_elements(const Array& array) {
    constexpr std::array names{"uint8", "uint16",  "uint32",   "int8",    "int16",
                               "int32", "float16", "bfloat16", "float32", "float64"};
    const char* name = names.at(static_cast<std::size_t>(array.type));
    return array.channels == 1 ? detail::Text{name} : detail::Text{array.channels, " x ", name};
}

}  // namespace

std::string describe_frame(const FrameHeader& header) {
    using detail::Text;
    const Array& array = header.arrays[0];
    const auto [x, y, z] = array.extent;
    Text shape{array.extent};
    if (header.kind == Kind::image) shape = Text{z > 1 ? Text{z, " of "} : "", x, "x", y};
    if (header.kind == Kind::points) shape = Text{array.pixels(), " points"};
    return Text{shape, ", ", describe_elements(array)}.str();
}

std::string describe_pixel(Kind kind, const Array& array, unsigned pixel) {
    using detail::Text;
    int3 at = array.coordinate_of(pixel);
    if (array.top_down) at.y = array.extent.y - 1 - at.y;
    if (kind == Kind::points) return Text{"point ", array.index_of(at)}.str();
    const Text flat{"x ", at.x, "  y ", at.y};
    if (kind == Kind::volume) return Text{flat, "  z ", at.z}.str();
    return (array.extent.z > 1 ? Text{"image ", at.z, "  ", flat} : flat).str();
}

std::string exact_text(double value, ElementType type) {
    if (std::isnan(value)) return "NaN";
    if (type == ElementType::float64) return printed(value);
    if (type >= ElementType::float16) return printed(static_cast<float>(value));
    return printed(static_cast<long long>(value));
}

std::string axis_text(double value, ValueRange range) {
    const double size = std::max(std::abs(range.low), std::abs(range.high));
    const double narrowness = std::log10(size / std::abs(range.high - range.low));
    const int digits = 4 + static_cast<int>(std::clamp(narrowness, 0.0, 13.0));
    // Whole numbers such as 65535 read better in full than with an exponent.
    if (std::abs(value) >= 1e4 && std::abs(value) < 1e7 && digits < 7) {
        return printed(std::llround(value));
    }
    return printed(value, std::chars_format::general, digits);
}

std::string PixelReader::read(Processor& processor, const Array& array, unsigned pixel) {
    const auto values = values_.get(processor, [&](std::array<double, 4>* result) {
        return ReadPixel{array, pixel, reinterpret_cast<double*>(result)};
    });
    std::string text = exact_text(values[0], array.type);
    for (std::size_t channel = 1; channel < static_cast<std::size_t>(array.channels); ++channel) {
        text += ", " + exact_text(values.at(channel), array.type);
    }
    return array.channels == 1 ? text : "(" + text + ")";
}

}  // namespace glcu::viewer
