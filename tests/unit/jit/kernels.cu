// Loaded by the tests at run time: as a fatbin from nvcc, and as source through NVRTC.

#include <glcu/convert.hpp>
#include <glcu/sampler.hpp>
#include <glcu/span.hpp>
#include <glcu/surface.hpp>

// NOLINTBEGIN(misc-use-internal-linkage): the host finds these by name
__device__ int launches = 0;
__constant__ float weights[3] = {1, 2, 3};
// NOLINTEND(misc-use-internal-linkage)

extern "C" __global__ void tally() { atomicAdd(&launches, 1); }

extern "C" __global__ void __launch_bounds__(64) weigh(glcu::Span<float> values, float offset) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < values.size()) values[i] = values[i] * weights[i % 3] + offset;
}

// Nearly every parameter needs padding before it.
extern "C" __global__ void awkward(char a, double b, __half c, float4 d, bool e, float3 f,
                                   double* out, char g) {
    const double seen[] = {
        static_cast<double>(a), b, __half2float(c), d.x, d.w, e ? 1.0 : 0.0, f.x, f.z,
        static_cast<double>(g)};
    for (const double value : seen) *out++ = value;
}

extern "C" __global__ void use_shared(int words, int* out) {
    extern __shared__ int dynamic[];
    for (int i = 0; i < words; ++i) dynamic[i] = i;
    __syncthreads();
    *out = dynamic[words - 1];
}

extern "C" __global__ void swap_channels(glcu::Sampler2D<const uchar4> from,
                                         glcu::Surface2D<uchar4> to) {
    const int2 p{static_cast<int>(threadIdx.x), static_cast<int>(threadIdx.y)};
    const float4 c = from.sample((p.x + 0.5F) / to.extent().x, (p.y + 0.5F) / to.extent().y);
    to.write(p, glcu::to_unorm8(float4{c.z, c.y, c.x, c.w}));
}
