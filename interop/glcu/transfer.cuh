#pragma once

// Moves pixels between device memory in any layout and a surface, or between two surfaces, and
// converts them on the way.
//
//     const int3 extent{width, height, 1};
//     glcu::transfer(stream, glcu::planar(output, extent, 3).flipped(), mapped.surface(frame));
//     glcu::transfer(stream, mapped.surface(colour), glcu::interleaved(bytes, extent, 3));
//
// A source is a Pixels<T>, an AnyPixels, a VideoFrame, a typed surface or an AnySurface. A
// destination is any of these but a VideoFrame.
//
// - Unsigned bytes and shorts stand for 0 to 1, unless one side is a surface of an integer format.
// - Values are rounded to the nearest that the destination can hold. Normalised and integer
//   destinations clamp them, and store 0 for NaN.
// - One channel into three or four is grey. Otherwise a missing colour is 0. A missing alpha is 1,
//   and surplus channels are dropped.
//
// Each call queues one kernel and does not wait. It throws Error, having written nothing, if the
// extents differ, a region leaves its surface, the destination is read-only, or a pointer is null,
// misaligned or not to device memory.

#include "glcu/detail/kernels/transfer_kernels.cuh"
#include "glcu/message.hpp"
#include "glcu/pixels.hpp"
#include "glcu/region.hpp"
#include "glcu/transfer_options.hpp"
#include "glcu/video_frame.hpp"

namespace glcu {

/// Transfers all of `from` to `to`, which has the same extent. If both are memory, they must not
/// share any element.
template <class From, class To, detail::EnableIf<detail::can_transfer<From, To>> = 0>
void transfer(cudaStream_t stream, const From& from, const To& to,
              const TransferOptions& options = {},
              SourceLocation where = SourceLocation::current()) {
    detail::located(where, [&] {
        detail::launch_transfer<From, To>(
            stream, detail::plan_transfer(detail::operand(from), detail::operand(to), options));
    });
}

/// Transfers between memory and a region of a surface. The memory has the region's extent.
template <class From, class To,
          detail::EnableIf<detail::can_transfer<From, To> &&
                           detail::is_surface<From> != detail::is_surface<To>> = 0>
void transfer(cudaStream_t stream, const From& from, const To& to, Region region,
              const TransferOptions& options = {},
              SourceLocation where = SourceLocation::current()) {
    detail::located(where, [&] {
        detail::launch_transfer<From, To>(
            stream, detail::plan_transfer(detail::operand(from, region),
                                          detail::operand(to, region), options));
    });
}

/// Transfers a region of one surface to `offset` in another. They may be the same surface, but the
/// two regions must not overlap.
template <class From, class To,
          detail::EnableIf<detail::can_transfer<From, To> && detail::is_surface<From> &&
                           detail::is_surface<To>> = 0>
void transfer(cudaStream_t stream, const From& from, Region region, const To& to, int3 offset = {},
              const TransferOptions& options = {},
              SourceLocation where = SourceLocation::current()) {
    detail::located(where, [&] {
        const detail::Operand source = detail::operand(from, region);
        detail::launch_transfer<From, To>(
            stream,
            detail::plan_transfer(source, detail::operand(to, {offset, source.extent}), options));
    });
}

}  // namespace glcu
