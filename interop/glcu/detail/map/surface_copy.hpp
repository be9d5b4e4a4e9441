#pragma once

// The work behind glcu::copy, without the texel types.

#include <cstddef>
#include <type_traits>

#include "glcu/detail/cuda/array_copy.hpp"
#include "glcu/detail/map/view_casts.hpp"
#include "glcu/region.hpp"
#include "glcu/span.hpp"

namespace glcu::detail {

/// Fills in the region's defaults, and throws unless it lies inside the surface.
inline Region resolve(Region region, int3 surface, Shape shape) {
    // An empty surface has no extent on any axis, so it does not limit a region such as 800x0.
    if (surface.x == 0 && (region.extent.x == 0 || region.extent.y == 0)) return {{}, {0, 0, 0}};
    if (region.extent.z == 0 && surface.z != 0) {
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
cudaPitchedPtr rows_for(int3 region, size_t texel_bytes, Span<T> memory) {
    if (memory.size_bytes() != detail::texel_count(region) * texel_bytes) {
        fail(Reason::size_mismatch,
             {"the span has ", memory.size(), " elements, but the region of ", region, " has ",
              detail::texel_count(region), " texels of ", texel_bytes,
              " bytes; pass a subspan, a Region or a Pitched"});
    }
    return detail::tight_rows(const_cast<Mutable<T>*>(memory.data()), region, texel_bytes);
}

template <class T>
cudaPitchedPtr rows_for(int3 region, size_t texel_bytes, Pitched<T> memory) {
    if (memory.extent.z == 0) memory.extent.z = 1;
    if (memory.extent.x < region.x || memory.extent.y < region.y || memory.extent.z < region.z) {
        fail(Reason::size_mismatch,
             {"the pitched memory has ", memory.extent, " texels, too few for the region of ",
              region, "; pass a smaller Region"});
    }
    cudaPitchedPtr rows =
        detail::tight_rows(const_cast<Mutable<T>*>(memory.data), memory.extent, texel_bytes);
    if (memory.pitch_bytes < rows.pitch) {
        fail(Reason::size_mismatch, {"the pitch of ", memory.pitch_bytes, " is less than a row's ",
                                     rows.pitch, " bytes; pitch_bytes counts bytes, not texels"});
    }
    rows.pitch = memory.pitch_bytes;
    return rows;
}

/// A texel in a CUDA array.
struct ArrayPlace {
    cudaArray_t array;
    int3 offset;
};

/// Finds the texel that is `slice` slices after `offset` in a surface.
inline ArrayPlace place_in_array(const UntypedSurface& surface, int3 offset, int slice) {
    const SurfaceTarget<Shape::layered>& target = surface.target;
    const int z = target.layer >= 0 ? target.layer : offset.z + slice;
    if (target.by_face) return {target.arrays[z], {offset.x, offset.y, 0}};
    return {target.arrays[0], {offset.x, offset.y, z}};
}

/// `Memory` is a Span or a Pitched.
template <class Memory>
void copy_region(cudaStream_t stream, Into into, const UntypedSurface& surface, Memory memory,
                 Region asked) {
    if (into == Into::array) require_writable(surface);
    const Region region = detail::resolve(asked, surface.target.extent, surface.shape);
    cudaPitchedPtr rows = detail::rows_for(region.extent, surface.texel.bytes(), memory);
    if (detail::texel_count(region.extent) == 0) return;
    if (rows.ptr == nullptr)
        fail(Reason::invalid_argument, "the memory given to glcu::copy is null");
    // Each face of a cube map is an array of its own.
    const int step = surface.target.by_face ? 1 : region.extent.z;
    for (int slice = 0; slice < region.extent.z; slice += step) {
        const ArrayPlace place = detail::place_in_array(surface, region.offset, slice);
        detail::copy_box(stream, into, place.array, place.offset,
                         {region.extent.x, region.extent.y, step}, rows);
        rows.ptr = static_cast<std::byte*>(rows.ptr) + rows.pitch * rows.ysize;
    }
}

/// A kernel cannot read and write the same texels.
inline void require_apart(const UntypedSurface& from, Region source, const UntypedSurface& to,
                          int3 offset, const char* call) {
    const auto near_each_other = [](int a, int b, int extent) {
        return a - b < extent && b - a < extent;
    };
    if (!near_each_other(source.offset.x, offset.x, source.extent.x) ||
        !near_each_other(source.offset.y, offset.y, source.extent.y)) {
        return;
    }
    // Comparing the first slice of each side with every slice of the other finds any overlap in z.
    const auto same = [](ArrayPlace a, ArrayPlace b) {
        return a.array == b.array && a.offset.z == b.offset.z;
    };
    for (int slice = 0; slice < source.extent.z; ++slice) {
        if (same(detail::place_in_array(from, source.offset, slice),
                 detail::place_in_array(to, offset, 0)) ||
            same(detail::place_in_array(from, source.offset, 0),
                 detail::place_in_array(to, offset, slice))) {
            fail(Reason::invalid_argument,
                 {"the two regions given to glcu::", call, " overlap; copy through other memory"});
        }
    }
}

inline bool share_an_array(const UntypedSurface& a, const UntypedSurface& b) {
    for (cudaArray_t array : a.target.arrays) {
        for (cudaArray_t other : b.target.arrays) {
            if (array != nullptr && array == other) return true;
        }
    }
    return false;
}

/// A copy within one array is undefined where the regions overlap, and the driver skips one between
/// two layers. So such a copy goes through temporary memory.
inline void copy_within(cudaStream_t stream, const UntypedSurface& from, Region source,
                        const UntypedSurface& to, int3 offset) {
    const size_t bytes = detail::texel_count(source.extent) * from.texel.bytes();
    void* memory = nullptr;
    detail::check(cudaMallocAsync(&memory, bytes, stream), "cudaMallocAsync");
    const Span<std::byte> temporary{static_cast<std::byte*>(memory), bytes};
    try {
        detail::copy_region(stream, Into::memory, from, temporary, source);
        detail::copy_region(stream, Into::array, to, temporary, {offset, source.extent});
    } catch (const Error&) {
        detail::cleared(cudaFreeAsync(memory, stream));
        throw;
    }
    detail::check(cudaFreeAsync(memory, stream), "cudaFreeAsync");
}

inline void copy_between(cudaStream_t stream, const UntypedSurface& from, Region asked,
                         const UntypedSurface& to, int3 offset) {
    require_writable(to);
    if (from.texel != to.texel) {
        fail(Reason::texel_mismatch,
             {"cannot copy texels of ", from.texel.name(), " to a surface of ", to.texel.name(),
              "; glcu::copy does not convert"});
    }
    const Region source = detail::resolve(asked, from.target.extent, from.shape);
    if (detail::texel_count(source.extent) == 0) return;
    detail::resolve({offset, source.extent}, to.target.extent, to.shape);
    if (share_an_array(from, to)) {
        detail::copy_within(stream, from, source, to, offset);
        return;
    }
    const int step = from.target.by_face || to.target.by_face ? 1 : source.extent.z;
    for (int slice = 0; slice < source.extent.z; slice += step) {
        const ArrayPlace read = detail::place_in_array(from, source.offset, slice);
        const ArrayPlace write = detail::place_in_array(to, offset, slice);
        detail::copy_box(stream, read.array, read.offset, write.array, write.offset,
                         {source.extent.x, source.extent.y, step});
    }
}

inline void copy_whole(cudaStream_t stream, const UntypedSurface& from, const UntypedSurface& to) {
    if (!detail::same_extent(from.target.extent, to.target.extent)) {
        fail(Reason::size_mismatch,
             {"cannot copy a surface of ", from.target.extent, " texels to one of ",
              to.target.extent, "; pass a Region and an offset"});
    }
    detail::copy_between(stream, from, {}, to, {});
}

/// Names the element type of a Span or a Pitched, and nothing for other types.
// clang-format off
template <class Memory> struct Linear {};
template <class T> struct Linear<Span<T>>    { using Element = T; };
template <class T> struct Linear<Pitched<T>> { using Element = T; };
// clang-format on

template <class Memory>
using ElementOf = typename Linear<Memory>::Element;

/// For a copy to or from an AnySurface, whose memory holds either its texel type or plain bytes.
template <class Element>
void require_element(const UntypedSurface& surface) {
    if constexpr (!std::is_same_v<Mutable<Element>, std::byte>) {
        static_assert(RequireTexel<Element>::satisfied);
        require_view_type("Surface", surface.shape, surface.texel, surface.shape,
                          TexelLayout::of<Element>());
    }
}

}  // namespace glcu::detail
