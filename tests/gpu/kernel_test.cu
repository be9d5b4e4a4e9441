// Edge cases in kernels: bounds, buffers, graphs, conversions and very large textures.

#include <climits>
#include <limits>
#include <numeric>
#include <vector>

#include <glcu/fill.cuh>

#include "gpu/kernel_fixture.hpp"
#include "gpu/pattern.cuh"

namespace glcu::test {
namespace {

class Kernels : public KernelTest {};
INSTANTIATE_TEST_SUITE_P(Routes, Kernels, both_routes(), route_name);

#if !defined(GLCU_CHECKED)
/// Writes out of bounds on each axis, and counts the out-of-bounds reads that do not return zero.
template <class Surface>
__global__ void stray(Surface surface, unsigned* nonzero) {
    *nonzero = 0;
    const int3 extent = surface.extent();
    for (int axis = 0; axis < (is_flat<Surface> ? 2 : 3); ++axis) {
        const int edge = axis == 0 ? extent.x : (axis == 1 ? extent.y : extent.z);
        for (const int bad :
             {-1, edge, 1 << 16, 1 << 28, (1 << 28) + 1, -(1 << 28), 1 << 30, INT_MIN, INT_MAX}) {
            const int3 p{axis == 0 ? bad : 0, axis == 1 ? bad : 0, axis == 2 ? bad : 0};
            uint4 seen;
            if constexpr (is_flat<Surface>) {
                seen = surface.read(p.x, p.y);
                surface.write(p.x, p.y, uint4{1, 2, 3, 4});
            } else {
                seen = surface.read(p);
                surface.write(p, uint4{1, 2, 3, 4});
            }
            *nonzero += static_cast<unsigned>((seen.x | seen.y | seen.z | seen.w) != 0);
        }
    }
}

template <class Owner>
void expect_strays_to_change_nothing(const KernelTest& test, GLenum target) {
    const GlTexture texture{{target, GL_RGBA32UI, {5, 4, 3}}};
    const Bytes before = pattern(texture.size_bytes());
    texture.upload(before);
    const Owner owner{texture.name(), KernelTest::options()};
    const demo::DeviceArray<unsigned> nonzero{1};
    {
        const ScopedMap mapped{test.stream(), owner};
        stray<<<1, 1, 0, test.stream()>>>(mapped.surface(owner), nonzero.data());
    }
    EXPECT_TRUE(same_bytes(texture.read(), before));
    EXPECT_EQ(from_bytes<unsigned>(test.fetch(nonzero)).front(), 0U);
}

TEST_P(Kernels, CoordinatesOutsideChangeNothingAndReadZero) {
    expect_strays_to_change_nothing<Texture2D<uint4>>(*this, GL_TEXTURE_2D);
    expect_strays_to_change_nothing<Texture3D<uint4>>(*this, GL_TEXTURE_3D);
    expect_strays_to_change_nothing<Texture2DArray<uint4>>(*this, GL_TEXTURE_2D_ARRAY);
}
#endif

struct CountCalls {
    unsigned* calls;
    int3 extent;

    __device__ unsigned char operator()(int3 p) const {
        atomicAdd(&calls[(p.z * extent.y + p.y) * extent.x + p.x], 1U);
        return 0;
    }
};

TEST_P(Kernels, FillCallsItsFunctionOnceForEachTexel) {
    const int3 extent{83, 19, 41};
    const GlTexture texture{{GL_TEXTURE_3D, GL_R8, extent}};
    const Texture3D<unsigned char> volume{texture.name(), options(Access::write_discard)};
    const size_t count = texel_count(extent);
    const demo::DeviceArray<unsigned> calls{2 * count};
    ASSERT_TRUE(succeeds(cudaMemsetAsync(calls.data(), 0, 2 * count * sizeof(unsigned), stream())));

    const ScopedMap mapped{stream(), volume};
    fill(stream(), mapped.surface(volume), CountCalls{calls.data(), extent});

    std::vector<unsigned> expected(count, 1);
    expected.resize(2 * count, 0);
    EXPECT_TRUE(same_bytes(fetch(calls), to_bytes(expected)));
}

__global__ void accumulate(Span<const int> steps, Span<int> sums) {
    const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < sums.size()) sums[i] += steps[i];
}

TEST_P(Kernels, AGraphCapturedInsideAMapRunsInLaterMaps) {
    constexpr int frames = 20;
    std::vector<int> numbers(1000);
    std::iota(numbers.begin(), numbers.end(), 0);
    const GlBuffer gl_steps{to_bytes(numbers)};
    const GlBuffer gl_sums{numbers.size() * sizeof(int)};
    const GlTexture texture{{GL_TEXTURE_2D, GL_R32F, {37, 21, 1}, 2}};
    const Buffer<const int> steps{gl_steps.name(), options()};
    const Buffer<int> sums{gl_sums.name(), options()};
    const Texture2D<float> image{texture.name(), options()};

    cudaGraphExec_t launchable = nullptr;
    std::uint64_t captured = 0;
    for (int frame = 0; frame < frames; ++frame) {
        texture.upload(Bytes(texture.size_bytes(1)), 1);
        const ScopedMap mapped{stream(), steps, sums, image};
        if (launchable == nullptr || mapped.generation() != captured) {
            if (launchable != nullptr) cudaGraphExecDestroy(launchable);
            captured = mapped.generation();
            cudaGraph_t graph = nullptr;
            ASSERT_TRUE(succeeds(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeGlobal)));
            accumulate<<<4, 256, 0, stream()>>>(mapped.span(steps), mapped.span(sums));
            fill(stream(), mapped.surface(image, {.level = 1}), Pattern<float>{5});
            EXPECT_NE(mapped.sampler(image).handle(), 0U);
            ASSERT_TRUE(succeeds(cudaStreamEndCapture(stream(), &graph)));
            ASSERT_TRUE(succeeds(cudaGraphInstantiate(&launchable, graph)));
            cudaGraphDestroy(graph);
        }
        ASSERT_TRUE(succeeds(cudaGraphLaunch(launchable, stream())));
    }
    for (int& number : numbers) number *= frames;
    EXPECT_TRUE(same_bytes(gl_sums.read(), to_bytes(numbers)));
    EXPECT_TRUE(same_bytes(texture.read(1), pattern_image(texture.extent(1), sizeof(float), 5)));
    cudaGraphExecDestroy(launchable);
}

