#pragma once

// Draws an image, or a grid of them, with one call for each pixel of the pane.

#include "viewer/jobs/array.hpp"

#include <glcu/convert.hpp>

namespace glcu::viewer {

/// Turns the pixels of an array into colours.
struct Palette {
    Scale scale;
    const uchar4* colors = nullptr;  ///< The 256 entries of the colour map.

    /// Sets `color`, from 0 to 1, unless a channel is NaN or infinite.
    GLCU_HOST_DEVICE bool find(const Array& array, unsigned pixel, float4& color) const {
        const auto channel = [&](int index, float missing) {
            return index < array.channels ? scale.place(array, array.element(pixel, index))
                                          : missing;
        };
        const float red = channel(0, 0.0F);
        const float green = channel(1, 0.0F);
        const float blue = channel(2, 0.0F);
        const float alpha = array.channels == 4 ? opacity(array, pixel) : 1.0F;
        if (is_nan(red) || is_nan(green) || is_nan(blue) || !is_finite(alpha)) return false;
        color = array.channels == 1
                    ? to_float(colors[to_unorm8(red)])
                    : float4{saturated(red), saturated(green), saturated(blue), saturated(alpha)};
        return true;
    }

private:
    GLCU_HOST_DEVICE static float opacity(const Array& array, unsigned pixel) {
        const auto alpha = array.load<float>(array.element(pixel, 3));
        switch (array.type) {
            case ElementType::float16:
            case ElementType::bfloat16:
            case ElementType::float32:
            case ElementType::float64: return alpha;
            case ElementType::uint16: return alpha / 65535.0F;
            default: return alpha / 255.0F;
        }
    }
};

/// The images of a batch side by side, in reading order. Its coordinates are in pixels of the
/// images, from the bottom left corner.
struct ImageGrid {
    int3 extent{};
    int columns = 1;
    int rows = 1;
    int gap = 0;

    [[nodiscard]] GLCU_HOST_DEVICE double width() const {
        return (static_cast<double>(columns) * (extent.x + gap)) - gap;
    }
    [[nodiscard]] GLCU_HOST_DEVICE double height() const {
        return (static_cast<double>(rows) * (extent.y + gap)) - gap;
    }

    /// Sets the coordinate in the array, unless the place, which is within the grid, is in a gap.
    GLCU_HOST_DEVICE bool find(unsigned x, unsigned y, int3& at) const {
        const auto across = static_cast<unsigned>(extent.x + gap);
        const auto up = static_cast<unsigned>(extent.y + gap);
        at = {static_cast<int>(x % across), static_cast<int>(y % up),
              ((rows - 1 - static_cast<int>(y / up)) * columns) + static_cast<int>(x / across)};
        return at.x < extent.x && at.y < extent.y && at.z < extent.z;
    }
};

struct ShadeImage {
    Array array;
    Palette palette;
    ImageGrid grid;
    double2 corner;  ///< The place in the grid of the pane's bottom left corner.
    double step;     ///< The side of one of the pane's pixels, in the grid.

    /// A pixel of the pane shows the mean of all that it covers, so that one NaN is seen however
    /// far out the view is zoomed.
    GLCU_HOST_DEVICE uchar4 operator()(int2 pixel) const {
        const uint2 across = covered(corner.x, pixel.x, grid.width());
        const uint2 up = covered(corner.y, pixel.y, grid.height());
        float4 sum{};
        float count = 0.0F;
        for (unsigned y = up.x; y < up.y; ++y) {
            for (unsigned x = across.x; x < across.y; ++x) {
                int3 at{};
                float4 color{};
                if (!grid.find(x, y, at)) continue;
                if (!palette.find(array, array.index_of(at), color)) return non_finite_color();
                sum = {sum.x + (color.w * color.x), sum.y + (color.w * color.y),
                       sum.z + (color.w * color.z), sum.w + color.w};
                ++count;
            }
        }
        if (count == 0.0F) return backdrop_color();
        const float checker = (count - sum.w) * (((pixel.x ^ pixel.y) & 8) == 0 ? 0.25F : 0.4F);
        return to_unorm8(float4{(sum.x + checker) / count, (sum.y + checker) / count,
                                (sum.z + checker) / count, 1.0F});
    }

private:
    /// The first and the end coordinate along one axis of what a pixel of the pane covers.
    [[nodiscard]] GLCU_HOST_DEVICE uint2 covered(double start, int pixel, double limit) const {
        const bool magnified = step <= 1.0;
        const double first = floor(start + (step * (pixel + (magnified ? 0.5 : 0.0))));
        const double end = magnified ? first + 1.0 : floor(start + (step * (pixel + 1.0)));
        return {static_cast<unsigned>(fmin(fmax(first, 0.0), limit)),
                static_cast<unsigned>(fmin(fmax(end, 0.0), limit))};
    }
};

}  // namespace glcu::viewer
