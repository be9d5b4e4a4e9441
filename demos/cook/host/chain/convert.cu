#include "cook/host/chain/convert.hpp"

#include "common/cuda.hpp"

#include <cstdint>

namespace demo::cook {
namespace {

constexpr int block_width = 32;
constexpr int block_height = 8;

/// Calls `use` with a value of an unsigned type that has the size of one texel.
template <class Use>
__device__ void with_word(TexelFormat format, const Use& use) {
    switch (format.bytes()) {
        case 1: use(std::uint8_t{}); break;
        case 2: use(std::uint16_t{}); break;
        case 4: use(std::uint32_t{}); break;
        case 8: use(uint2{}); break;
        default: use(uint4{}); break;
    }
}

__global__ void convert_texels(const Conversion job) {
    const int x = (blockIdx.x * block_width) + threadIdx.x;
    const int y = (blockIdx.y * block_height) + threadIdx.y;
    const int z = blockIdx.z;
    if (x >= job.to.width || y >= job.to.height) return;
    const std::size_t row = (static_cast<std::size_t>(z) * job.to.height) + y;
    const std::size_t index = (row * job.to.width) + x;

    uint4 texel{};
    with_word(job.converter.from, [&]<class Word>(Word word) {
        const int x_bytes = x * static_cast<int>(sizeof word);
        if (job.from.data != nullptr) {
            word = static_cast<const Word*>(job.from.data)[index];
        } else if (job.volumes) {
            surf3Dread(&word, job.from.handle, x_bytes, y, z);
        } else {
            surf2Dread(&word, job.from.handle, x_bytes, y);
        }
        memcpy(&texel, &word, sizeof word);
    });
    texel = job.converter(texel);
    with_word(job.converter.to, [&]<class Word>(Word word) {
        const int x_bytes = x * static_cast<int>(sizeof word);
        memcpy(&word, &texel, sizeof word);
        if (job.to.data != nullptr) {
            static_cast<Word*>(job.to.data)[index] = word;
        } else if (job.volumes) {
            surf3Dwrite(word, job.to.handle, x_bytes, y, z);
        } else {
            surf2Dwrite(word, job.to.handle, x_bytes, y);
        }
    });
}

}  // namespace

void convert(cudaStream_t stream, const Conversion& conversion) {
    const GlcuImage& to = conversion.to;
    const dim3 grid((to.width + block_width - 1) / block_width,
                    (to.height + block_height - 1) / block_height, to.depth);
    convert_texels<<<grid, dim3(block_width, block_height), 0, stream>>>(conversion);
    if (const cudaError_t status = cudaGetLastError(); status != cudaSuccess) {
        check(status, "convert an image");
    }
}

}  // namespace demo::cook
