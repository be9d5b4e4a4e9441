#pragma once

// Describes arrays as glcu::AnyPixels.

#include <limits>
#include <string_view>

#include <glcu/pixels.hpp>

#include "core/array_view.hpp"

namespace glcu::python {

/// The type in which AnyPixels can hold the values of `dtype`.
inline Dtype pixel_dtype(Dtype dtype) {
    if (dtype == Dtype::boolean) return Dtype::float32;
    return dtype == Dtype::int64 || dtype == Dtype::uint64 ? Dtype::float64 : dtype;
}

/// `axes` has a letter for each of the array's axes: w, h, d, c, or any other for one of length 1.
/// The array is aligned, and has a type that pixel_dtype() returns.
inline AnyPixels pixels_of(const ArrayView& array, std::string_view axes) {
    AnyPixels pixels{array.data, static_cast<ElementType>(array.dtype), {1, 1, 1}};
    for (size_t axis = 0; axis < axes.size(); ++axis) {
        const std::int64_t length = array.shape.at(axis);
        if (length > std::numeric_limits<int>::max()) {
            fail(Reason::out_of_capacity,
                 {"axis ", axis, " of ", array.label(), " must be shorter than 2^31"});
        }
        const auto set = [&](int& extent, std::ptrdiff_t& stride) {
            extent = static_cast<int>(length);
            stride = length > 1 ? array.strides[axis] / size_of(array.dtype) : 0;
        };
        if (axes[axis] == 'w') set(pixels.extent.x, pixels.strides.x);
        if (axes[axis] == 'h') set(pixels.extent.y, pixels.strides.y);
        if (axes[axis] == 'd') set(pixels.extent.z, pixels.strides.z);
        if (axes[axis] == 'c') set(pixels.channels, pixels.strides.channel);
    }
    return pixels;
}

}  // namespace glcu::python
