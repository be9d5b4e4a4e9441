#include "viewer/points/splat.hpp"

#include <glcu/fill.cuh>

#include <algorithm>

namespace glcu::viewer {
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
    splat_kernel(SplatView view, glcu::Span<const float4> positions, SplatKey* keys) {
    const unsigned index = (blockIdx.x * block_size) + threadIdx.x;
    if (index >= positions.size()) return;
    // A streaming load keeps the positions from evicting the keys from the cache.
    splat(view, __ldcs(positions.data() + index), index, KeepNearest{keys});
}

size_t pixel_count(const SplatView& view) { return static_cast<size_t>(view.size.x) * view.size.y; }

}  // namespace

void splat_keys(cudaStream_t stream, const SplatView& view, Span<const float4> positions,
                SplatKey* keys) {
    detail::check(cudaMemsetAsync(keys, 0xFF, pixel_count(view) * sizeof(SplatKey), stream),
                  "clearing the splats");
    if (positions.empty()) return;
    const auto blocks = static_cast<unsigned>((positions.size() + block_size - 1) / block_size);
    splat_kernel<<<blocks, block_size, 0, stream>>>(view, positions, keys);
    detail::check(cudaGetLastError(), "launching the splatter");
}

void splat_keys_on_host(const SplatView& view, std::span<const float4> positions, SplatKey* keys) {
    std::fill_n(keys, pixel_count(view), empty_key);
    for (unsigned index = 0; index < positions.size(); ++index) {
        splat(view, positions[index], index, KeepNearest{keys});
    }
}

void Splatter::splat(cudaStream_t stream, const SplatView& view, glcu::Span<const float4> positions,
                     glcu::Span<const uchar4> colors, glcu::Surface2D<SplatTexel> target) {
    if (const size_t pixels = pixel_count(view); capacity_ < pixels) {
        void* memory = nullptr;
        detail::check(cudaMalloc(&memory, pixels * sizeof(SplatKey)), "cudaMalloc of the splats");
        keys_.reset(static_cast<SplatKey*>(memory));
        capacity_ = pixels;
    }
    splat_keys(stream, view, positions, keys_.get());
    glcu::fill(stream, target, Resolve{view, keys_.get(), positions.data(), colors.data()});
}

std::vector<SplatTexel> splat_on_host(const SplatView& view, std::span<const float4> positions,
                                      std::span<const uchar4> colors) {
    std::vector<SplatKey> keys(pixel_count(view));
    splat_keys_on_host(view, positions, keys.data());
    const Resolve resolve{view, keys.data(), positions.data(), colors.data()};
    std::vector<SplatTexel> texels;
    texels.reserve(keys.size());
    for (int y = 0; y < view.size.y; ++y) {
        for (int x = 0; x < view.size.x; ++x) texels.push_back(resolve({x, y}));
    }
    return texels;
}

}  // namespace glcu::viewer
