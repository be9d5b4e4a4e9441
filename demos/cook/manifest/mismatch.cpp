#include "cook/manifest/manifest.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace demo::cook {
namespace {

double default_tolerance(const Type& type, double expected) {
    const double scale = std::max(1.0, std::abs(expected));
    switch (type.scalar) {
        case Scalar::float16: return 2e-3 * scale;
        case Scalar::float32: return 1e-5 * scale;
        case Scalar::float64: return 1e-12 * scale;
        default: return is_texture(type) ? 1.0 : 0.0;
    }
}

bool agree(const Type& type, double actual, double expected, std::optional<double> tolerance) {
    if (std::isnan(expected)) return std::isnan(actual);
    if (std::isinf(expected)) return actual == expected;
    return std::abs(actual - expected) <= tolerance.value_or(default_tolerance(type, expected));
}

std::string describe(const GlcuSize& size) {
    std::string text = std::to_string(size.x);
    if (size.y != 1 || size.z != 1) text += " x " + std::to_string(size.y);
    if (size.z != 1) text += " x " + std::to_string(size.z);
    return text;
}

}  // namespace

std::optional<std::string> mismatch(const Type& type, const Value& actual, const Value& expected,
                                    std::optional<double> tolerance) {
    if (actual.bytes.empty() && expected.bytes.empty()) return std::nullopt;
    if (actual.bytes.size() != expected.bytes.size() ||
        describe(actual.size) != describe(expected.size)) {
        return "the size is " + describe(actual.size) + ", not " + describe(expected.size);
    }
    // A double cannot represent every 64-bit integer, so compare those byte by byte.
    const bool by_bytes =
        !tolerance && (type.scalar == Scalar::int64 || type.scalar == Scalar::uint64);
    const std::size_t width = size_of(type.scalar);
    const auto components = static_cast<std::size_t>(type.components);
    for (std::size_t at = 0; at < actual.bytes.size() / width; ++at) {
        const double got = read_scalar(type.scalar, actual.bytes, at);
        const double wanted = read_scalar(type.scalar, expected.bytes, at);
        if (by_bytes ? std::ranges::equal(std::span{actual.bytes}.subspan(at * width, width),
                                          std::span{expected.bytes}.subspan(at * width, width))
                     : agree(type, got, wanted, tolerance)) {
            continue;
        }
        std::ostringstream text;
        text.precision(width == 8 ? 17 : 8);
        if (has_size(type)) text << "element " << at / components << (components > 1 ? ", " : "");
        if (components > 1) text << "component " << at % components;
        if (text.view().empty()) text << "the value";
        text << " is " << got << ", not " << wanted;
        return text.str();
    }
    return std::nullopt;
}

}  // namespace demo::cook
