#pragma once

#include <type_traits>

namespace glcu::detail {

/// It does not require a trivially copyable type, because __half2 is not one.
template <class T>
constexpr bool is_kernel_argument =
    std::conjunction_v<std::is_object<T>, std::negation<std::is_array<T>>,
                       std::negation<std::is_polymorphic<T>>, std::is_trivially_destructible<T>,
                       std::is_copy_constructible<T>>;

/// Removes an overload unless every type can be passed to a kernel.
template <class... T>
using IfKernelArguments = std::enable_if_t<(is_kernel_argument<T> && ...), int>;

}  // namespace glcu::detail
