#pragma once

// The arguments that ScopedMap's constructor takes.

#include <array>  // For std::begin. <iterator> takes longer to compile.
#include <type_traits>
#include <utility>

#include "glcu/resource.hpp"

namespace glcu::detail {

/// A stream together with the place of the call, since a default argument cannot follow a parameter
/// pack.
struct LocatedStream {
    LocatedStream(cudaStream_t handle, SourceLocation place = SourceLocation::current())
        : stream{handle}, where{place} {}

    template <class Wrapper, EnableIf<std::is_convertible_v<Wrapper, cudaStream_t>> = 0>
    LocatedStream(const Wrapper& wrapper, SourceLocation place = SourceLocation::current())
        : stream{static_cast<cudaStream_t>(wrapper)}, where{place} {}

    cudaStream_t stream;
    SourceLocation where;
};

template <class T>
constexpr bool is_resource = std::is_convertible_v<T, const Resource&>;

/// A raw pointer, a smart pointer or an optional.
template <class T, class = void>
constexpr bool is_resource_pointer = false;

template <class T>
constexpr bool is_resource_pointer<
    T, std::void_t<decltype(*std::declval<T>()), decltype(static_cast<bool>(std::declval<T>()))>> =
    is_resource<decltype(*std::declval<T>())> && !std::is_array_v<std::remove_reference_t<T>>;

template <class T, class = void>
constexpr bool is_resource_range = false;

template <class T>
constexpr bool is_resource_range<T, std::void_t<decltype(*std::begin(std::declval<T&>()))>> =
    is_resource<decltype(*std::begin(std::declval<T&>()))> ||
    is_resource_pointer<decltype(*std::begin(std::declval<T&>()))>;

template <class T>
constexpr bool is_mappable = is_resource<T&> || is_resource_pointer<T&> || is_resource_range<T>;

/// Calls `visit` with each Resource in one argument.
template <class Argument, class Visit>
void for_each_resource(Argument& argument, const Visit& visit) {
    if constexpr (is_resource<Argument&>) {
        visit(argument);
    } else if constexpr (is_resource_pointer<Argument&>) {
        if (!argument)
            fail(Reason::invalid_argument, "a pointer given to ScopedMap is null; leave it out");
        visit(*argument);
    } else {
        for (auto&& element : argument) detail::for_each_resource(element, visit);
    }
}

}  // namespace glcu::detail
