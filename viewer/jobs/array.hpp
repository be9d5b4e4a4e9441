#pragma once

#include <glcu/pixels.hpp>
#include <glcu/viewer_options.hpp>

#include <cuda_fp16.h>

#include <cmath>
#include <cstdint>
#include <type_traits>

namespace glcu::viewer {

/// Whether `value` is neither NaN nor infinite.
template <class Real>
GLCU_HOST_DEVICE bool is_finite(Real value) {
    return fabs(value) < static_cast<Real>(HUGE_VALF);
}

/// Every `step`th index from `first` on, below `end`.
struct Indices {
    unsigned first;
    unsigned end;
    unsigned step;
};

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

    /// Converts a pixel's index in this copy to its index in the caller's array, or back.
    [[nodiscard]] GLCU_HOST_DEVICE unsigned flipped_if_top_down(unsigned pixel) const {
        if (!top_down) return pixel;
        const int3 at = coordinate_of(pixel);
        return index_of({at.x, extent.y - 1 - at.y, at.z});
    }

    template <class Real>
    [[nodiscard]] GLCU_HOST_DEVICE Real load(unsigned index) const {
        Real value{};
        with_elements([&](const auto* elements) { value = as<Real>(elements[index]); });
        return value;
    }

    /// Calls `f(index, value)` for each of the elements. It loads several before it uses any, since
    /// a GPU reaches the speed of its memory only with that many loads under way.
    template <class Real, class Function>
    GLCU_HOST_DEVICE void for_each(Indices indices, Function f) const {
        constexpr unsigned batch = 5;
        const unsigned end = indices.end;
        const unsigned step = indices.step;
        for (unsigned start = indices.first; start < end; start += batch * step) {
            Real values[batch]{};
            with_elements([&](const auto* elements) {
                for (unsigned k = 0; k < batch; ++k) {
                    const unsigned index = start + (k * step);
                    values[k] = as<Real>(elements[index < end ? index : start]);
                }
            });
            for (unsigned k = 0; k < batch; ++k) {
                if (start + (k * step) < end) f(start + (k * step), values[k]);
            }
        }
    }

private:
    struct Bfloat16 {
        std::uint16_t bits;
    };

    template <class Real, class Element>
    GLCU_HOST_DEVICE static Real as(Element element) {
        if constexpr (std::is_same_v<Element, __half>) {
            return __half2float(element);
        } else if constexpr (std::is_same_v<Element, Bfloat16>) {
            return detail::same_bytes<float>(unsigned{element.bits} << 16U);
        } else {
            return static_cast<Real>(element);
        }
    }

    /// Calls `f` with `data` as a pointer to the element type.
    template <class Function>
    GLCU_HOST_DEVICE void with_elements(Function f) const {
        switch (type) {
            case ElementType::uint8: f(static_cast<const std::uint8_t*>(data)); break;
            case ElementType::uint16: f(static_cast<const std::uint16_t*>(data)); break;
            case ElementType::uint32: f(static_cast<const std::uint32_t*>(data)); break;
            case ElementType::int8: f(static_cast<const std::int8_t*>(data)); break;
            case ElementType::int16: f(static_cast<const std::int16_t*>(data)); break;
            case ElementType::int32: f(static_cast<const std::int32_t*>(data)); break;
            case ElementType::float16: f(static_cast<const __half*>(data)); break;
            case ElementType::bfloat16: f(static_cast<const Bfloat16*>(data)); break;
            case ElementType::float32: f(static_cast<const float*>(data)); break;
            case ElementType::float64: f(static_cast<const double*>(data)); break;
        }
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
        return uses_floats(array) ? place_or_nan(array.load<float>(index))
                                  : place_or_nan(array.load<double>(index));
    }

    /// Calls `f` with the place of each of the elements.
    template <class Function>
    GLCU_HOST_DEVICE void for_each_place(const Array& array, Indices indices, Function f) const {
        if (uses_floats(array)) {
            array.for_each<float>(indices, [&](unsigned, float value) { f(place_or_nan(value)); });
        } else {
            array.for_each<double>(indices,
                                   [&](unsigned, double value) { f(place_or_nan(value)); });
        }
    }

    [[nodiscard]] GLCU_HOST_DEVICE float place(double value) const {
        // Halving keeps the differences finite, but would lose the smallest subnormal numbers.
        const double part = is_finite(high_ - low_) ? 1.0 : 0.5;
        return static_cast<float>(((part * value) - (part * low_)) /
                                  ((part * high_) - (part * low_)));
    }

private:
    [[nodiscard]] GLCU_HOST_DEVICE bool uses_floats(const Array& array) const {
        return fits_float_ && !array.needs_double();
    }

    [[nodiscard]] GLCU_HOST_DEVICE float place_or_nan(float value) const {
        return is_finite(value) ? (value - short_low_) / short_width_ : NAN;
    }

    [[nodiscard]] GLCU_HOST_DEVICE float place_or_nan(double value) const {
        return is_finite(value) ? place(value) : NAN;
    }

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
