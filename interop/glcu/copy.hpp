#pragma once

// Copies texels between a surface and linear memory on the device or the host, or between two
// surfaces.
//
//     glcu::copy(stream, glcu::Span<const uchar4>{pixels, count}, mapped.surface(frame));
//     glcu::copy(stream, mapped.surface(frame), mapped.layer(history, index));
//
// Each copy is queued on the stream. Like cudaMemcpyAsync, it waits only for pageable host memory.
// It throws Error, having copied nothing, if a region leaves its surface, has a depth of 0 on a
// surface with slices, or does not match the memory.

#include <type_traits>

#include "glcu/any_view.hpp"
#include "glcu/detail/map/surface_copy.hpp"
#include "glcu/message.hpp"
#include "glcu/region.hpp"
#include "glcu/span.hpp"
#include "glcu/surface.hpp"

namespace glcu {

/// Copies from a Span of exactly the region's texels, with x varying fastest, or from a Pitched.
template <class T, detail::Shape S, class Memory,
          detail::EnableIf<std::is_same_v<detail::Mutable<detail::ElementOf<Memory>>, T>> = 0>
void copy(cudaStream_t stream, Memory from, detail::Surface<T, S> to, Region region = {},
          SourceLocation where = SourceLocation::current()) {
    detail::located(where, [&] {
        detail::copy_region(stream, detail::Into::array, detail::untyped(to), from, region);
    });
}

/// Copies to a Span of exactly the region's texels, with x varying fastest, or to a Pitched.
template <class T, detail::Shape S, class Memory,
          detail::EnableIf<std::is_same_v<detail::ElementOf<Memory>, detail::Mutable<T>>> = 0>
void copy(cudaStream_t stream, detail::Surface<T, S> from, Memory to, Region region = {},
          SourceLocation where = SourceLocation::current()) {
    detail::located(where, [&] {
        detail::copy_region(stream, detail::Into::memory, detail::untyped(from), to, region);
    });
}

/// Copies a whole surface to another with the same texel type and extent.
template <class T, detail::Shape From, detail::Shape To>
void copy(cudaStream_t stream, detail::Surface<T, From> from,
          detail::Surface<detail::Mutable<T>, To> to,
          SourceLocation where = SourceLocation::current()) {
    detail::located(
        where, [&] { detail::copy_whole(stream, detail::untyped(from), detail::untyped(to)); });
}

/// Copies a region of one surface to `offset` in another. They may be the same surface, and the two
/// regions may overlap.
template <class T, detail::Shape From, detail::Shape To>
void copy(cudaStream_t stream, detail::Surface<T, From> from, Region region,
          detail::Surface<detail::Mutable<T>, To> to, int3 offset = {},
          SourceLocation where = SourceLocation::current()) {
    detail::located(where, [&] {
        detail::copy_between(stream, detail::untyped(from), region, detail::untyped(to), offset);
    });
}

// The same four for AnySurface, with the types checked at run time. The memory's elements are
// either the surface's texel type or std::byte.

template <class Memory, class Element = detail::ElementOf<Memory>>
void copy(cudaStream_t stream, Memory from, const AnySurface& to, Region region = {},
          SourceLocation where = SourceLocation::current()) {
    detail::located(where, [&] {
        detail::require_element<Element>(detail::untyped(to));
        detail::copy_region(stream, detail::Into::array, detail::untyped(to), from, region);
    });
}

template <class Memory, detail::EnableIf<detail::is_writable<detail::ElementOf<Memory>>> = 0>
void copy(cudaStream_t stream, const AnySurface& from, Memory to, Region region = {},
          SourceLocation where = SourceLocation::current()) {
    detail::located(where, [&] {
        detail::require_element<detail::ElementOf<Memory>>(detail::untyped(from));
        detail::copy_region(stream, detail::Into::memory, detail::untyped(from), to, region);
    });
}

inline void copy(cudaStream_t stream, const AnySurface& from, const AnySurface& to,
                 SourceLocation where = SourceLocation::current()) {
    detail::located(
        where, [&] { detail::copy_whole(stream, detail::untyped(from), detail::untyped(to)); });
}

inline void copy(cudaStream_t stream, const AnySurface& from, Region region, const AnySurface& to,
                 int3 offset = {}, SourceLocation where = SourceLocation::current()) {
    detail::located(where, [&] {
        detail::copy_between(stream, detail::untyped(from), region, detail::untyped(to), offset);
    });
}

}  // namespace glcu
