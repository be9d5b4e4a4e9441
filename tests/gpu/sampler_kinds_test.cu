// Samplers with texel coordinates, integer samplers, mip samplers, and samplers of empty textures
// and of a host's array. Each is compared with values worked out on the host.

#include <cmath>
#include <numeric>
#include <optional>
#include <vector>

#include <glcu/array_views.hpp>
#include <glcu/fill.cuh>

#include "gpu/kernel_fixture.hpp"

namespace glcu::test {
namespace {

class SamplerKinds : public KernelTest {
protected:
    /// Runs `probe(i)` on the device for each i below `count`.
    template <class Result, class Probe>
    std::vector<Result> evaluate(int count, Probe probe) const;
};
INSTANTIATE_TEST_SUITE_P(Routes, SamplerKinds, both_routes(), route_name);

template <class Result, class Probe>
__global__ void run_probe(Probe probe, Result* results) {
    results[blockIdx.x] = probe(static_cast<int>(blockIdx.x));
}

template <class Result, class Probe>
std::vector<Result> SamplerKinds::evaluate(int count, Probe probe) const {
    const demo::DeviceArray<Result> results{static_cast<size_t>(count)};
    run_probe<<<static_cast<unsigned>(count), 1, 0, stream()>>>(probe, results.data());
    return from_bytes<Result>(fetch(results));
}

/// Samples texel i, with x varying fastest, at `shift` from its corner.
template <class Sampler, class Z>
struct AtTexel {
    Sampler sampler;
    float2 shift;

