#pragma once

// The jobs before and after the splatter.

#include "viewer/jobs/image_jobs.hpp"
#include "viewer/jobs/measure_jobs.hpp"
#include "viewer/points/splat_maths.hpp"

namespace glcu::viewer {

/// Converts points to the splatter's positions, in the box from -1 to 1, and to its colours.
struct PreparePoints {
    Array positions;
    Array values;
    Scale x;
    Scale y;
    Scale z;
    Palette palette;
    float4* placed;
    uchar4* colors;

    [[nodiscard]] unsigned items() const { return positions.pixels(); }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        thread.for_each(positions.pixels(), [&](unsigned point) {
            const auto along = [&](const Scale& scale, int axis) {
                if (axis >= positions.channels) return 0.0F;
                return (2.0F * scale.place(positions, positions.element(point, axis))) - 1.0F;
            };
            // The splatter leaves out a point with a NaN coordinate.
            placed[point] = {along(x, 0), along(y, 1), along(z, 2), 1.0F};
            float4 color{0.62F, 0.8F, 1.0F, 1.0F};
            const bool finite = values.channels == 0 || palette.find(values, point, color);
            colors[point] = finite ? to_unorm8(color) : non_finite_color();
        });
    }
};

/// Lights the splats from the upper left, with one call for each pixel of the pane.
struct ShadePoints {
    Resolve resolve;

    GLCU_HOST_DEVICE uchar4 operator()(int2 pixel) const {
        const SplatTexel splat = resolve(pixel);
        if (splat.z == 0.0F) return backdrop_color();
        const float facing = sqrtf(fmaxf(1.0F - (splat.x * splat.x) - (splat.y * splat.y), 0.0F));
        const float lit = fmaxf((-0.35F * splat.x) + (0.45F * splat.y) + (0.82F * facing), 0.0F);
        // Points behind the origin grow darker, which shows the depth of a sparse cloud.
        const float far = saturated((splat.z - resolve.view.forward.w) / 1.7F);
        const float light = (0.4F + (0.6F * lit)) * (1.0F - (0.5F * far)) / 255.0F;
        const auto color = static_cast<unsigned>(splat.w);
        return to_unorm8(float4{light * static_cast<float>(color & 255U),
                                light * static_cast<float>((color >> 8U) & 255U),
                                light * static_cast<float>(color >> 16U), 1.0F});
    }
};

/// Finds the point that is drawn nearest to a pixel, within a few pixels.
struct PickPoint {
    const SplatKey* keys;
    int2 size;
    int2 pixel;
    unsigned* point;

    [[nodiscard]] static unsigned items() { return 1; }

    GLCU_HOST_DEVICE void operator()(Thread thread) const {
        if (thread.index != 0) return;
        constexpr int reach = 4;
        int nearest = (reach * reach) + 1;
        *point = no_pixel;
        for (int y = pixel.y - reach; y <= pixel.y + reach; ++y) {
            for (int x = pixel.x - reach; x <= pixel.x + reach; ++x) {
                const int away = ((x - pixel.x) * (x - pixel.x)) + ((y - pixel.y) * (y - pixel.y));
                if (away >= nearest || x < 0 || y < 0 || x >= size.x || y >= size.y) continue;
                const SplatKey key = keys[(y * size.x) + x];
                if (key == empty_key) continue;
                nearest = away;
                *point = static_cast<unsigned>(key);
            }
        }
    }
};

}  // namespace glcu::viewer
