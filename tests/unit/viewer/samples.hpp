#pragma once

// Arrays to show, and what the viewer's tests measure in its pictures, with or without a GPU.

#include "common/image.hpp"

#include <glcu/viewer.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace glcu::test {

/// A pane of this size has a picture of 200x200, between its heading and its legend.
inline constexpr int picture_side = 200;
inline constexpr int heading = 24;
inline constexpr ViewerOptions windowless{picture_side, picture_side + heading + 62,
                                          WindowMode::none};

inline constexpr demo::Rgba magenta{255, 0, 255, 255};
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();

inline demo::Image whole_png(Viewer& viewer) {
    const std::vector<std::byte> bytes = viewer.png();
    return demo::decode_image({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, "png()");
}

/// `y` counts from the top.
inline demo::Rgba pixel_at(const demo::Image& image, int x, int y) {
    const int index = ((image.size.height - 1 - y) * image.size.width) + x;
    return image.pixels.at(static_cast<std::size_t>(index));
}

/// The picture of a viewer's only pane.
inline demo::Image picture_of(Viewer& viewer) {
    const demo::Image whole = whole_png(viewer);
    demo::Image picture{{picture_side, picture_side}, {}};
    for (int y = picture_side - 1; y >= 0; --y) {
        for (int x = 0; x < picture_side; ++x)
            picture.pixels.push_back(pixel_at(whole, x, heading + y));
    }
    return picture;
}

inline long count_magenta(const demo::Image& image) {
    return std::ranges::count_if(
        image.pixels, [](demo::Rgba p) { return p.r > 3 * p.g + 40 && p.b > 3 * p.g + 40; });
}

/// A cube whose values fall from 1 at `centre` to 0 at `radius` from it. Both are in voxels.
inline std::vector<float> soft_ball(int side, float3 centre, float radius) {
    std::vector<float> values;
    for (int index = 0; index < side * side * side; ++index) {
        const auto along = [&](int stride) { return static_cast<float>(index / stride % side); };
        const float distance =
            std::hypot(along(1) - centre.x, along(side) - centre.y, along(side * side) - centre.z);
        values.push_back(std::max(1.0F - (distance / radius), 0.0F));
    }
    return values;
}

/// Whole numbers from 0 to 101, which every element type holds exactly. With so few, none lies near
/// the edge of a histogram's bin.
inline std::vector<double> whole_numbers(std::size_t count) {
    std::vector<double> values(count);
    for (std::size_t i = 0; i < count; ++i)
        values[i] = static_cast<double>((i * 37 + i / 1000) % 102);
    return values;
}

/// Compares the statistics with a plain count of `values`, whose range must follow the data.
inline void expect_statistics(const ArrayStatistics& found, std::vector<double> values) {
    EXPECT_EQ(found.nans, std::erase_if(values, [](double v) { return std::isnan(v); }));
    EXPECT_EQ(found.infinities, std::erase_if(values, [](double v) { return std::isinf(v); }));
    const auto [low, high] = std::ranges::minmax(values);
    EXPECT_EQ(found.min, low);
    EXPECT_EQ(found.max, high);
    std::vector<std::uint64_t> bins(256);
    for (const double value : values) {
        ++bins[static_cast<std::size_t>(std::min(256 * (value - low) / (high - low), 255.0))];
    }
    EXPECT_EQ(found.histogram, bins);
}

}  // namespace glcu::test
