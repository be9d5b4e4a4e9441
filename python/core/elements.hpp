#pragma once

// Copies the elements of an array to another layout, and converts the types that glcu::transfer
// lacks. It also merges two versions of an array. The same code runs in a kernel and on the host.

#include <cmath>
#include <cstring>

#include "core/array_view.hpp"

namespace glcu::python {

struct ElementSide {
    static constexpr int most_axes = 8;

    std::byte* data = nullptr;
    Dtype dtype = Dtype::uint8;
    std::int64_t strides[most_axes]{};
};

struct ElementJob {
    ElementSide from;
    ElementSide to;
    std::int64_t shape[ElementSide::most_axes]{};
    int axes = 0;
    int size = 0;  ///< Of one element of the source, in bytes.
    std::int64_t count = 1;
};

/// The arrays have the same shape. If their types differ, each is bool or has 32- or 64-bit floats
/// or 64-bit integers.
inline ElementJob plan_elements(const ArrayView& from, const ArrayView& to) {
    ElementJob job{{from.data, from.dtype}, {to.data, to.dtype}};
    job.size = static_cast<int>(size_of(from.dtype));
    for (size_t axis = 0; axis < from.shape.size(); ++axis) {
        if (from.shape[axis] == 1) continue;
        if (job.axes == ElementSide::most_axes) {
            fail(Reason::invalid_argument, {from.label(), " is not contiguous and has more than ",
                                            job.axes, " axes; make it contiguous first"});
        }
        job.count *= from.shape[axis];
        job.shape[job.axes] = from.shape[axis];
        job.from.strides[job.axes] = from.strides[axis];
        job.to.strides[job.axes] = to.strides[axis];
        ++job.axes;
    }
    return job;
}

// Only an array on the host may be misaligned.

template <class T>
GLCU_HOST_DEVICE T load_element(const std::byte* address) {
#if defined(__CUDA_ARCH__)
    return *reinterpret_cast<const T*>(address);
#else
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
#endif
}

template <class T>
GLCU_HOST_DEVICE void store_element(std::byte* address, T value) {
    *reinterpret_cast<T*>(address) = value;
}

GLCU_HOST_DEVICE inline double load_number(const std::byte* address, Dtype dtype) {
    switch (dtype) {
        case Dtype::boolean: return load_element<std::uint8_t>(address) != 0 ? 1 : 0;
        case Dtype::int64: return static_cast<double>(load_element<std::int64_t>(address));
        case Dtype::uint64: return static_cast<double>(load_element<std::uint64_t>(address));
        case Dtype::float32: return load_element<float>(address);
        default: return load_element<double>(address);
    }
}

/// Rounds and clamps as glcu::transfer does. The limits are doubles that fit in `T`.
template <class T>
GLCU_HOST_DEVICE T to_integer(double value, double lowest, double highest) {
    if (value != value) return 0;  // NOLINT(misc-redundant-expression): NaN
    return static_cast<T>(rint(fmin(fmax(value, lowest), highest)));
}

GLCU_HOST_DEVICE inline void store_number(std::byte* address, Dtype dtype, double value) {
    switch (dtype) {
        case Dtype::boolean: store_element<std::uint8_t>(address, value != 0 ? 1 : 0); break;
        case Dtype::int64:
            store_element(address, to_integer<std::int64_t>(value, -0x1p63, 0x1p63 - 1024));
            break;
        case Dtype::uint64:
            store_element(address, to_integer<std::uint64_t>(value, 0, 0x1p64 - 2048));
            break;
        case Dtype::float32: store_element(address, static_cast<float>(value)); break;
        default: store_element(address, value); break;
    }
}

/// `index` counts in C order.
GLCU_HOST_DEVICE inline void copy_element(const ElementJob& job, std::int64_t index) {
    const std::byte* from = job.from.data;
    std::byte* to = job.to.data;
    for (int axis = job.axes; axis-- > 0;) {
        const std::int64_t position = index % job.shape[axis];
        index /= job.shape[axis];
        from += position * job.from.strides[axis];
        to += position * job.to.strides[axis];
    }
    if (job.from.dtype != job.to.dtype) {
        store_number(to, job.to.dtype, load_number(from, job.from.dtype));
    } else if (job.size == 1) {
        store_element(to, load_element<std::uint8_t>(from));
    } else if (job.size == 2) {
        store_element(to, load_element<std::uint16_t>(from));
    } else if (job.size == 4) {
        store_element(to, load_element<std::uint32_t>(from));
    } else {
        store_element(to, load_element<std::uint64_t>(from));
    }
}

/// Three packed arrays. Where `ours` still equals `base`, it gets the element of `theirs`.
struct MergeJob {
    std::byte* ours = nullptr;
    const std::byte* base = nullptr;
    const std::byte* theirs = nullptr;
    int size = 0;  ///< Of one element, in bytes.
    std::int64_t count = 0;
};

template <class Word>
GLCU_HOST_DEVICE void merge_word(const MergeJob& job, std::int64_t at) {
    if (load_element<Word>(job.ours + at) == load_element<Word>(job.base + at))
        store_element(job.ours + at, load_element<Word>(job.theirs + at));
}

GLCU_HOST_DEVICE inline void merge_element(const MergeJob& job, std::int64_t index) {
    const std::int64_t at = index * job.size;
    switch (job.size) {
        case 1: merge_word<std::uint8_t>(job, at); break;
        case 2: merge_word<std::uint16_t>(job, at); break;
        case 4: merge_word<std::uint32_t>(job, at); break;
        default: merge_word<std::uint64_t>(job, at); break;
    }
}

}  // namespace glcu::python
