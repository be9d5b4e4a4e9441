#include "unit/transfer/reference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <sstream>
#include <string_view>

namespace glcu::test {
namespace {

constexpr double float_rounding = 0x1p-24;

/// A number, and how far float arithmetic may stray from it.
struct Expected {
    double value = 0;
    double slack = 0;
};

struct NumberFormat {
    double low = 0;  ///< These two are for integers.
    double high = 0;
    int mantissa_bits = 0;  ///< These two are for floats.
    int exponent_bits = 0;
};

NumberFormat number_format(ElementType type) {
    constexpr std::array<NumberFormat, 10> formats{{{0, 255},
                                                    {0, 65535},
                                                    {0, 4294967295.0},
                                                    {-128, 127},
                                                    {-32768, 32767},
                                                    {-2147483648.0, 2147483647},
                                                    {0, 0, 10, 5},
                                                    {0, 0, 7, 8},
                                                    {0, 0, 23, 8},
                                                    {0, 0, 52, 11}}};
    return formats[static_cast<size_t>(type)];
}

double stored_number(ElementType type, std::span<const std::byte> bytes, std::ptrdiff_t element) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes[static_cast<size_t>(element) * element_size(type)],
                element_size(type));
    const auto [low, high, mantissa_bits, exponent_bits] = number_format(type);
    if (exponent_bits == 0) {
        const auto number = static_cast<double>(bits);
        return number > high ? number - (high - low + 1) : number;
    }
    const int largest = (1 << exponent_bits) - 1;
    const int exponent = static_cast<int>(bits >> mantissa_bits) & largest;
    const double fraction =
        std::ldexp(static_cast<double>(bits & ((1ULL << mantissa_bits) - 1)), -mantissa_bits);
    const double sign = bits >> (mantissa_bits + exponent_bits) == 0 ? 1 : -1;
    if (exponent == largest)
        return fraction == 0 ? sign * HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
    return sign *
           std::ldexp(fraction + (exponent > 0 ? 1 : 0), std::max(exponent, 1) - largest / 2);
}

std::ptrdiff_t element_at(const HostImage& image, int3 p, int channel) {
    return image.origin + p.x * image.strides.x + p.y * image.strides.y + p.z * image.strides.z +
           channel * image.strides.channel;
}

double unit_interval(double value) { return std::isnan(value) ? 0 : std::clamp(value, 0.0, 1.0); }

/// The stored number that stands for 1, or 0 if numbers stand for themselves.
double stored_one(const TransferCase& transfer, const HostImage& side) {
    const auto has_numbers = [&](const HostImage& image) {
        if (transfer.from.is_surface() || transfer.to.is_surface()) return image.integer_format;
        return image.type >= ElementType::uint32 && image.type <= ElementType::int32;
    };
    if (has_numbers(transfer.from) || has_numbers(transfer.to)) return 0;
    return side.type <= ElementType::uint16 ? number_format(side.type).high : 0;
}

/// The letters of the channels, as they are stored.
std::string letters(ChannelOrder order, int channels) {
    if (channels < 3) return channels == 1 ? "r" : "rg";
    std::string all = std::array{"rgba", "bgra", "argb", "abgr"}[static_cast<size_t>(order)];
    if (channels == 3) std::erase(all, 'a');
    return all;
}

double video_colour(const HostImage& image, int3 p, size_t colour) {
    const VideoFrame& frame = image.video;
    const int row = frame.top_first ? frame.extent.y - 1 - p.y : p.y;
    const bool ten_bits = frame.format == VideoFormat::p010;
    const auto sample = [&](std::ptrdiff_t element) {
        return stored_number(image.type, image.bytes, element) / (ten_bits ? 64 : 1);
    };
    const std::ptrdiff_t pair = element_at(image, {p.x / 2 * 2, row / 2, 0}, 1);
    const double steps = ten_bits ? 4 : 1;
    const double largest = ten_bits ? 1023 : 255;
    const bool full = frame.range == YuvRange::full;
    const double luma = sample(element_at(image, {p.x, row, 0}, 0));
    const double y = full ? luma / largest : (luma / steps - 16) / 219;
    const double cb = (sample(pair) - 128 * steps) / (full ? largest : 224 * steps);
    const double cr = (sample(pair + 1) - 128 * steps) / (full ? largest : 224 * steps);

    const auto matrix = static_cast<size_t>(frame.matrix);
    const double kr = std::array{0.299, 0.2126, 0.2627}[matrix];
    const double kb = std::array{0.114, 0.0722, 0.0593}[matrix];
    const double r = y + 2 * (1 - kr) * cr;
    const double b = y + 2 * (1 - kb) * cb;
    return unit_interval(std::array{r, (y - kr * r - kb * b) / (1 - kr - kb), b}[colour]);
}

