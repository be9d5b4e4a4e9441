#pragma once

#include "glcu/detail/base/config.hpp"

namespace glcu {

/// A pointer and a count that can be passed to a kernel.
///
///     __global__ void lift(glcu::Span<float4> points) {
///         const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
///         if (i < points.size()) points[i].y += 1;
///     }
///
/// A span from a ScopedMap points to device memory and is valid until the unmap. With GLCU_CHECKED,
/// a kernel traps on an index that is out of range. No member throws or waits.
template <class T>
class Span {
public:
    constexpr Span() = default;
    GLCU_HOST_DEVICE constexpr Span(T* data, size_t size) noexcept : data_{data}, size_{size} {}

    /// An array of a larger, derived type has another stride, so it cannot be a span of T.
    template <class Derived, detail::EnableIf<sizeof(Derived) != sizeof(T)> = 0,
              class = decltype(*static_cast<T**>(nullptr) = static_cast<Derived*>(nullptr))>
    Span(Derived* data, size_t size) = delete;

    /// Span<T> converts to Span<const T>.
    template <class From, detail::EnableIf<detail::adds_const<From, T>> = 0>
    GLCU_HOST_DEVICE constexpr Span(Span<From> other) noexcept
        : data_{other.data()}, size_{other.size()} {}

    [[nodiscard]] GLCU_HOST_DEVICE constexpr T* data() const noexcept { return data_; }
    [[nodiscard]] GLCU_HOST_DEVICE constexpr size_t size() const noexcept { return size_; }
    [[nodiscard]] GLCU_HOST_DEVICE constexpr bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] GLCU_HOST_DEVICE constexpr size_t size_bytes() const noexcept {
        return size_ * sizeof(T);
    }

    [[nodiscard]] GLCU_HOST_DEVICE constexpr T* begin() const noexcept { return data_; }
    [[nodiscard]] GLCU_HOST_DEVICE constexpr T* end() const noexcept { return data_ + size_; }

    GLCU_HOST_DEVICE constexpr T& operator[](size_t index) const noexcept {
#if defined(GLCU_CHECKED) && defined(__CUDA_ARCH__)
        if (index >= size_) {
            printf("glcu: index %llu is outside a span of %llu\n",
                   static_cast<unsigned long long>(index), static_cast<unsigned long long>(size_));
            __trap();
        }
#endif
        return data_[index];
    }

    /// The `count` elements from `offset` on, cut short at the end of this span.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr Span subspan(size_t offset, size_t count = ~size_t{
                                                                             0}) const noexcept {
        const size_t start = offset < size_ ? offset : size_;
        return {data_ + start, count < size_ - start ? count : size_ - start};
    }

private:
    T* data_ = nullptr;
    size_t size_ = 0;
};

}  // namespace glcu
