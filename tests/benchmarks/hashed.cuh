#pragma once

// Test data that varies from texel to texel, and is cheap enough not to slow down a write.

#include <algorithm>
#include <cstring>
#include <vector>

#include "support/gl_formats.hpp"
#include "support/gl_objects.hpp"

namespace bench {

/// T is unsigned char, unsigned short, unsigned, uint2 or uint4.
template <class T>
struct Hashed {
    unsigned seed = 0;

    __host__ __device__ T operator()(int3 p) const {
        unsigned row = static_cast<unsigned>(p.y) * 0x85EBCA77U +
                       static_cast<unsigned>(p.z) * 0xC2B2AE3DU + seed;
        row ^= row >> 15U;
        const unsigned hash = row * 0x2C1B3C6DU + static_cast<unsigned>(p.x) * 0x9E3779B1U;
        if constexpr (sizeof(T) == 16) {
            return {hash, hash * 0x27D4EB2FU, hash * 0x165667B1U, hash * 0x846CA68BU};
        } else if constexpr (sizeof(T) == 8) {
            return {hash, hash * 0x27D4EB2FU};
        } else {
            return static_cast<T>(hash >> (32 - 8 * sizeof(T)));
        }
    }
    __host__ __device__ T operator()(int2 p) const { return (*this)(int3{p.x, p.y, 0}); }

    /// Whether GL reads these texels from `texture`. It checks the first rows, the last rows and
    /// runs spread between them, because reading back all 16 GB would take longer than the
    /// benchmarks.
    [[nodiscard]] bool matches(const glcu::test::GlTexture& texture) const {
        constexpr int runs = 16;
        const int3 extent = texture.extent();
        const glcu::test::GlFormat& format = *glcu::test::find_format(texture.spec().format);
        const int rows = std::min(extent.y, 67);

        // A driver may read back the whole texture to return a part of it, so copy the part out
        // first.
        const glcu::test::GlTexture part{{GL_TEXTURE_2D, format.internal, {extent.x, rows, 1}}};
        for (const GLuint name : {texture.name(), part.name()}) {
            glTextureParameteri(name, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTextureParameteri(name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        }
        for (int run = 0; run <= runs; ++run) {
            const int y = (extent.y - rows) * run / runs;
            const int z = (extent.z - 1) * run / runs;
            glCopyImageSubData(texture.name(), texture.spec().target, 0, 0, y, z, part.name(),
                               GL_TEXTURE_2D, 0, 0, 0, 0, extent.x, rows, 1);
            const auto texels = glcu::test::from_bytes<T>(part.read());
            for (int i = 0; i < extent.x * rows; ++i) {
                const T expected = (*this)(int3{i % extent.x, y + i / extent.x, z});
                if (std::memcmp(&texels[i], &expected, sizeof(T)) != 0) return false;
            }
        }
        return true;
    }

    /// Whether `buffer` holds what launch_linear writes.
    [[nodiscard]] bool matches(const glcu::test::Bytes& buffer) const {
        for (size_t i = 0; i < buffer.size() / sizeof(T); ++i) {
            const T expected = (*this)(int3{static_cast<int>(i), 0, 0});
            if (std::memcmp(&buffer[i * sizeof(T)], &expected, sizeof(T)) != 0) return false;
        }
        return !buffer.empty();
    }
};

/// The baseline for every write: each thread stores 16 bytes to linear memory.
static __global__ void write_linear(uint4* words, size_t count, Hashed<uint4> data) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < count) words[i] = data(int3{static_cast<int>(i), 0, 0});
}

inline void launch_linear(cudaStream_t stream, uint4* words, size_t count, unsigned seed = 0) {
    write_linear<<<static_cast<unsigned>((count + 255) / 256), 256, 0, stream>>>(words, count,
                                                                                 {seed});
}

}  // namespace bench