Expected with_options(Expected number, const TransferOptions& options, size_t colour) {
    const Srgb srgb = colour == 3 ? Srgb::keep : options.srgb;
    if (srgb == Srgb::decode) {
        const double v = unit_interval(number.value);
        number = {v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4),
                  2.4 * std::min(number.slack, 1e-5) + 2e-6};
    }
    const auto part = [colour](float4 v) { return std::array{v.x, v.y, v.z, v.w}[colour]; };
    const double scale = part(options.scale);
    const double bias = part(options.bias);
    if (scale != 1 || bias != 0) {
        number.value = number.value * scale + bias;
        number.slack = number.slack * std::abs(scale) + float_rounding * std::abs(number.value);
    }
    if (srgb == Srgb::encode) {
        const double v = unit_interval(number.value);
        number = {v < 0.0031308 ? v * 12.92 : 1.055 * std::pow(v, 1 / 2.4) - 0.055,
                  (v == number.value ? 12.92 * number.slack : 0) + 2e-6};
    }
    return number;
}

/// The value of the channel named `letter`. `stored` has the letters of the source.
Expected expected_at(const TransferCase& transfer, int3 p, char letter, std::string_view stored) {
    const HostImage& from = transfer.from;
    const size_t colour = std::string_view{"rgba"}.find(letter);
    const bool grey = transfer.options.grey || (from.channels == 1 && transfer.to.channels >= 3);
    const size_t index = stored.find(grey && letter != 'a' ? 'r' : letter);
    if (index == std::string_view::npos) return {letter == 'a' ? 1.0 : 0.0};
    if (from.holder == Holder::video)
        return with_options({video_colour(from, p, index), 5e-7}, transfer.options, colour);

    Expected number{
        stored_number(from.type, from.bytes, element_at(from, p, static_cast<int>(index)))};
    if (const double one = stored_one(transfer, from); one != 0)
        number = {number.value / one, float_rounding * number.value / one};
    return with_options(number, transfer.options, colour);
}

bool is_nearest(double actual, Expected expected, ElementType type, double one) {
    const NumberFormat format = number_format(type);
    if (!std::isfinite(expected.value)) expected.slack = 0;
    if (format.exponent_bits == 0) {
        if (std::isnan(expected.value)) return actual == 0;
        if (one != 0) expected = {expected.value * one, (expected.slack + float_rounding) * one};
        const double clamped = std::clamp(expected.value, format.low, format.high);
        if (std::abs(clamped - expected.value) > expected.slack) return actual == clamped;
        return std::abs(actual - clamped) <= 0.5 + expected.slack;
    }
    if (std::isnan(expected.value)) return std::isnan(actual);
    if (std::isinf(expected.value)) return actual == expected.value;
    const int highest = (1 << (format.exponent_bits - 1)) - 1;
    const double reach = std::abs(expected.value) + expected.slack;
    const int exponent = std::clamp(std::ilogb(reach), 1 - highest, highest);
    const double half_step = std::ldexp(0.5, exponent - format.mantissa_bits);
    if (std::isinf(actual))
        return reach >= std::ldexp(2.0, highest) - half_step &&
               (actual > 0) == (expected.value > 0);
    return std::abs(actual - expected.value) <= half_step + expected.slack;
}

}  // namespace

std::string first_error(const TransferCase& transfer, std::span<const std::byte> result) {
    const HostImage& to = transfer.to;
    if (result.size() != to.bytes.size()) return "the result has the wrong size";
    const bool video = transfer.from.holder == Holder::video;
    const std::string from_letters =
        video ? "rgb" : letters(transfer.options.source_order, transfer.from.channels);
    const std::string to_letters = letters(transfer.options.destination_order, to.channels);
    const double one = stored_one(transfer, to);
    const size_t size = element_size(to.type);

    Bytes restored{result.begin(), result.end()};
    const int3 extent = transfer.extent;
    for (int index = 0; index < extent.x * extent.y * extent.z * to.channels; ++index) {
        const int pixel = index / to.channels;
        const int3 p{pixel % extent.x, pixel / extent.x % extent.y, pixel / extent.x / extent.y};
        const char letter = to_letters[static_cast<size_t>(index % to.channels)];
        const std::ptrdiff_t element = element_at(to, p, index % to.channels);
        const double actual = stored_number(to.type, result, element);
        const Expected expected = expected_at(transfer, p, letter, from_letters);
        if (!is_nearest(actual, expected, to.type, one)) {
            std::ostringstream out;
            out.precision(17);
            out << letter << " at (" << p.x << ", " << p.y << ", " << p.z << ") is " << actual
                << ", not " << expected.value * std::max(one, 1.0) << ": " << transfer.describe();
            return out.str();
        }
        const size_t at = static_cast<size_t>(element) * size;
        std::memcpy(&restored[at], &to.bytes[at], size);
    }
    if (std::memcmp(restored.data(), to.bytes.data(), restored.size()) == 0) return {};
    return "bytes outside the destination changed: " + transfer.describe();
}

}  // namespace glcu::test
