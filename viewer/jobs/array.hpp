#pragma once

#include <glcu/pixels.hpp>
#include <glcu/viewer_options.hpp>

#include <cuda_fp16.h>

#include <cmath>
#include <cstdint>

namespace glcu::viewer {

/// Whether `value` is neither NaN nor infinite.
template <class Real>
GLCU_HOST_DEVICE bool is_finite(Real value) {
    return fabs(value) < static_cast<Real>(HUGE_VALF);
}

/// The viewer's copy of an array. It has the original's element type, and is always planar.
struct Array {
    const void* data = nullptr;
    ElementType type = ElementType::uint8;
    int3 extent{};
    int channels = 0;       ///< 0 if there is no array.
    bool top_down = false;  ///< Whether the caller counts rows from the top, as in a tensor.

    [[nodiscard]] GLCU_HOST_DEVICE unsigned pixels() const {
        return static_cast<unsigned>(extent.x) * static_cast<unsigned>(extent.y) *
               static_cast<unsigned>(extent.z);
    }

    [[nodiscard]] GLCU_HOST_DEVICE unsigned index_of(int3 at) const {
        return static_cast<unsigned>((((at.z * extent.y) + at.y) * extent.x) + at.x);
    }

    [[nodiscard]] GLCU_HOST_DEVICE int3 coordinate_of(unsigned pixel) const {
        const auto row = static_cast<int>(pixel / static_cast<unsigned>(extent.x));
        return {static_cast<int>(pixel) - (row * extent.x), row % extent.y, row / extent.y};
    }

    /// The index of an element. Those of channel 0 are the indices of the pixels.
    [[nodiscard]] GLCU_HOST_DEVICE unsigned element(unsigned pixel, int channel) const {
        return (static_cast<unsigned>(channel) * pixels()) + pixel;
    }

    /// The channels other than alpha.
    [[nodiscard]] GLCU_HOST_DEVICE int color_channels() const {
        return channels < 3 ? channels : 3;
    }

    /// Whether a float cannot hold every value. Doubles are slow on most GPUs, so only these types
    /// use them.
    [[nodiscard]] GLCU_HOST_DEVICE bool needs_double() const {
        return type == ElementType::float64 || type == ElementType::int32 ||
               type == ElementType::uint32;
    }

    template <class Real>
    [[nodiscard]] GLCU_HOST_DEVICE Real load(unsigned index) const {
        switch (type) {
            case ElementType::uint8: return static_cast<Real>(at<std::uint8_t>(index));
            case ElementType::uint16: return static_cast<Real>(at<std::uint16_t>(index));
            case ElementType::uint32: return static_cast<Real>(at<std::uint32_t>(index));
            case ElementType::int8: return static_cast<Real>(at<std::int8_t>(index));
            case ElementType::int16: return static_cast<Real>(at<std::int16_t>(index));
            case ElementType::int32: return static_cast<Real>(at<std::int32_t>(index));
            case ElementType::float16: return __half2float(at<__half>(index));
            case ElementType::bfloat16:
                return detail::same_bytes<float>(unsigned{at<std::uint16_t>(index)} << 16U);
            case ElementType::float64: return static_cast<Real>(at<double>(index));
            case ElementType::float32: break;
        }
        return at<float>(index);
    }

private:
    template <class T>
    [[nodiscard]] GLCU_HOST_DEVICE T at(unsigned index) const {
        return static_cast<const T*>(data)[index];
    }
};

/// Maps a range of values to 0..1.
class Scale {
public:
    Scale() = default;

    /// The ends must be finite and differ.
    explicit Scale(ValueRange range)
        : low_{range.low},
          high_{range.high},
          short_low_{static_cast<float>(range.low)},
          short_width_{static_cast<float>(range.high - range.low)},
          // The ends must survive as floats to well within one entry of the colour map.
          fits_float_{fabs(range.low) + fabs(range.high) < 1e30 && fabsf(short_width_) > 1e-30F &&
                      fabs(range.low - short_low_) < 1e-4 * fabsf(short_width_)} {}

    /// The place of an element in the range, which may lie outside 0..1. It is NaN only if the
    /// element is NaN or infinite.
    [[nodiscard]] GLCU_HOST_DEVICE float place(const Array& array, unsigned index) const {
        if (fits_float_ && !array.needs_double()) {
            const auto value = array.load<float>(index);
            return is_finite(value) ? (value - short_low_) / short_width_ : NAN;
        }
        const auto value = array.load<double>(index);
        return is_finite(value) ? place(value) : NAN;
    }

    [[nodiscard]] GLCU_HOST_DEVICE float place(double value) const {
        // Halving keeps the differences finite, but would lose the smallest subnormal numbers.
        const double part = is_finite(high_ - low_) ? 1.0 : 0.5;
        return static_cast<float>(((part * value) - (part * low_)) /
                                  ((part * high_) - (part * low_)));
    }

private:
    double low_ = 0.0;
    double high_ = 1.0;
    float short_low_ = 0.0F;
    float short_width_ = 1.0F;
    bool fits_float_ = true;
};

GLCU_HOST_DEVICE inline bool is_nan(float place) { return !(fabsf(place) >= 0.0F); }
GLCU_HOST_DEVICE inline float saturated(float place) { return fminf(fmaxf(place, 0.0F), 1.0F); }

/// The colour of NaN and infinity, which no colour map has.
GLCU_HOST_DEVICE constexpr uchar4 non_finite_color() { return {255, 0, 255, 255}; }

/// The colour behind images and points.
GLCU_HOST_DEVICE constexpr uchar4 backdrop_color() { return {24, 27, 35, 255}; }

}  // namespace glcu::viewer
