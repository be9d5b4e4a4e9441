// Kernels write and GL reads, and the reverse, for every format and owner.

#include <functional>
#include <vector>

#include <glcu/fill.cuh>
#include <glcu/glm.hpp>

#include "gpu/kernel_fixture.hpp"
#include "gpu/pattern.cuh"
#include "support/gl_formats.hpp"

namespace glcu::test {
namespace {

class RoundTrip : public KernelTest {};
INSTANTIATE_TEST_SUITE_P(Routes, RoundTrip, both_routes(), route_name);

/// The operations that depend on the owner and texel types, so that the rest is compiled only once.
struct Launchers {
    void (*write)(cudaStream_t, GLuint name, int level, unsigned seed, bool with_fill);
    void (*read)(cudaStream_t, GLuint name, int level, void* texels);
};

template <template <class> class Owner, class T>
Launchers kernels() {
    return {[](cudaStream_t stream, GLuint name, int level, unsigned seed, bool with_fill) {
                const Owner<T> owner{name, KernelTest::options()};
                const ScopedMap mapped{stream, owner};
                const auto surface = mapped.surface(owner, {.level = level});
                if (with_fill) {
                    fill(stream, surface, Pattern<T>{seed});
                } else {
                    write_texels<<<grid_for(surface.extent()), 1, 0, stream>>>(surface,
                                                                               Pattern<T>{seed});
                }
            },
            [](cudaStream_t stream, GLuint name, int level, void* texels) {
                const Owner<const T> owner{name, KernelTest::options()};
                const ScopedMap mapped{stream, owner};
                const auto surface = mapped.surface(owner, {.level = level});
                read_texels<<<grid_for(surface.extent()), 1, 0, stream>>>(surface,
                                                                          static_cast<T*>(texels));
            }};
}

void round_trip(const KernelTest& test, const GlTexture& texture, Launchers kernels,
                int level = 0) {
    const GlFormat& format = *find_format(texture.spec().format);
    const int3 extent = texture.extent(level);
    SCOPED_TRACE(testing::Message()
                 << format.name << ' ' << extent.x << 'x' << extent.y << 'x' << extent.z
                 << " level " << level << " target " << std::hex << texture.spec().target);
    const auto expected = [&](unsigned seed) {
        return pattern_image(extent, format.texel_bytes(), seed);
    };

    texture.upload(expected(0), level);  // Fresh storage may hold an earlier texture's pattern.
    kernels.write(test.stream(), texture.name(), level, 1, false);
    ASSERT_TRUE(same_bytes(texture.read(level), expected(1))) << "after write";
    kernels.write(test.stream(), texture.name(), level, 2, true);
    ASSERT_TRUE(same_bytes(texture.read(level), expected(2))) << "after fill";

    texture.upload(expected(3), level);
    const demo::DeviceArray<std::byte> texels{texture.size_bytes(level)};
    kernels.read(test.stream(), texture.name(), level, texels.data());
    ASSERT_TRUE(same_bytes(test.fetch(texels), expected(3))) << "after read";
}

template <template <class> class Owner>
std::vector<std::pair<GLenum, Launchers>> every_texel_size() {
    return {{GL_R8, kernels<Owner, unsigned char>()},
            {GL_R16F, kernels<Owner, __half>()},
            {GL_SRGB8_ALPHA8, kernels<Owner, uchar4>()},
            {GL_RG32I, kernels<Owner, int2>()},
            {GL_RGBA32F, kernels<Owner, float4>()}};
}

template <template <class> class Owner>
std::vector<std::pair<GLenum, Launchers>> every_format() {
    auto all = every_texel_size<Owner>();
    all.insert(all.end(), {{GL_R8UI, kernels<Owner, unsigned char>()},
                           {GL_RG8, kernels<Owner, uchar2>()},
                           {GL_RG8UI, kernels<Owner, uchar2>()},
                           {GL_RGBA8, kernels<Owner, uchar4>()},
                           {GL_RGBA8UI, kernels<Owner, uchar4>()},
                           {GL_R16, kernels<Owner, unsigned short>()},
                           {GL_R16UI, kernels<Owner, unsigned short>()},
                           {GL_RG16, kernels<Owner, ushort2>()},
                           {GL_RG16UI, kernels<Owner, ushort2>()},
                           {GL_RGBA16, kernels<Owner, ushort4>()},
                           {GL_RGBA16UI, kernels<Owner, ushort4>()},
                           {GL_R32UI, kernels<Owner, unsigned>()},
                           {GL_RG32UI, kernels<Owner, uint2>()},
                           {GL_RGBA32UI, kernels<Owner, uint4>()},
                           {GL_R8I, kernels<Owner, signed char>()},
                           {GL_RG8I, kernels<Owner, char2>()},
                           {GL_RGBA8I, kernels<Owner, char4>()},
                           {GL_R16I, kernels<Owner, short>()},
                           {GL_RG16I, kernels<Owner, short2>()},
                           {GL_RGBA16I, kernels<Owner, short4>()},
                           {GL_R32I, kernels<Owner, int>()},
                           {GL_RGBA32I, kernels<Owner, int4>()},
                           {GL_RG16F, kernels<Owner, __half2>()},
                           {GL_RGBA16F, kernels<Owner, Half4>()},
                           {GL_R32F, kernels<Owner, float>()},
                           {GL_RG32F, kernels<Owner, float2>()}});
    EXPECT_EQ(all.size(), shareable_formats().size());
    return all;
}

TEST_P(RoundTrip, EveryFormatIn3D) {
    for (const auto& [format, run] : every_format<Texture3D>()) {
        for (const int3 extent :
             {int3{1, 1, 1}, int3{37, 21, 50}, int3{17, 1, 3}, int3{64, 6, 2}}) {
            round_trip(*this, GlTexture{{GL_TEXTURE_3D, format, extent}}, run);
        }
    }
}

TEST_P(RoundTrip, EveryFormatIn2D) {
    for (const auto& [format, run] : every_format<Texture2D>()) {
        for (const int3 extent : {int3{1, 1, 1}, int3{133, 261, 1}, int3{17, 1, 1}}) {
            round_trip(*this, GlTexture{{GL_TEXTURE_2D, format, extent}}, run);
        }
    }
}

TEST_P(RoundTrip, Rectangles) {
    for (const auto& [format, run] : every_texel_size<Texture2D>()) {
        round_trip(*this, GlTexture{{GL_TEXTURE_RECTANGLE, format, {37, 21, 1}}}, run);
    }
}

TEST_P(RoundTrip, Renderbuffers) {
    for (const auto& [format, run] : every_texel_size<Renderbuffer>()) {
        round_trip(*this, GlRenderbuffer{format, {37, 21}}, run);
    }
}

TEST_P(RoundTrip, Arrays) {
    for (const auto& [format, run] : every_texel_size<Texture2DArray>()) {
        for (const int3 extent : {int3{1, 1, 1}, int3{37, 21, 1}, int3{37, 21, 5}}) {
            round_trip(*this, GlTexture{{GL_TEXTURE_2D_ARRAY, format, extent}}, run);
        }
    }
}

TEST_P(RoundTrip, Cubes) {
    for (const auto& [format, run] : every_texel_size<TextureCube>()) {
        round_trip(*this, GlTexture{{GL_TEXTURE_CUBE_MAP, format, {19, 19, 6}}}, run);
    }
}

std::vector<std::pair<GLenum, Launchers>> every_mipmapped_target() {
    return {{GL_TEXTURE_2D, kernels<Texture2D, uchar4>()},
            {GL_TEXTURE_3D, kernels<Texture3D, uchar4>()},
            {GL_TEXTURE_2D_ARRAY, kernels<Texture2DArray, uchar4>()},
            {GL_TEXTURE_CUBE_MAP, kernels<TextureCube, uchar4>()}};
}

TEST_P(RoundTrip, MipLevels) {
    for (const auto& [target, run] : every_mipmapped_target()) {
        for (const Storage storage : {Storage::immutable, Storage::resizable}) {
            SCOPED_TRACE(storage == Storage::immutable ? "immutable" : "resizable");
            const GlTexture texture{{target, GL_RGBA8, {21, 21, 6}, 5, storage}};
            for (int level = 0; level < 5; ++level) round_trip(*this, texture, run, level);
        }
    }
}

TEST_P(RoundTrip, LevelsIgnoreTheTexturesOwnSettings) {
    const Launchers run = kernels<Texture2D, uchar4>();
    for (const Storage storage : {Storage::immutable, Storage::resizable}) {
        for (const auto& [setting, value] :
             {std::pair{GL_TEXTURE_MAX_LEVEL, 1}, {GL_TEXTURE_MIN_FILTER, GL_LINEAR}}) {
            SCOPED_TRACE(testing::Message() << "storage " << static_cast<int>(storage)
                                            << ", setting " << std::hex << setting);
            const GlTexture texture{{GL_TEXTURE_2D, GL_RGBA8, {21, 13, 1}, 3, storage}};
            glTextureParameteri(texture.name(), setting, value);
            for (int level = 0; level < 3; ++level)
                EXPECT_NO_THROW(round_trip(*this, texture, run, level));
        }
    }
}

TEST_P(RoundTrip, UnsizedRgba) {
    const GlTexture texture{{GL_TEXTURE_2D, GL_RGBA, {37, 21, 1}, 1, Storage::resizable}};
    round_trip(*this, texture, kernels<Texture2D, uchar4>());
}

TEST_P(RoundTrip, GlmTexels) {
    round_trip(*this, GlTexture{{GL_TEXTURE_3D, GL_RGBA32F, {9, 5, 3}}},
               kernels<Texture3D, glm::vec4>());
    round_trip(*this, GlTexture{{GL_TEXTURE_2D, GL_RG8, {37, 5, 1}}},
               kernels<Texture2D, glm::vec<2, unsigned char>>());
}

template <class Owner>
void write_and_read_by_layer(const KernelTest& test, GLenum target) {
    const GlTexture texture{{target, GL_RG16F, {38, 38, 6}, 2}};
    const int3 extent = texture.extent(1);
    texture.upload(Bytes(texture.size_bytes(1)), 1);
    const Owner owner{texture.name(), KernelTest::options()};
    const demo::DeviceArray<__half2> texels{texel_count(extent)};
    {
        const ScopedMap mapped{test.stream(), owner};
        for (int index = 0; index < extent.z; ++index) {
            const Surface2D<__half2> layer = mapped.layer(owner, index, {.level = 1});
            fill(test.stream(), layer, Pattern<__half2>{4, index});
            read_texels<<<grid_for(layer.extent()), 1, 0, test.stream()>>>(
                layer, texels.data() + index * extent.x * extent.y);
        }
    }
    const Bytes expected = pattern_image(extent, sizeof(__half2), 4);
    EXPECT_TRUE(same_bytes(texture.read(1), expected));
    EXPECT_TRUE(same_bytes(test.fetch(texels), expected));
}

TEST_P(RoundTrip, SingleLayers) {
    write_and_read_by_layer<Texture2DArray<__half2>>(*this, GL_TEXTURE_2D_ARRAY);
}
TEST_P(RoundTrip, SingleFaces) {
    write_and_read_by_layer<TextureCube<__half2>>(*this, GL_TEXTURE_CUBE_MAP);
}

}  // namespace
}  // namespace glcu::test
