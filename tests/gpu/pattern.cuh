#pragma once

// A pattern that depends on x, y, z and channel, and plain kernels that write and read surfaces.

#include <cstring>
#include <type_traits>

#include <glcu/glcu.hpp>

#include "support/bytes.hpp"
#include "support/gl_transfer.hpp"

namespace glcu::test {

/// Read as halves or floats, the bytes are never NaN or denormal, so no driver will alter them.
__host__ __device__ inline unsigned char pattern_byte(int3 p, unsigned index, unsigned seed) {
    unsigned hash = static_cast<unsigned>(p.x) * 0x9E3779B1U +
                    static_cast<unsigned>(p.y) * 0x85EBCA77U +
                    static_cast<unsigned>(p.z) * 0xC2B2AE3DU + (seed * 16 + index) * 0x27D4EB2FU;
    hash = (hash ^ (hash >> 15U)) * 0x2C1B3C6DU >> 24U;
    return static_cast<unsigned char>(index % 2 == 1 ? (hash & 0xBFU) | 0x04U : hash);
}

inline Bytes pattern_image(int3 extent, size_t texel_bytes, unsigned seed) {
    Bytes bytes;
    for (int z = 0; z < extent.z; ++z) {
        for (int y = 0; y < extent.y; ++y) {
            for (int x = 0; x < extent.x; ++x) {
                for (unsigned i = 0; i < texel_bytes; ++i) {
                    bytes.push_back(std::byte{pattern_byte({x, y, z}, i, seed)});
                }
            }
        }
    }
    return bytes;
}

template <class T>
struct Pattern {
    unsigned seed;
    int layer = 0;  ///< The z of a 2D coordinate.

    __device__ T operator()(int3 p) const {
        unsigned char bytes[sizeof(T)];
        for (unsigned i = 0; i < sizeof(T); ++i) bytes[i] = pattern_byte(p, i, seed);
        T texel;
        memcpy(static_cast<void*>(&texel), bytes, sizeof(T));
        return texel;
    }
    __device__ T operator()(int2 p) const { return (*this)(int3{p.x, p.y, layer}); }
};

template <class Surface>
constexpr bool is_flat = requires(Surface surface) { surface.contains(0, 0); };

/// A grid with one block for each texel.
inline dim3 grid_for(int3 extent) {
    return {static_cast<unsigned>(extent.x), static_cast<unsigned>(extent.y),
            static_cast<unsigned>(extent.z)};
}

__device__ inline int3 block_texel() {
    return {static_cast<int>(blockIdx.x), static_cast<int>(blockIdx.y),
            static_cast<int>(blockIdx.z)};
}

template <class Surface, class T>
__global__ void write_texels(Surface surface, Pattern<T> pattern) {
    const int3 p = block_texel();
    if constexpr (is_flat<Surface>) {
        surface.write(p.x, p.y, pattern(int2{p.x, p.y}));
    } else {
        surface.write(p.x, p.y, p.z, pattern(p));
    }
}

template <class Surface, class T>
__global__ void read_texels(Surface surface, T* texels) {
    const int3 p = block_texel();
    T& texel = texels[(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x];
    if constexpr (is_flat<Surface>) {
        texel = surface.read(p.x, p.y);
    } else {
        texel = surface.read(p.x, p.y, p.z);
    }
}

}  // namespace glcu::test
