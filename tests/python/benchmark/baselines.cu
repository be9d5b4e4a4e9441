// The benchmark's two baselines in C++, which run.py calls through ctypes.

#include <glcu/glcu.hpp>
#include <glcu/transfer.cuh>

#include <chrono>
#include <cstdio>

namespace {

constexpr unsigned gl_texture_2d = 0x0DE1;

__device__ unsigned to_byte(float value) { return __float2uint_rn(__saturatef(value) * 255); }

/// Each thread converts four pixels, with one load from each plane and one store.
__global__ void planar_to_rgba(const float4* planes, cudaSurfaceObject_t surface, int quads,
                               int height) {
    const int x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if (x >= quads || y >= height) return;
    const float4 r = planes[y * quads + x];
    const float4 g = planes[(height + y) * quads + x];
    const float4 b = planes[(2 * height + y) * quads + x];
    const auto texel = [](float red, float green, float blue) {
        return to_byte(red) | to_byte(green) << 8U | to_byte(blue) << 16U | 0xFF000000U;
    };
    const uint4 texels{texel(r.x, g.x, b.x), texel(r.y, g.y, b.y), texel(r.z, g.z, b.z),
                       texel(r.w, g.w, b.w)};
    surf2Dwrite(texels, surface, x * 16, height - 1 - y);
}

struct ByHand {
    cudaGraphicsResource_t resource = nullptr;
    cudaSurfaceObject_t surface = 0;
};

}  // namespace

extern "C" {

void* by_hand_register(unsigned texture) {
    auto* state = new ByHand;
    cudaGraphicsGLRegisterImage(&state->resource, texture, gl_texture_2d,
                                cudaGraphicsRegisterFlagsSurfaceLoadStore);
    return state;
}

/// Writes CHW floats to an RGBA8 texture with raw calls. The width is a multiple of 4.
int by_hand_write(void* registration, const float4* planes, int width, int height) {
    ByHand& state = *static_cast<ByHand*>(registration);
    cudaGraphicsMapResources(1, &state.resource, nullptr);
    if (state.surface == 0) {
        cudaResourceDesc description{};
        description.resType = cudaResourceTypeArray;
        cudaGraphicsSubResourceGetMappedArray(&description.res.array.array, state.resource, 0, 0);
        cudaCreateSurfaceObject(&state.surface, &description);
    }
    const dim3 block{32, 8};
    const dim3 grid{(width / 4 + block.x - 1) / block.x, (height + block.y - 1) / block.y};
    planar_to_rgba<<<grid, block>>>(planes, state.surface, width / 4, height);
    cudaGraphicsUnmapResources(1, &state.resource, nullptr);
    return cudaGetLastError();
}

/// Returns null after a failure.
void* cxx_register(unsigned texture) {
    try {
        return new glcu::AnyTexture{texture};
    } catch (const glcu::Error& error) {
        std::puts(error.what());
        return nullptr;
    }
}

/// Does in C++ what Texture.write does `count` times. Returns the host's time for one, in seconds.
double cxx_write(void* texture, const float* planes, int count) {
    const auto& frame = *static_cast<glcu::AnyTexture*>(texture);
    const auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < count; ++call) {
        const glcu::ScopedMap mapped{nullptr, frame};
        glcu::transfer(nullptr, glcu::planar(planes, frame.extent(), 3).flipped(),
                       mapped.surface(frame));
    }
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / count;
}
}
