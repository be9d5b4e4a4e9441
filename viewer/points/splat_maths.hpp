#pragma once

// Splatting has two passes. The first keeps the smallest key at each pixel, which identifies the
// nearest particle. The second turns the keys into texels, so colours are read once per pixel
// instead of once per particle.

#include "viewer/points/splat_view.hpp"

#include <glcu/span.hpp>

#include <cmath>

namespace glcu::viewer {

/// The depth's bits in the upper half, and the particle's index in the lower. Positive floats
/// compare in the same order as their bits.
using SplatKey = unsigned long long;
inline constexpr SplatKey empty_key = ~SplatKey{0};

/// x and y are the normal in view space, z is the depth (0 where there is no particle), and w is
/// the colour as the number 0xBBGGRR.
using SplatTexel = float4;

/// A particle after projection. Everything but the depth is in pixels.
struct Disc {
    float x;
    float y;
    float radius;
    float depth;
};

/// These must match the constants in particles_view.glsl.
inline constexpr float near_depth = 0.1F;
inline constexpr float max_disc_radius = 48.0F;

GLCU_HOST_DEVICE inline float along(float4 axis, float4 point) {
    return (axis.x * point.x) + (axis.y * point.y) + (axis.z * point.z) + axis.w;
}

GLCU_HOST_DEVICE inline Disc project(const SplatView& view, float4 position) {
    const float depth = along(view.forward, position);
    const float scale = view.focal / depth;
    return {(0.5F * static_cast<float>(view.size.x)) + (scale * along(view.right, position)),
            (0.5F * static_cast<float>(view.size.y)) + (scale * along(view.up, position)),
            fminf(scale * view.radius, max_disc_radius), depth};
}

GLCU_HOST_DEVICE inline SplatKey make_key(float depth, unsigned index) {
    return SplatKey{glcu::detail::same_bytes<unsigned>(depth)} << 32U | index;
}

GLCU_HOST_DEVICE inline float depth_of(SplatKey key) {
    return glcu::detail::same_bytes<float>(static_cast<unsigned>(key >> 32U));
}

/// The offset from the disc's centre to the pixel's centre, in radii.
GLCU_HOST_DEVICE inline float2 offset_in(const Disc& disc, int x, int y) {
    const float inverse = 1.0F / disc.radius;
    return {(static_cast<float>(x) + 0.5F - disc.x) * inverse,
            (static_cast<float>(y) + 0.5F - disc.y) * inverse};
}

/// Calls `emit(pixel index, key)` for each pixel that the particle covers. A particle so small that
/// it could miss every pixel centre covers the pixel that contains it.
template <class Emit>
GLCU_HOST_DEVICE void splat(const SplatView& view, float4 position, unsigned index, Emit emit) {
    const Disc disc = project(view, position);
    const bool tiny = disc.radius < 0.71F;
    const float reach = tiny ? 0.0F : disc.radius;
    const auto width = static_cast<float>(view.size.x);
    const auto height = static_cast<float>(view.size.y);
    if (!(disc.depth > near_depth && disc.x + reach >= 0.0F && disc.x - reach < width &&
          disc.y + reach >= 0.0F && disc.y - reach < height)) {
        return;
    }
    if (tiny) {
        emit((static_cast<int>(disc.y) * view.size.x) + static_cast<int>(disc.x),
             make_key(disc.depth, index));
        return;
    }
    const int first_x = static_cast<int>(fmaxf(disc.x - reach, 0.0F));
    const int first_y = static_cast<int>(fmaxf(disc.y - reach, 0.0F));
    const int last_x = static_cast<int>(fminf(disc.x + reach, width - 1.0F));
    const int last_y = static_cast<int>(fminf(disc.y + reach, height - 1.0F));
    for (int y = first_y; y <= last_y; ++y) {
        for (int x = first_x; x <= last_x; ++x) {
            const float2 offset = offset_in(disc, x, y);
            const float rise = 1.0F - (offset.x * offset.x) - (offset.y * offset.y);
            if (rise < 0.0F) continue;
            const float depth = fmaxf(disc.depth - (view.radius * sqrtf(rise)), near_depth);
            emit((y * view.size.x) + x, make_key(depth, index));
        }
    }
}

/// The second pass: computes one pixel's texel.
struct Resolve {
    SplatView view;
    const SplatKey* keys;
    const float4* positions;
    const uchar4* colors;

    GLCU_HOST_DEVICE SplatTexel operator()(int2 pixel) const {
        const SplatKey key = keys[(pixel.y * view.size.x) + pixel.x];
        if (key == empty_key) return {};
        const auto index = static_cast<unsigned>(key);
        const float depth = depth_of(key);
        // A sphere of about one pixel has no visible shape, so its normal comes from the
        // neighbouring depths.
        const float2 normal = view.radius * view.focal > 1.2F * depth
                                  ? offset_in(project(view, positions[index]), pixel.x, pixel.y)
                                  : surface_normal(pixel, depth);
        const uchar4 color = colors[index];
        return {normal.x, normal.y, depth,
                static_cast<float>(color.x | (color.y << 8U) | (color.z << 16U))};
    }

    GLCU_HOST_DEVICE float2 surface_normal(int2 pixel, float depth) const {
        constexpr int step = 3;
        const float run = step * depth / view.focal;
        const float max_rise = 3.0F * run;
        const auto rise = [&](int x, int y) {
            if (x < 0 || y < 0 || x >= view.size.x || y >= view.size.y) return 0.0F;
            const SplatKey key = keys[(y * view.size.x) + x];
            return key == empty_key ? max_rise
                                    : fminf(fmaxf(depth_of(key) - depth, -max_rise), max_rise);
        };
        const float x = (rise(pixel.x + step, pixel.y) - rise(pixel.x - step, pixel.y)) / (2 * run);
        const float y = (rise(pixel.x, pixel.y + step) - rise(pixel.x, pixel.y - step)) / (2 * run);
        const float scale = 1.0F / sqrtf((x * x) + (y * y) + 1.0F);
        return {x * scale, y * scale};
    }
};

}  // namespace glcu::viewer
