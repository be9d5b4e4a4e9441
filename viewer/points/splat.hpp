#pragma once

#include "viewer/points/splat_maths.hpp"

#include <glcu/span.hpp>
#include <glcu/surface.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace glcu::viewer {

/// Queues the clear and splat passes. `keys` has one element for each of the view's pixels.
void splat_keys(cudaStream_t stream, const SplatView& view, Span<const float4> positions,
                SplatKey* keys);

/// The same on the host.
void splat_keys_on_host(const SplatView& view, std::span<const float4> positions, SplatKey* keys);

/// Rasterises particles with CUDA, on the current device.
class Splatter {
public:
    /// Queues the clear, splat and resolve passes. `target` must have the view's size. The call
    /// blocks only when the picture has grown and its buffer must be reallocated.
    void splat(cudaStream_t stream, const SplatView& view, glcu::Span<const float4> positions,
               glcu::Span<const uchar4> colors, glcu::Surface2D<SplatTexel> target);

private:
    struct Free {
        void operator()(SplatKey* keys) const noexcept { cudaFree(keys); }
    };
    std::unique_ptr<SplatKey, Free> keys_;
    std::size_t capacity_ = 0;
};

/// The host reference. Row 0 is the bottom row.
std::vector<SplatTexel> splat_on_host(const SplatView& view, std::span<const float4> positions,
                                      std::span<const uchar4> colors);

}  // namespace glcu::viewer
