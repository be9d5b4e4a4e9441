#include <glcu/fill.cuh>
#include <glcu/glcu.hpp>

// Compiles only if the target turns on C++20 and device lambdas.
void paint(cudaStream_t stream, glcu::Texture3D<float>& volume) {
    glcu::ScopedMap mapped{stream, volume};
    glcu::fill(stream, mapped.surface(volume),
               [] __device__(int3 p) { return static_cast<float>(p.x + p.y + p.z); });
}
