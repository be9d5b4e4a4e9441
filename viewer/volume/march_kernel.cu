#include "viewer/volume/march_kernel.hpp"

#include "viewer/volume/marcher.hpp"

#include <glcu/convert.hpp>
#include <glcu/detail/cuda/check.hpp>

#include <type_traits>

namespace glcu::viewer {
namespace {

using glsl::tile_side;

/// The minimum number of blocks per multiprocessor. It gives enough warps to hide the fetch
/// latency, and allows 80 registers per thread, or 96 for lit rays.
template <int Mode>
constexpr int least_blocks = Mode == glsl::mode_lit ? 10 : 12;

/// R8, R16 and R32F all sample as one float, so they share their kernels.
template <class Sample>
struct DeviceTextures {
    cudaTextureObject_t volume;
    glcu::Sampler2D<const glcu::Half4> transfer;
    glcu::Sampler3D<const unsigned char> grid;

    __device__ static glm::vec4 widen(float value) { return {value, 0.0F, 0.0F, 1.0F}; }
    __device__ static glm::vec4 widen(float4 v) { return {v.x, v.y, v.z, v.w}; }

    __device__ glm::vec4 voxel(glm::vec3 at) const {
        return widen(tex3D<Sample>(volume, at.x, at.y, at.z));
    }
    __device__ glm::vec4 table(float at) const { return widen(transfer.sample(at, 0.5F)); }
    __device__ float clearance(glm::vec3 at) const { return grid.sample(at.x, at.y, at.z); }
};

template <int Mode, class Textures>
__global__ void __launch_bounds__(tile_side* tile_side, least_blocks<Mode>)
    march_kernel(const GLCU_GRID_CONSTANT Scene scene, const GLCU_GRID_CONSTANT Textures textures,
                 glcu::Surface2D<uchar4> picture) {
    glsl::Marcher<Textures> marcher{scene, textures};
    const glm::ivec2 pixel = (glm::ivec2{blockIdx.x, blockIdx.y} * int{tile_side}) +
                             marcher.tile_pixel(static_cast<int>(threadIdx.x), Mode);
    if (!picture.contains(pixel.x, pixel.y)) return;
    const glm::vec4 color = marcher.shade_pixel(pixel, Mode);
    picture.write(pixel.x, pixel.y, glcu::to_unorm8(float4{color.x, color.y, color.z, color.w}));
}

/// Each mode has its own kernel, so that it does not pay for the registers of the other modes.
template <class Sample>
auto kernel_for(int mode) {
    using Textures = DeviceTextures<Sample>;
    if constexpr (std::is_same_v<Sample, float4>) {
        return march_kernel<glsl::mode_glow, Textures>;
    } else {
        switch (mode) {
            case glsl::mode_unlit: return march_kernel<glsl::mode_unlit, Textures>;
            case glsl::mode_lit: return march_kernel<glsl::mode_lit, Textures>;
            case glsl::mode_maximum: return march_kernel<glsl::mode_maximum, Textures>;
            case glsl::mode_surface: return march_kernel<glsl::mode_surface, Textures>;
            default: return march_kernel<glsl::mode_slices, Textures>;
        }
    }
}

unsigned tiles(int pixels) { return static_cast<unsigned>((pixels + tile_side - 1) / tile_side); }

}  // namespace

template <class Texel>
void march(cudaStream_t stream, const Scene& scene, const Samplers<Texel>& samplers,
           glcu::Surface2D<uchar4> picture) {
    using Sample = std::conditional_t<std::is_same_v<Texel, uchar4>, float4, float>;
    const DeviceTextures<Sample> textures{samplers.volume.handle(), samplers.table,
                                          samplers.clearance};
    const dim3 grid{tiles(picture.extent().x), tiles(picture.extent().y)};
    kernel_for<Sample>(scene.mode)<<<grid, tile_side * tile_side, 0, stream>>>(scene, textures,
                                                                               picture);
    detail::check(cudaGetLastError(), "launching the ray marcher");
}

using Picture = glcu::Surface2D<uchar4>;
template void march(cudaStream_t, const Scene&, const Samplers<uchar4>&, Picture);
template void march(cudaStream_t, const Scene&, const Samplers<unsigned char>&, Picture);
template void march(cudaStream_t, const Scene&, const Samplers<unsigned short>&, Picture);
template void march(cudaStream_t, const Scene&, const Samplers<float>&, Picture);

}  // namespace glcu::viewer
