#pragma once

#include "glcu/detail/base/config.hpp"

namespace glcu {

/// A pointer and a count, for kernel arguments. One that comes from a ScopedMap points to device
/// memory and is valid until the unmap. With GLCU_CHECKED, an index outside traps in a kernel.
/// No member throws or waits.
template <class T>
class Span {
public:
    constexpr Span() = default;
    GLCU_HOST_DEVICE constexpr Span(T* data, size_t size) noexcept : data_{data}, size_{size} {}

    /// Elements of a larger, derived type lie further apart.
    template <class Derived>
        requires(sizeof(Derived) != sizeof(T)) && requires(Derived* from, T* to) { to = from; }
    Span(Derived* data, size_t size) = delete;

    /// Span<T> converts to Span<const T>.
    template <class From>
        requires detail::AddsConst<From, T>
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

    /// At most `count` elements from `offset` on: the part that lies inside this span.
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
