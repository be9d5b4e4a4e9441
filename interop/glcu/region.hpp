#pragma once

#include <climits>

#include "glcu/detail/base/config.hpp"

namespace glcu {

/// A box of a surface's texels. The default is the whole surface. On a Surface2D, z may be left
/// out.
///
///     glcu::copy(stream, tile, surface, glcu::Region{{64, 32}, {16, 16}});
struct Region {
    /// As an extent, this means up to the edge of the surface.
    static constexpr int rest = INT_MAX;

    int3 offset{};
    int3 extent{rest, rest, rest};
};

/// Memory with padded rows, such as a decoder's frame or what cudaMallocPitch gives. Each slice
/// starts extent.y rows after the one before. A copy uses the first rows and columns, so the memory
/// may be larger than the region.
template <class T>
struct Pitched {
    T* data = nullptr;
    size_t pitch_bytes = 0;  ///< From the start of one row to the start of the next.
    int3 extent{};           ///< In texels. z may be left out for one slice.
};

}  // namespace glcu