    __device__ auto operator()(int i) const {
        const int3 size = sampler.extent();
        const float x = static_cast<float>(i % size.x) + shift.x;
        const int row = i / size.x;
        [[maybe_unused]] const int slice = row / size.y;
        const float y = static_cast<float>(row % size.y) + shift.y;
        if constexpr (std::is_void_v<Z>) {
            return sampler.sample(x, y);
        } else {
            return sampler.sample(x, y, static_cast<Z>(slice));
        }
    }
};

template <class Z, class Sampler>
AtTexel<Sampler, Z> at_texel(Sampler sampler, float2 shift = {}) {
    return {sampler, shift};
}

template <class T, class Owner, class Z>
std::vector<T> read_corners(const KernelTest& test, const GlTexture& object, int level) {
    const Owner texture{object.name(), KernelTest::options()};
    const ScopedMap mapped{test.stream(), texture};
    const auto sampler =
        mapped.integer_sampler(texture, {.level = level, .coordinates = Coordinates::texels});
    const demo::DeviceArray<T> results{texel_count(sampler.extent())};
    run_probe<<<static_cast<unsigned>(results.size()), 1, 0, test.stream()>>>(at_texel<Z>(sampler),
                                                                              results.data());
    return from_bytes<T>(test.fetch(results));
}

// A texel's corner is where a rounded coordinate would pick the neighbour. The width of 41 has such
// corners.
template <class T>
void expect_integers(const KernelTest& test, GLenum format) {
    for (const GLenum target : {GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY}) {
        const GlTexture object{{target, format, {82, 14, 6}, 2}};
        const Bytes texels = pattern(object.size_bytes(1));
        object.upload(texels, 1);
        std::vector<T> read;
        if (target == GL_TEXTURE_2D)
            read = read_corners<T, Texture2D<const T>, void>(test, object, 1);
        if (target == GL_TEXTURE_3D)
            read = read_corners<T, Texture3D<const T>, float>(test, object, 1);
        if (target == GL_TEXTURE_2D_ARRAY)
            read = read_corners<T, Texture2DArray<const T>, int>(test, object, 1);
        EXPECT_TRUE(same_bytes(to_bytes(read), texels))
            << "format " << format << ", target " << target;
    }
}

TEST_P(SamplerKinds, OfIntegersGiveTheStoredTexelAtItsCorner) {
    expect_integers<uchar4>(*this, GL_RGBA8UI);
    expect_integers<uchar4>(*this, GL_RGBA8);
    expect_integers<uchar4>(*this, GL_SRGB8_ALPHA8);
    expect_integers<short2>(*this, GL_RG16I);
    expect_integers<int>(*this, GL_R32I);
}

TEST_P(SamplerKinds, WithTexelCoordinatesFilterAndHaveABorder) {
    const std::vector<float> row{1, 3, 7, 15};
    const std::vector<float> between{2, 5, 11, 7.5F};  // The last is halfway to the border.
    const SamplerOptions texels{.wrap = Wrap::border, .coordinates = Coordinates::texels};
    const GlTexture flat_object{{GL_TEXTURE_2D, GL_R32F, {4, 1, 1}}};
    const GlTexture layered_object{{GL_TEXTURE_2D_ARRAY, GL_R32F, {4, 1, 1}}};
    flat_object.upload(to_bytes(row));
    layered_object.upload(to_bytes(row));
    const Texture2D<const float> flat{flat_object.name(), options()};
    const Texture2DArray<const float> layered{layered_object.name(), options()};
    const ScopedMap mapped{stream(), flat, layered};
    EXPECT_EQ(evaluate<float>(4, at_texel<void>(mapped.sampler(flat, texels), {1, 0.5F})), between);
    EXPECT_EQ(evaluate<float>(4, at_texel<int>(mapped.sampler(layered, texels), {1, 0.5F})),
              between);
}

/// Samples layer or face 2 at a level of detail that rises from -0.3 in steps of 0.25.
struct AlongLod {
    __device__ static float lod(int i) { return static_cast<float>(i) * 0.25F - 0.3F; }
    __device__ static float sample(MipSampler2D<const float> s, int i) {
        return s.sample(0.4F, 0.6F, lod(i));
    }
    __device__ static float sample(MipSampler3D<const float> s, int i) {
        return s.sample(0.4F, 0.6F, 0.5F, lod(i));
    }
    __device__ static float sample(MipSamplerLayered<const float> s, int i) {
        return s.sample(0.4F, 0.6F, 2, lod(i));
    }
    __device__ static float sample(MipSamplerCube<const float> s, int i) {
        return s.sample(0.1F, 1.0F, 0.2F, lod(i));
    }
};

template <class Sampler>
struct LodProbe {
    Sampler sampler;
    __device__ float operator()(int i) const { return AlongLod::sample(sampler, i); }
};

/// Each texel is 16 times its level, plus its layer or face.
template <class Owner>
void expect_levels_blended(const KernelTest& test, GLenum target, Storage storage) {
    const int levels =
        storage == Storage::immutable ? 3 : 5;  // A mutable texture needs its whole chain.
    const GlTexture object{{target, GL_R32F, {16, 16, 4}, levels, storage}};
    const bool layered = target == GL_TEXTURE_2D_ARRAY || target == GL_TEXTURE_CUBE_MAP;
    for (int level = 0; level < levels; ++level) {
        const int3 size = object.extent(level);
        std::vector<float> texels;
        for (int z = 0; z < size.z; ++z)
            texels.insert(texels.end(), size.x * size.y,
                          static_cast<float>(16 * level + (layered ? z : 2)));
        object.upload(to_bytes(texels), level);
    }
    const Owner texture{object.name(), KernelTest::options()};
    const ScopedMap mapped{test.stream(), texture};
    const demo::DeviceArray<float> results{20};
    for (const Filter between : {Filter::linear, Filter::nearest}) {
        const auto sampler = mapped.mip_sampler(texture, {.mip_filter = between});
        run_probe<<<20, 1, 0, test.stream()>>>(LodProbe<std::decay_t<decltype(sampler)>>{sampler},
                                               results.data());
        for (int i = 0; const float value : from_bytes<float>(test.fetch(results))) {
            const float lod = std::clamp(static_cast<float>(i++) * 0.25F - 0.3F, 0.0F,
                                         static_cast<float>(levels - 1));
            // The hardware's blend weights have 8 bits.
            EXPECT_NEAR(value, 16 * (between == Filter::linear ? lod : std::round(lod)) + 2, 0.13F)
                << "target " << target << ", " << levels << " levels, lod " << lod;
        }
    }
}

TEST_P(SamplerKinds, OfMipLevelsBlendThem) {
    for (const Storage storage : {Storage::immutable, Storage::resizable}) {
        expect_levels_blended<Texture2D<const float>>(*this, GL_TEXTURE_2D, storage);
        expect_levels_blended<Texture3D<const float>>(*this, GL_TEXTURE_3D, storage);
        expect_levels_blended<Texture2DArray<const float>>(*this, GL_TEXTURE_2D_ARRAY, storage);
        expect_levels_blended<TextureCube<const float>>(*this, GL_TEXTURE_CUBE_MAP, storage);
    }
}

struct Index {
    __device__ float operator()(int2 p) const { return static_cast<float>(p.y * 3 + p.x); }
};

TEST_P(SamplerKinds, OfAnEmptyTextureGiveZero) {
    const GlTexture object{{.extent = {0, 0, 0}, .storage = Storage::resizable}};
    glBindTexture(GL_TEXTURE_2D, object.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 0, 0, 0, GL_RED, GL_FLOAT, nullptr);
    glBindTexture(GL_TEXTURE_2D, 0);
    const Texture2D<float> texture{object.name(), options()};
    const ScopedMap mapped{stream(), texture};
    fill(stream(), mapped.surface(texture), Index{});
    EXPECT_EQ(evaluate<float>(3, LodProbe<MipSampler2D<const float>>{mapped.mip_sampler(texture)}),
              std::vector<float>(3));
}

TEST_P(SamplerKinds, OfAHostsArraySeeWhatItsSurfaceWrote) {
    const GlTexture object{{GL_TEXTURE_2D, GL_R32F, {3, 2, 1}}};
    const AnyTexture texture{object.name(), options()};
    const ScopedMap host{stream(), texture};
    const ArrayViews views{stream(), host.array(texture)};
    fill(stream(), views.surface().as<Surface2D<float>>(), Index{});
    const auto sampler =
        views.sampler({.filter = Filter::nearest, .coordinates = Coordinates::texels});
    EXPECT_EQ(evaluate<float>(6, at_texel<void>(sampler.as<Sampler2D<float>>())),
              (std::vector<float>{0, 1, 2, 3, 4, 5}));
}

TEST_P(SamplerKinds, OfAHostsArrayFollowItsReallocation) {
    const cudaChannelFormatDesc floats = cudaCreateChannelDesc<float>();
    std::optional<ArrayViews> views;
    for (const std::size_t height : {2U, 2U, 64U, 64U, 3U, 500U, 2U}) {
        cudaArray_t array = nullptr;
        ASSERT_EQ(cudaMallocArray(&array, &floats, 3, height, cudaArraySurfaceLoadStore),
                  cudaSuccess);
        if (!views) views.emplace(stream(), array);
        views->reset(array);
        fill(stream(), views->surface().as<Surface2D<float>>(), Index{});
        views->reset(array);  // The kernel may not have run yet.
        const auto sampler =
            views->sampler({.filter = Filter::nearest, .coordinates = Coordinates::texels});
        std::vector<float> expected(3 * height);
        std::iota(expected.begin(), expected.end(), 0.0F);
        EXPECT_EQ(evaluate<float>(static_cast<int>(expected.size()),
                                  at_texel<void>(sampler.as<Sampler2D<float>>())),
                  expected);
        ASSERT_EQ(cudaFreeArray(array), cudaSuccess);
    }
}

}  // namespace
}  // namespace glcu::test
