#pragma once

// What ScopedMap's constructor takes.

#include <array>  // std::begin, without the weight of <iterator>
#include <concepts>
#include <type_traits>

#include "glcu/resource.hpp"

namespace glcu::detail {

/// A stream, and the place of the call: a default argument cannot follow a parameter pack.
struct LocatedStream {
    LocatedStream(cudaStream_t handle, SourceLocation place = SourceLocation::current())
        : stream{handle}, where{place} {}

    template <std::convertible_to<cudaStream_t> Wrapper>
    LocatedStream(const Wrapper& wrapper, SourceLocation place = SourceLocation::current())
        : stream{static_cast<cudaStream_t>(wrapper)}, where{place} {}

    cudaStream_t stream;
    SourceLocation where;
};

template <class T>
concept IsResource = std::convertible_to<T, const Resource&>;

/// A raw or smart pointer, or an optional.
template <class T>
concept ResourcePointer = requires(T pointer) {
    { *pointer } -> IsResource;
    static_cast<bool>(pointer);
} && !std::is_array_v<std::remove_reference_t<T>>;

template <class T>
concept ResourceOrPointer = IsResource<T> || ResourcePointer<T>;

template <class T>
concept Mappable = ResourceOrPointer<T&> || requires(T& range) {
    { *std::begin(range) } -> ResourceOrPointer;
};

/// Calls `visit` with each Resource in one argument.
template <class Argument, class Visit>
void for_each_resource(Argument& argument, const Visit& visit) {
    if constexpr (IsResource<Argument&>) {
        visit(argument);
    } else if constexpr (ResourcePointer<Argument&>) {
        if (!argument)
            fail(Reason::invalid_argument, "a pointer given to ScopedMap is null; leave it out");
        visit(*argument);
    } else {
        for (auto&& element : argument) detail::for_each_resource(element, visit);
    }
}

}  // namespace glcu::detail
