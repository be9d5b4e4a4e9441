#pragma once

// The volumes and filters on which the tiled filters must equal the host reference.

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <limits>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "volume/filters/filters.hpp"

namespace demo::volume::filters {

using VoxelTypes = testing::Types<unsigned char, unsigned short, float>;

inline std::size_t count_of(int3 extent) {
    return static_cast<std::size_t>(std::ptrdiff_t{extent.x} * extent.y * extent.z);
}

/// Returns noise over the whole range of an integer type. Floats range from -1 to 2, with a few
/// special values.
template <Voxel T>
std::vector<T> noise(int3 extent, unsigned seed = 1) {
    std::mt19937 random{seed};
    std::vector<T> voxels(count_of(extent));
    for (T& voxel : voxels) {
        if constexpr (std::is_same_v<T, float>) {
            using Limits = std::numeric_limits<float>;
            constexpr float awkward[]{Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(),
                                      Limits::denorm_min(), -0.0F};
            const auto pick = random() % 200;
            voxel = pick < std::size(awkward)
                        ? awkward[pick]
                        : std::uniform_real_distribution<float>{-1, 2}(random);
        } else {
            voxel = static_cast<T>(random());
        }
    }
    return voxels;
}

template <Voxel T>
std::vector<T> reference(const Filter& filter, int3 extent, const std::vector<T>& source) {
    std::vector<T> target(source.size());
    apply_on_host<T>(filter, extent, source, target);
    return target;
}

/// Together these filters use every kernel, and include blurs of one, two and three passes.
inline std::vector<std::pair<std::string, Filter>> named_filters() {
    return {{"window", WindowLevel{.level = 0.4F, .width = 0.3F}},
            {"median", Median{}},
            {"gradient", Gradient{.spacing = {0.7F, 1.1F, 2.5F}, .gain = 1.3F}},
            {"no blur", Blur{{0, 0, 0}}},
            {"blur in y", Blur{{0, 1.5F, 0}}},
            {"blur in x and z", Blur{{0.2F, 0, 1}}},
            {"short blur", Blur{{1.5F, 1.3F, 1.4F}}},
            {"long blur", Blur{{max_sigma, 3.5F, 3.8F}}}};
}

/// Compares bit for bit. A failure reports the number of wrong voxels and lists the first few.
template <Voxel T>
testing::AssertionResult same_voxels(int3 extent, const std::vector<T>& actual,
                                     const std::vector<T>& expected) {
    testing::Message first;
    int wrong = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const auto bytes = [](T voxel) {
            return std::bit_cast<std::array<std::byte, sizeof(T)>>(voxel);
        };
        if (bytes(actual.at(i)) == bytes(expected[i]) || ++wrong > 4) continue;
        const auto at = static_cast<int>(i);
        first << "; (" << at % extent.x << ", " << at / extent.x % extent.y << ", "
              << at / extent.x / extent.y << ") is " << +actual[i] << ", not " << +expected[i];
    }
    if (wrong == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << wrong << " wrong in " << extent.x << 'x' << extent.y << 'x' << extent.z << " of "
           << sizeof(T) << "-byte voxels" << first;
}

}  // namespace demo::volume::filters
