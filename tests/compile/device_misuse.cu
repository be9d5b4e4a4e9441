#include <glcu/fill.cuh>
#include <glcu/glcu.hpp>
#include <glcu/transfer.cuh>

__global__ void copy_texel(glcu::Surface3D<const float> from, glcu::Surface3D<float> to) {
#ifdef WRITE_CONST_SURFACE  // error: cannot write through a surface of a const
    from.write(0, 0, 0, to.read(0, 0, 0));
#else
    to.write(0, 0, 0, from.read(0, 0, 0));
#endif
}

__global__ void copy_element(glcu::Span<const float> from, glcu::Span<float> to) {
#ifdef WRITE_CONST_SPAN  // error: modifiable lvalue
    from[0] = to[0];
#else
    to[0] = from[0];
#endif
}

__global__ void sample_layer(glcu::SamplerLayered<float> from, glcu::Span<float> to) {
#ifdef FLOAT_LAYER  // error: deleted function
    to[0] = from.sample(0.5F, 0.5F, 0.9F);
#else
    to[0] = from.sample(0.5F, 0.5F, blockIdx.z);
#endif
}

// An int would convert to float, but fill wants the exact type.
void fill_with_ones(cudaStream_t stream, glcu::Surface3D<float> surface) {
#ifdef FILL_OTHER_TYPE  // error: must return exactly
    glcu::fill(stream, surface, [] __device__(int3) { return 1; });
#else
    glcu::fill(stream, surface, [] __device__(int3) { return 1.0F; });
#endif
}

void transfer_pixels(glcu::Pixels<const float> from, glcu::Pixels<float> to) {
#ifdef TRANSFER_TO_CONST  // error: cannot transfer to a surface or to pixels of a const type
    glcu::transfer(nullptr, to, from);
#else
    glcu::transfer(nullptr, from, to);
#endif
}
