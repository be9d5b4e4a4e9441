#pragma once

// The files of this folder are a program written against the released API. It is compiled and never
// run. A later release adds lines to it; one that needs a line changed breaks its users.

#include <concepts>
#include <type_traits>

namespace api {

/// Compiles only if the expression has exactly this type.
template <class Expected, class Actual>
void gives(const Actual& /*value*/) {
    static_assert(std::same_as<Actual, Expected>);
}

/// Whether these are the values 0, 1, 2, ... in this order, as programs may have stored them.
template <class... Enumerators>
constexpr bool numbered_in_order(Enumerators... enumerators) {
    int next = 0;
    return ((static_cast<int>(enumerators) == next++) && ...);
}

template <class T>
constexpr bool move_only = std::is_nothrow_move_constructible_v<T> &&
                           std::is_nothrow_move_assignable_v<T> && !std::is_copy_constructible_v<T>;

}  // namespace api
