#pragma once

// Points to splat, and a measure of how far two splatters agree.

#include "particles/render/splatter.hpp"

#include <cmath>
#include <cstddef>
#include <random>
#include <span>
#include <vector>

namespace demo::particles {

/// Points with random colours at random positions in the box.
struct Cloud {
    explicit Cloud(std::size_t count) : positions(count), colors(count) {
        std::minstd_rand random;
        std::uniform_real_distribution<float> coordinate{-1.0F, 1.0F};
        const auto channel = [&] { return static_cast<unsigned char>(random() >> 8U); };
        for (float4& position : positions) {
            position = {coordinate(random), coordinate(random), coordinate(random), 1.0F};
        }
        for (uchar4& color : colors) color = {channel(), channel(), channel(), 255};
    }

    std::vector<float4> positions;
    std::vector<uchar4> colors;
};

/// Among the pixels that either picture covers, returns the fraction that show the same particle
/// with the same normal. Rounding can move a particle into the next pixel, so this is seldom
/// exactly 1. It is NaN if both pictures are empty.
inline double agreement(std::span<const SplatTexel> first, std::span<const SplatTexel> second) {
    double covered = 0.0;
    double alike = 0.0;
    for (std::size_t index = 0; index < first.size(); ++index) {
        const SplatTexel a = first[index];
        const SplatTexel b = second[index];
        if (a.z == 0.0F && b.z == 0.0F) continue;
        ++covered;
        if (a.w == b.w && std::abs(a.z - b.z) < 1e-3F && std::hypot(a.x - b.x, a.y - b.y) < 0.02F) {
            ++alike;
        }
    }
    return alike / covered;
}

}  // namespace demo::particles