struct Converted {
    unsigned short half;
    unsigned short unorm16;
    unsigned unorm8;
};

__host__ __device__ Converted convert(float value) {
    return {__half_as_ushort(to_half(value)), to_unorm16(value), to_unorm8(value)};
}

__host__ __device__ float probe_value(unsigned index) {
    return index == 0 ? NAN : static_cast<float>(static_cast<int>(index) - 500) / 3001.0F;
}

__global__ void convert_probes(Converted* results) {
    results[blockIdx.x] = convert(probe_value(blockIdx.x));
}

TEST_P(Kernels, ConversionsRoundAsOnTheHost) {
    constexpr unsigned count = 4096;
    const demo::DeviceArray<Converted> results{count};
    convert_probes<<<count, 1, 0, stream()>>>(results.data());
    std::vector<Converted> expected;
    expected.reserve(count);
    for (unsigned i = 0; i < count; ++i) expected.push_back(convert(probe_value(i)));
    EXPECT_TRUE(same_bytes(fetch(results), to_bytes(expected)));
}

struct Position {
    __host__ __device__ uint4 operator()(int3 p) const {
        const auto x = static_cast<unsigned>(p.x);
        const auto y = static_cast<unsigned>(p.y);
        const auto z = static_cast<unsigned>(p.z);
        return {x, y, z, x * 0x9E3779B1U ^ y * 0x85EBCA77U ^ z * 0xC2B2AE3DU};
    }
};

__global__ void read_last_row(Surface3D<const uint4> volume, uint4* row) {
    const int3 extent = volume.extent();
    row[threadIdx.x] = volume.read(static_cast<int>(threadIdx.x), extent.y - 1, extent.z - 1);
}

TEST_P(Kernels, HugeTextureAbove4GiB) {
    const int3 extent{1023, 513, 521};
    ASSERT_GT(texel_count(extent) * sizeof(uint4), size_t{4} << 30U);
    const GlTexture texture{{GL_TEXTURE_3D, GL_RGBA32UI, extent}};
    const Texture3D<uint4> volume{texture.name(), options()};
    {
        const ScopedMap mapped{stream(), volume};
        fill(stream(), mapped.surface(volume), Position{});
    }

    std::vector<uint4> slice(texel_count({extent.x, extent.y, 1}));
    size_t wrong = 0;
    for (int z = 0; z < extent.z; ++z) {
        glGetTextureSubImage(texture.name(), 0, 0, 0, z, extent.x, extent.y, 1, GL_RGBA_INTEGER,
                             GL_UNSIGNED_INT, static_cast<GLsizei>(slice.size() * sizeof(uint4)),
                             slice.data());
        const uint4* texel = slice.data();
        for (int y = 0; y < extent.y; ++y) {
            for (int x = 0; x < extent.x; ++x, ++texel) {
                const uint4 expected = Position{}({x, y, z});
                wrong += std::memcmp(texel, &expected, sizeof(uint4)) != 0 ? 1 : 0;
            }
        }
    }
    EXPECT_EQ(wrong, 0U);

    const demo::DeviceArray<uint4> row{static_cast<size_t>(extent.x)};
    const Bytes uploaded = pattern(row.size() * sizeof(uint4));
    glTextureSubImage3D(texture.name(), 0, 0, extent.y - 1, extent.z - 1, extent.x, 1, 1,
                        GL_RGBA_INTEGER, GL_UNSIGNED_INT, uploaded.data());
    const ScopedMap mapped{stream(), volume};
    read_last_row<<<1, extent.x, 0, stream()>>>(mapped.surface(volume), row.data());
    EXPECT_TRUE(same_bytes(fetch(row), uploaded));
}

}  // namespace
}  // namespace glcu::test
