#pragma once

// Copies between a surface and linear memory, on the device or the host. Each is queued on the
// stream, and waits only as cudaMemcpyAsync does, for pageable host memory. Each throws Error,
// having copied nothing, if the region leaves the surface or has no depth where the surface
// has, or the memory does not fit it.

#include <climits>
#include <concepts>

#include "glcu/detail/cuda/array_copy.hpp"
#include "glcu/detail/gl/object.hpp"
#include "glcu/span.hpp"
#include "glcu/surface.hpp"

namespace glcu {

/// A box of a surface's texels: by default all of them. On a Surface2D, z may be left out.
struct Region {
    /// As an extent: up to the surface's edge.
    static constexpr int rest = INT_MAX;

    int3 offset{};
    int3 extent{rest, rest, rest};
};

/// Memory with padded rows, such as a decoder's frame or cudaMallocPitch's. Slices follow each
/// other after extent.y rows. A copy uses its first rows and columns, so it may be larger than the
/// region.
template <class T>
struct Pitched {
    T* data = nullptr;
    size_t pitch_bytes = 0;  ///< From one row to the next.
    int3 extent{};           ///< In texels. z may be left out for one slice.
};

namespace detail {

/// The region with its defaults filled in. Throws unless it lies in the surface.
inline Region resolve(Region region, int3 surface, Shape shape) {
    if (region.extent.z == 0) {
        // An empty slab and a z that was left out look alike, and either guess would lose texels.
        if (shape != Shape::flat) {
            fail(Reason::invalid_argument,
                 "the region has a depth of 0, but its surface has slices; give extent.z as 1 or "
                 "more");
        }
        region.extent.z = 1;
    }
    const auto fits = [](int offset, int& extent, int limit) {
        if (offset < 0 || offset > limit) return false;
        if (extent == Region::rest) extent = limit - offset;
        return extent >= 0 && extent <= limit - offset;
    };
    const bool x = fits(region.offset.x, region.extent.x, surface.x);
    const bool y = fits(region.offset.y, region.extent.y, surface.y);
    const bool z = fits(region.offset.z, region.extent.z, surface.z);
    if (x && y && z && (shape != Shape::flat || region.offset.z == 0)) return region;
    fail(Reason::out_of_range,
         {"the region at (", region.offset.x, ", ", region.offset.y, ", ", region.offset.z, ") of ",
          region.extent, " texels leaves the surface of ", surface});
}

template <class T>
cudaPitchedPtr rows_for(int3 region, Span<T> memory) {
    if (memory.size() != detail::texel_count(region)) {
        fail(Reason::size_mismatch,
             {"the span has ", memory.size(), " elements, but the region of ", region, " has ",
              detail::texel_count(region), " texels; pass a subspan, a Region or a Pitched"});
    }
    return detail::tight_rows(const_cast<Mutable<T>*>(memory.data()), region, sizeof(T));
}

template <class T>
cudaPitchedPtr rows_for(int3 region, Pitched<T> memory) {
    if (memory.extent.z == 0) memory.extent.z = 1;
    if (memory.extent.x < region.x || memory.extent.y < region.y || memory.extent.z < region.z) {
        fail(Reason::size_mismatch,
             {"the pitched memory has ", memory.extent, " texels, too few for the region of ",
              region, "; pass a smaller Region"});
    }
    cudaPitchedPtr rows =
        detail::tight_rows(const_cast<Mutable<T>*>(memory.data), memory.extent, sizeof(T));
    if (memory.pitch_bytes < rows.pitch) {
        fail(Reason::size_mismatch, {"the pitch of ", memory.pitch_bytes, " is less than a row's ",
                                     rows.pitch, " bytes; pitch_bytes counts bytes, not texels"});
    }
    rows.pitch = memory.pitch_bytes;
    return rows;
}

template <Texel T, Shape S, class Memory>
void copy_region(cudaStream_t stream, Into into, Surface<T, S> surface, Memory memory,
                 Region asked) {
    const SurfaceTarget<S> target = SurfaceAccess::target(surface);
    Region region = detail::resolve(asked, target.extent, S);
    cudaPitchedPtr rows = detail::rows_for(region.extent, memory);
    if (detail::texel_count(region.extent) == 0) return;
    if (rows.ptr == nullptr)
        fail(Reason::invalid_argument, "the memory given to glcu::copy is null");
    if (target.layer >= 0) region.offset.z = target.layer;
    if (!target.by_face) {
        detail::copy_box(stream, into, target.arrays[0], region.offset, region.extent, rows);
        return;
    }
    for (cudaArray_t face : Span{target.arrays, std::size(target.arrays)}.subspan(
             static_cast<size_t>(region.offset.z), static_cast<size_t>(region.extent.z))) {
        detail::copy_box(stream, into, face, {region.offset.x, region.offset.y, 0},
                         {region.extent.x, region.extent.y, 1}, rows);
        rows.ptr = static_cast<std::byte*>(rows.ptr) + rows.pitch * rows.ysize;
    }
}

/// A Span or Pitched of T.
template <class Memory, class T>
concept MemoryOf = std::same_as<Memory, Span<T>> || std::same_as<Memory, Pitched<T>>;

}  // namespace detail

/// From a Span of exactly the region's texels, x fastest, or from a Pitched.
template <detail::Writable T, detail::Shape S, class Memory>
    requires detail::MemoryOf<Memory, T> || detail::MemoryOf<Memory, const T>
void copy(cudaStream_t stream, Memory from, detail::Surface<T, S> to, Region region = {},
          SourceLocation where = SourceLocation::current()) {
    detail::located(where,
                    [&] { detail::copy_region(stream, detail::Into::array, to, from, region); });
}

/// To a Span of exactly the region's texels, x fastest, or to a Pitched.
template <class T, detail::Shape S, detail::MemoryOf<detail::Mutable<T>> Memory>
void copy(cudaStream_t stream, detail::Surface<T, S> from, Memory to, Region region = {},
          SourceLocation where = SourceLocation::current()) {
    detail::located(where,
                    [&] { detail::copy_region(stream, detail::Into::memory, from, to, region); });
}

}  // namespace glcu
