#pragma once

#include "common/cuda.hpp"
#include "particles/render/splat_maths.hpp"

#include <glcu/span.hpp>
#include <glcu/surface.hpp>

#include <optional>
#include <span>
#include <vector>

namespace demo::particles {

/// Rasterises particles with CUDA, on the current device.
class Splatter {
public:
    /// Queues the clear, splat and resolve passes. `target` must have the view's size. The call
    /// blocks only when the picture has grown and its buffer must be reallocated.
    void splat(cudaStream_t stream, const View& view, glcu::Span<const float4> positions,
               glcu::Span<const uchar4> colors, glcu::Surface2D<SplatTexel> target);

private:
    std::optional<DeviceArray<SplatKey>> keys_;
};

/// The host reference. Row 0 is the bottom row.
std::vector<SplatTexel> splat_on_host(const View& view, std::span<const float4> positions,
                                      std::span<const uchar4> colors);

}  // namespace demo::particles
