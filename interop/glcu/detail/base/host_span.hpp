#pragma once

// HostSpan<T> is std::span<T> in C++20, and a small class with the same basic members in C++17.

#include <cstddef>
#include <type_traits>
#include <utility>

#include "glcu/detail/base/config.hpp"

#if GLCU_CXX20
#include <span>
#endif

namespace glcu::detail {

#if GLCU_CXX20

template <class T>
using HostSpan = std::span<T>;

#else

namespace no_adl {

// A program may mix C++17 and C++20 files, in which one inline function then has two return types.
// The ABI tag gives the two versions different linker symbols. MSVC's symbols always differ.
template <class T>
class
#if defined(__GNUC__)
    __attribute__((abi_tag("cxx17")))
#endif
    HostSpan {
    /// Allows adding const, but not a conversion from derived to base, which changes the stride.
    template <class Element>
    using IfCompatible = std::enable_if_t<std::is_convertible_v<Element (*)[], T (*)[]>, int>;

public:
    using value_type = std::remove_cv_t<T>;

    constexpr HostSpan() = default;

    template <class Element, IfCompatible<Element> = 0>
    constexpr HostSpan(Element* data, size_t size) noexcept : data_{data}, size_{size} {}

    template <size_t Count>
    constexpr HostSpan(T (&array)[Count]) noexcept : data_{array}, size_{Count} {}

    /// From std::vector, std::array, or anything else that has data() and size().
    template <class Container,
              IfCompatible<std::remove_pointer_t<decltype(std::declval<Container&>().data())> > = 0,
              class = decltype(std::declval<Container&>().size())>
    constexpr HostSpan(Container&& container) : data_{container.data()}, size_{container.size()} {}

    [[nodiscard]] constexpr T* data() const noexcept { return data_; }
    [[nodiscard]] constexpr size_t size() const noexcept { return size_; }
    [[nodiscard]] constexpr size_t size_bytes() const noexcept { return size_ * sizeof(T); }
    [[nodiscard]] constexpr bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] constexpr T* begin() const noexcept { return data_; }
    [[nodiscard]] constexpr T* end() const noexcept { return data_ + size_; }
    constexpr T& operator[](size_t index) const noexcept { return data_[index]; }

private:
    T* data_ = nullptr;
    size_t size_ = 0;
};

}  // namespace no_adl

using no_adl::HostSpan;

#endif

/// Use this in place of std::span's own conversion from a container. That one refers to objects in
/// std::ranges, whose "unique" symbols keep a plug-in from being unloaded.
template <class Container>
HostSpan<const typename Container::value_type> span_of(const Container& container) noexcept {
    return {container.data(), container.size()};
}

}  // namespace glcu::detail
