#include <glcu/fill.cuh>
#include <glcu/glcu.hpp>

__global__ void copy_texel(glcu::Surface3D<const float> from, glcu::Surface3D<float> to) {
#ifdef WRITE_CONST_SURFACE
    from.write(0, 0, 0, to.read(0, 0, 0));
#else
    to.write(0, 0, 0, from.read(0, 0, 0));
#endif
}

__global__ void copy_element(glcu::Span<const float> from, glcu::Span<float> to) {
#ifdef WRITE_CONST_SPAN
    from[0] = to[0];
#else
    to[0] = from[0];
#endif
}

__global__ void sample_layer(glcu::SamplerLayered<float> from, glcu::Span<float> to) {
#ifdef FLOAT_LAYER
    to[0] = from.sample(0.5F, 0.5F, 0.9F);
#else
    to[0] = from.sample(0.5F, 0.5F, blockIdx.z);
#endif
}

void fill_with_ones(cudaStream_t stream, glcu::Surface3D<float> surface) {
#ifdef FILL_OTHER_TYPE
    glcu::fill(stream, surface, [] __device__(int3) { return 1; });  // An int would convert.
#else
    glcu::fill(stream, surface, [] __device__(int3) { return 1.0F; });
#endif
}
