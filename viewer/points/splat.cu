#include "particles/render/splat.hpp"

#include <glcu/fill.cuh>
#include "common/monitor/watchdog.hpp"

namespace demo::particles {
namespace {

constexpr unsigned block_size = 256;

struct KeepNearest {
    SplatKey* keys;

    GLCU_HOST_DEVICE void operator()(int pixel, SplatKey key) const {
#ifdef __CUDA_ARCH__
        // Most splats are hidden, and a load is cheaper than an atomic. Keys only decrease, so
        // reading a stale one is harmless.
        if (key < __ldcg(keys + pixel)) atomicMin(keys + pixel, key);
#else
        if (key < keys[pixel]) keys[pixel] = key;
#endif
    }
};

__global__ void __launch_bounds__(block_size)
    splat_kernel(View view, glcu::Span<const float4> positions, SplatKey* keys) {
    const unsigned index = (blockIdx.x * block_size) + threadIdx.x;
    if (index >= positions.size()) return;
    // A streaming load keeps the positions from evicting the keys from the cache.
    splat(view, __ldcs(positions.data() + index), index, KeepNearest{keys});
}

size_t pixel_count(const View& view) { return static_cast<size_t>(view.size.x) * view.size.y; }

}  // namespace

void Splatter::splat(cudaStream_t stream, const View& view, glcu::Span<const float4> positions,
                     glcu::Span<const uchar4> colors, glcu::Surface2D<SplatTexel> target) {
    const size_t pixels = pixel_count(view);
    if (!keys_ || keys_->size() < pixels) keys_.emplace(pixels);
    check(cudaMemsetAsync(keys_->data(), 0xFF, pixels * sizeof(SplatKey), stream),
          "clear the splats");
    if (!positions.empty()) {
        const auto blocks = static_cast<unsigned>((positions.size() + block_size - 1) / block_size);
        splat_kernel<<<blocks, block_size, 0, stream>>>(view, positions, keys_->data());
        check(cudaGetLastError(), "splat the particles");
    }
    glcu::fill(stream, target, Resolve{view, keys_->data(), positions.data(), colors.data()});
}

std::vector<SplatTexel> splat_on_host(const View& view, std::span<const float4> positions,
                                      std::span<const uchar4> colors) {
    const Watchdog::Pause while_splatting;
    std::vector<SplatKey> keys(pixel_count(view), empty_key);
    for (unsigned index = 0; index < positions.size(); ++index) {
        splat(view, positions[index], index, KeepNearest{keys.data()});
    }
    const Resolve resolve{view, keys.data(), positions.data(), colors.data()};
    std::vector<SplatTexel> texels;
    texels.reserve(keys.size());
    for (int y = 0; y < view.size.y; ++y) {
        for (int x = 0; x < view.size.x; ++x) texels.push_back(resolve({x, y}));
    }
    return texels;
}

}  // namespace demo::particles
