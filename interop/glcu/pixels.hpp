#pragma once

// Describes an image or a volume in device memory, in any layout, for glcu::transfer.
//
//     const auto chw = glcu::planar(network_output, {width, height, 1}, 3).flipped();
//     const auto hwc = glcu::interleaved(bytes, {width, height, 1}, 3);
//
// These are plain values that own nothing, and any C++ compiler can include this header. Nothing
// here throws or reads the memory; transfer() checks the description.

#include <cstddef>
#include <type_traits>

#include "glcu/detail/base/config.hpp"

// Declared here so that only the programs that use these types include CUDA's headers for them.
struct __half;         // NOLINT(readability-identifier-naming)
struct __nv_bfloat16;  // NOLINT(readability-identifier-naming)

namespace glcu {

/// The type of one channel of one pixel.
enum class ElementType {
    uint8,
    uint16,
    uint32,
    int8,
    int16,
    int32,
    float16,
    bfloat16,
    float32,
    float64,
};

/// The size of one element in bytes.
constexpr size_t element_size(ElementType type) {
    switch (type) {
        case ElementType::uint8:
        case ElementType::int8: return 1;
        case ElementType::uint32:
        case ElementType::int32:
        case ElementType::float32: return 4;
        case ElementType::float64: return 8;
        default: return 2;
    }
}

/// The distances between neighbouring elements, counted in elements as PyTorch and DLPack do. Any
/// of them may be negative. In a source they may also be zero, which repeats the data.
struct Strides {
    std::ptrdiff_t x = 0;
    std::ptrdiff_t y = 0;
    std::ptrdiff_t z = 0;
    std::ptrdiff_t channel = 0;
};

namespace detail {

template <class T>
constexpr ElementType element_type_of() {
    if constexpr (std::is_same_v<T, __half>) {
        return ElementType::float16;
    } else if constexpr (std::is_same_v<T, __nv_bfloat16>) {
        return ElementType::bfloat16;
    } else if constexpr (std::is_same_v<T, float>) {
        return ElementType::float32;
    } else if constexpr (std::is_same_v<T, double>) {
        return ElementType::float64;
    } else {
        static_assert(std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 4,
                      "glcu: the elements of Pixels are single channels: integers of 8, 16 or 32 "
                      "bits, __half, __nv_bfloat16, float or double");
        constexpr bool is_signed = std::is_signed_v<T>;
        if (sizeof(T) == 1) return is_signed ? ElementType::int8 : ElementType::uint8;
        if (sizeof(T) == 2) return is_signed ? ElementType::int16 : ElementType::uint16;
        return is_signed ? ElementType::int32 : ElementType::uint32;
    }
}

constexpr Strides planar_strides(int3 extent) {
    const std::ptrdiff_t slice = std::ptrdiff_t{extent.x} * extent.y;
    return {1, extent.x, slice, slice * extent.z};
}

constexpr Strides interleaved_strides(int3 extent, int channels) {
    const std::ptrdiff_t row = std::ptrdiff_t{extent.x} * channels;
    return {channels, row, row * extent.y, 1};
}

}  // namespace detail

/// Pixels whose element type is known only at run time. Every Pixels<T> converts to this.
struct AnyPixels {
    void* data = nullptr;  ///< The first channel of the pixel at (0, 0, 0).
    ElementType type = ElementType::uint8;
    int3 extent{};
    int channels = 1;
    Strides strides;
    bool read_only = false;  ///< If set, transfer() refuses these pixels as a destination.

    /// As Pixels::flipped().
    [[nodiscard]] AnyPixels flipped() const {
        AnyPixels other = *this;
        if (data != nullptr && extent.y > 0) {
            const auto size = static_cast<std::ptrdiff_t>(element_size(type));
            other.data = static_cast<std::byte*>(data) + (extent.y - 1) * strides.y * size;
        }
        other.strides.y = -strides.y;
        return other;
    }
};

/// Channel c of the pixel (x, y, z) is
/// `data[x * strides.x + y * strides.y + z * strides.z + c * strides.channel]`. Row 0 goes with
/// GL's bottom row. T is an integer of 8, 16 or 32 bits, __half, __nv_bfloat16, float or double,
/// and may be const in a source.
template <class T>
struct Pixels {
    static constexpr ElementType type = detail::element_type_of<detail::Mutable<T>>();

    T* data = nullptr;
    int3 extent{};     ///< In pixels. z is 1 for a 2D image.
    int channels = 1;  ///< 1 to 4.
    Strides strides;

    /// The same memory with its rows in the opposite order. Use it where the first row in memory is
    /// the top of the picture, as it is in image files and tensors.
    [[nodiscard]] Pixels flipped() const {
        const AnyPixels other = AnyPixels(*this).flipped();
        return {static_cast<T*>(other.data), extent, channels, other.strides};
    }

    operator AnyPixels() const {
        return {const_cast<detail::Mutable<T>*>(data),
                type,
                extent,
                channels,
                strides,
                std::is_const_v<T>};
    }

    template <class To, detail::EnableIf<detail::adds_const<T, To>> = 0>
    constexpr operator Pixels<To>() const {
        return {data, extent, channels, strides};
    }
};

/// One whole image or volume for each channel, with no padding: CHW, or CDHW.
template <class T>
constexpr Pixels<T> planar(T* data, int3 extent, int channels) {
    return {data, extent, channels, detail::planar_strides(extent)};
}

/// The channels of each pixel side by side, with no padding: HWC, or DHWC.
template <class T>
constexpr Pixels<T> interleaved(T* data, int3 extent, int channels) {
    return {data, extent, channels, detail::interleaved_strides(extent, channels)};
}

// The same two for an element type that is known only at run time.

constexpr AnyPixels planar(void* data, ElementType type, int3 extent, int channels) {
    return {data, type, extent, channels, detail::planar_strides(extent)};
}

constexpr AnyPixels interleaved(void* data, ElementType type, int3 extent, int channels) {
    return {data, type, extent, channels, detail::interleaved_strides(extent, channels)};
}

}  // namespace glcu
