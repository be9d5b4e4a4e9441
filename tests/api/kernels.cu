// What only nvcc sees.

#include <glcu/convert.hpp>
#include <glcu/fill.cuh>
#include <glcu/operator_views.hpp>
#include <glcu/sampler.hpp>
#include <glcu/span.hpp>

namespace api {

__global__ void use_surfaces(glcu::Surface2D<uchar4> flat, glcu::Surface3D<float> volume,
                             glcu::SurfaceLayered<float> layers, glcu::Span<float> span) {
    const int2 p{1, 2};
    const int3 q{1, 2, 3};
    flat.write(1, 2, flat.read(p));
    flat.write(p, glcu::to_unorm8(glcu::to_float(flat.read(1, 2))));
    volume.write(1, 2, 3, layers.read(q));
    layers.write(q, volume.read(1, 2, 3));
    if (flat.contains(p) && volume.contains(q)) span[span.size() - 1] = 1;
}

__global__ void use_samplers(glcu::Sampler2D<uchar4> flat, glcu::Sampler3D<__half2> volume,
                             glcu::SamplerLayered<float> layers, glcu::SamplerCube<float> cube,
                             float4* four, float2* two, float* one) {
    *four = flat.sample(0.5F, 0.5F);
    *two = volume.sample(0.5F, 0.5F, 0.5F);
    *one = layers.sample(0.5F, 0.5F, 1) + cube.sample(1.0F, 0.0F, 0.0F);
}

__global__ void use_operator_kernel(glcu::op::Surface2D<float> image,
                                    glcu::op::Surface3D<float> volume,
                                    glcu::op::Sampler2D<const float> flat,
                                    glcu::op::Sampler3D<const float> deep) {
    const int3 p = glcu::op::thread_position();
    image.write(p.x, p.y, image.read(p.x, p.y) + flat.sample(0.5F, 0.5F));
    volume.write(p.x, p.y, p.z, volume.read(p.x, p.y, p.z) + deep.sample(0.5F, 0.5F, 0.5F));
}

struct Ramp {
    __device__ float operator()(int3 p) const { return static_cast<float>(p.z); }
};

void use_fill(cudaStream_t stream, glcu::Surface2D<int> flat, glcu::Surface3D<float> volume,
              glcu::SurfaceLayered<float> layers) {
    glcu::fill(stream, flat, [] __device__(int2 p) { return p.x; });
    glcu::fill(stream, volume, Ramp{});
    glcu::fill(stream, layers, Ramp{});
}

}  // namespace api
