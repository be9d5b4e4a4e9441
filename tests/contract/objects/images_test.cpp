// Mip levels, layers, samplers, and copies with regions and pitches.

#include <algorithm>
#include <limits>

#include "contract/subject.hpp"

namespace glcu::test {
namespace {

constexpr std::size_t texel = sizeof(uchar4);

std::size_t offset_of(int3 position, int3 extent) {
    const int index = position.x + (extent.x * (position.y + (extent.y * position.z)));
    return static_cast<std::size_t>(index) * texel;
}

/// Texels in host memory, used to compute the expected result of a copy.
struct HostImage {
    int3 extent;
    Bytes bytes;

    HostImage(int3 size, std::uint32_t seed)
        : extent{size}, bytes{pattern(texel_count(size) * texel, seed)} {}

    void paste(const HostImage& from, int3 source, int3 target, int3 box) {
        for (int z = 0; z < box.z; ++z) {
            for (int y = 0; y < box.y; ++y) {
                std::copy_n(
                    &from.bytes[offset_of({source.x, source.y + y, source.z + z}, from.extent)],
                    static_cast<std::size_t>(box.x) * texel,
                    &bytes[offset_of({target.x, target.y + y, target.z + z}, extent)]);
            }
        }
    }
};

class Images : public RouteTest {
protected:
    /// Reads and writes mip levels 1 and 2 of a texture, and checks that level 0 is unchanged.
    template <class Owner>
    void expect_levels(GLenum target, int3 extent, Storage storage = Storage::immutable) {
        SCOPED_TRACE(testing::Message() << "target 0x" << std::hex << target);
        const GlTexture object{
            {.target = target, .extent = extent, .levels = 3, .storage = storage}};
        const auto bytes = [&](int level, int seed) {
            return pattern(object.size_bytes(level), static_cast<std::uint32_t>(seed + level));
        };
        for (const int level : {0, 1, 2}) object.upload(bytes(level, 10), level);
        Owner texture{object.name(), options()};
        ScopedMap mapped{stream(), texture};
        for (const int level : {1, 2}) {
            const auto surface = mapped.surface(texture, {.level = level});
            EXPECT_EQ(surface.extent().x, object.extent(level).x);
            EXPECT_TRUE(
                same_bytes(read_surface<uchar4>(stream(), surface, object.size_bytes(level)),
                           bytes(level, 10)));
            write_surface<uchar4>(stream(), surface, bytes(level, 20));
        }
        for (const int level : {-1, 3}) {
            EXPECT_TRUE(refuses(Reason::out_of_range, {"level", std::to_string(level)},
                                [&] { std::ignore = mapped.surface(texture, {.level = level}); }));
        }
        mapped.unmap();
        EXPECT_TRUE(same_bytes(object.read(0), bytes(0, 10)));
        for (const int level : {1, 2})
            EXPECT_TRUE(same_bytes(object.read(level), bytes(level, 20)));
    }

    /// Reads layer 1 and writes layer 4 of mip level 1, and checks that the rest is unchanged.
    template <class Owner>
    void expect_layers(GLenum target) {
        const GlTexture object{{.target = target, .extent = {10, 10, 6}, .levels = 2}};
        HostImage expected{{5, 5, 6}, 1};
        object.upload(expected.bytes, 1);
        HostImage layer{{5, 5, 1}, 2};
        Owner texture{object.name(), options()};
        ScopedMap mapped{stream(), texture};
        write_surface<uchar4>(stream(), mapped.layer(texture, 4, {.level = 1}), layer.bytes);
        expected.paste(layer, {}, {0, 0, 4}, layer.extent);
        layer.paste(expected, {0, 0, 1}, {}, layer.extent);
        const Surface2D<uchar4> second = mapped.layer(texture, 1, {.level = 1});
        EXPECT_TRUE(
            same_bytes(read_surface<uchar4>(stream(), second, layer.bytes.size()), layer.bytes));
        for (const int index : {-1, 6}) {
            EXPECT_TRUE(refuses(Reason::out_of_range, {std::to_string(index)},
                                [&] { std::ignore = mapped.layer(texture, index); }));
        }
        mapped.unmap();
        EXPECT_TRUE(same_bytes(object.read(1), expected.bytes));
    }

    /// Copies `region` of a texture out to padded memory, and other padded memory into it.
    template <class Owner>
    void expect_region_copies(const ImageSpec& spec, Region region) {
        const GlTexture object{spec};
        HostImage image{object.extent(), 1};
        object.upload(image.bytes);
        const int3 box = region.extent;
        const int3 padded{box.x + 3, box.y + 2, box.z};
        HostImage out{padded, 2};
        const HostImage in{padded, 3};
        const DeviceBytes device_out{stream(), out.bytes};
        const DeviceBytes device_in{stream(), in.bytes};
        const auto pitched = [&](const DeviceBytes& memory) {
            return Pitched<uchar4>{.data = memory.span<uchar4>().data(),
                                   .pitch_bytes = static_cast<std::size_t>(padded.x) * texel,
                                   .extent = {box.x, padded.y, box.z}};
        };
        Owner texture{object.name(), options()};
        {
            ScopedMap mapped{stream(), texture};
            copy(stream(), mapped.surface(texture), pitched(device_out), region);
            copy(stream(), pitched(device_in), mapped.surface(texture), region);
        }
        out.paste(image, region.offset, {}, box);
        image.paste(in, {}, region.offset, box);
        EXPECT_TRUE(same_bytes(device_out.read(), out.bytes));
        EXPECT_TRUE(same_bytes(object.read(), image.bytes));
    }
};
INSTANTIATE_TEST_SUITE_P(On, Images, both_routes(), route_name);

TEST_P(Images, HaveLevels) {
    expect_levels<Texture2D<uchar4>>(GL_TEXTURE_2D, {17, 3, 1});
    expect_levels<Texture2D<uchar4>>(GL_TEXTURE_2D, {7, 5, 1}, Storage::resizable);
    expect_levels<Texture3D<uchar4>>(GL_TEXTURE_3D, {9, 6, 5});
    expect_levels<Texture2DArray<uchar4>>(GL_TEXTURE_2D_ARRAY, {9, 6, 5});
    expect_levels<TextureCube<uchar4>>(GL_TEXTURE_CUBE_MAP, {9, 9, 6});
}

TEST_P(Images, HaveLayers) { expect_layers<Texture2DArray<uchar4>>(GL_TEXTURE_2D_ARRAY); }
TEST_P(Images, HaveFaces) { expect_layers<TextureCube<uchar4>>(GL_TEXTURE_CUBE_MAP); }

TEST_P(Images, AreReadBackRightIfOnlyCudaHasWrittenThem) {
    const GlTexture object{
        {.target = GL_TEXTURE_CUBE_MAP, .extent = {4, 4, 6}, .storage = Storage::resizable}};
    TextureCube<uchar4> texture{object.name(), options(Access::write_discard)};
    for (const std::uint32_t seed : {1U, 2U}) {
        const Bytes bytes = pattern(object.size_bytes(), seed);
        ScopedMap mapped{stream(), texture};
        write_surface<uchar4>(stream(), mapped.surface(texture), bytes);
        mapped.unmap();
        EXPECT_TRUE(same_bytes(object.read(), bytes));
    }
}

TEST_P(Images, AreReadBackRightIfOnlyCudaHasWrittenAnIncompleteMipChain) {
    const GlTexture object{{.target = GL_TEXTURE_CUBE_MAP,
                            .extent = {8, 8, 6},
                            .levels = 2,
                            .storage = Storage::resizable}};
    constexpr GLint beyond_the_chain = 1000;
    glTextureParameteri(object.name(), GL_TEXTURE_MAX_LEVEL, beyond_the_chain);
    TextureCube<uchar4> texture{object.name(), options(Access::write_discard)};
    const Bytes bytes = pattern(object.size_bytes(1), 1);
    ScopedMap mapped{stream(), texture};
    write_surface<uchar4>(stream(), mapped.surface(texture, {.level = 1}), bytes);
    mapped.unmap();
    EXPECT_TRUE(same_bytes(object.read(1), bytes));
    GLint max_level = 0;
    glGetTextureParameteriv(object.name(), GL_TEXTURE_MAX_LEVEL, &max_level);
    EXPECT_EQ(max_level, beyond_the_chain);
}

TEST_P(Images, MayHaveOddExtents) {
    for (const int3 extent : {int3{1, 1, 1}, int3{37, 21, 50}, int3{17, 1, 3}}) {
        const GlTexture object{{.target = GL_TEXTURE_3D, .format = GL_R8, .extent = extent}};
        const Bytes bytes = pattern(object.size_bytes());
        Texture3D<unsigned char> texture{object.name(), options()};
        EXPECT_TRUE(same_extent(texture.extent(), extent));
        ScopedMap mapped{stream(), texture};
        write_surface<unsigned char>(stream(), mapped.surface(texture), bytes);
        mapped.unmap();
        EXPECT_TRUE(same_bytes(object.read(), bytes));
    }
}

TEST_P(Images, OfConstTexelsAreReadAndLeftAlone) {
    const GlTexture object{{.extent = {6, 4, 1}}};
    Texture2D<const uchar4> texture{object.name(), options()};
    for (const std::uint32_t seed : {1U, 2U}) {
        const Bytes bytes = pattern(object.size_bytes(), seed);
        object.upload(bytes);
        ScopedMap mapped{stream(), texture};
        EXPECT_TRUE(same_bytes(
            read_surface<uchar4>(stream(), mapped.surface(texture), bytes.size()), bytes));
        mapped.unmap();
        EXPECT_TRUE(same_bytes(object.read(), bytes));
    }
}

TEST_P(Images, LendTheirArray) {
    const GlTexture object{
        {.target = GL_TEXTURE_3D, .format = GL_RG32F, .extent = {8, 6, 4}, .levels = 2}};
    Texture3D<float2> texture{object.name(), options()};
    ScopedMap mapped{stream(), texture};
    cudaChannelFormatDesc format{};
    cudaExtent extent{};
    unsigned flags = 0;
    ASSERT_TRUE(
        succeeds(cudaArrayGetInfo(&format, &extent, &flags, mapped.array(texture, {.level = 1}))));
    EXPECT_EQ(std::tuple(extent.width, extent.height, extent.depth), std::tuple(4U, 3U, 2U));
    EXPECT_EQ(std::tuple(format.y, format.z, format.f),
              std::tuple(32, 0, cudaChannelFormatKindFloat));
}

TEST_P(Images, HaveOneSamplerForEachSetting) {
    const GlTexture object{{.format = GL_SRGB8_ALPHA8, .extent = {4, 4, 1}}};
    Texture2D<const uchar4> texture{object.name(), options()};
    ScopedMap mapped{stream(), texture};
    const auto handle = [&](Filter filter, Wrap wrap) {
        return mapped.sampler(texture, {.filter = filter, .wrap = wrap}).handle();
    };
    const auto first = handle(Filter::linear, Wrap::clamp);
    EXPECT_NE(handle(Filter::nearest, Wrap::clamp), first);
    EXPECT_NE(handle(Filter::linear, Wrap::repeat), first);
    EXPECT_EQ(handle(Filter::linear, Wrap::clamp), first);
}

TEST_P(Images, CopyRegionsWithPitches) {
    const Region flat{.offset = {2, 1, 0}, .extent = {5, 3, 1}};
    const Region deep{.offset = {3, 2, 1}, .extent = {6, 4, 3}};
    expect_region_copies<Texture2D<uchar4>>({.extent = {9, 7, 1}}, flat);
    expect_region_copies<Renderbuffer<uchar4>>({.target = GL_RENDERBUFFER, .extent = {9, 7, 1}},
                                               flat);
    expect_region_copies<Texture3D<uchar4>>({.target = GL_TEXTURE_3D, .extent = {9, 7, 5}}, deep);
    expect_region_copies<Texture2DArray<uchar4>>(
        {.target = GL_TEXTURE_2D_ARRAY, .extent = {9, 7, 5}}, deep);
    expect_region_copies<TextureCube<uchar4>>({.target = GL_TEXTURE_CUBE_MAP, .extent = {9, 9, 6}},
                                              deep);
}

TEST_P(Images, TakeTheVisibleRowsOfADecoderFrame) {
    const GlTexture object{{.extent = {60, 1080, 1}}};
    const HostImage frame{{64, 1088, 1}, 1};
    const DeviceBytes decoded{stream(), frame.bytes};
    Texture2D<uchar4> texture{object.name(), options(Access::write_discard)};
    {
        ScopedMap mapped{stream(), texture};
        const Pitched<const uchar4> source{.data = decoded.span<uchar4>().data(),
                                           .pitch_bytes = 64 * texel,
                                           .extent = {60, 1088, 1}};
        copy(stream(), source, mapped.surface(texture), {.extent = texture.extent()});
    }
    HostImage expected{object.extent(), 2};
    expected.paste(frame, {}, {}, expected.extent);
    EXPECT_TRUE(same_bytes(object.read(), expected.bytes));
}

TEST_P(Images, RefuseCopiesThatDoNotFit) {
    const GlTexture object{{.target = GL_TEXTURE_3D, .extent = {4, 3, 2}}};
    object.upload(pattern(object.size_bytes()));
    const DeviceBytes memory{stream(), Bytes(25 * texel)};
    uchar4* const data = memory.span<uchar4>().data();
    Texture3D<uchar4> texture{object.name(), options()};
    ScopedMap mapped{stream(), texture};
    const auto surface = mapped.surface(texture);

    const Span<uchar4> short_span{data, 23};
    EXPECT_TRUE(
        refuses(Reason::size_mismatch, {"23", "24"}, [&] { copy(stream(), short_span, surface); }));
    EXPECT_TRUE(refuses(Reason::size_mismatch, {}, [&] { copy(stream(), surface, short_span); }));
    for (const Pitched<uchar4> bad :
         {Pitched<uchar4>{data, 15, {4, 3, 2}}, Pitched<uchar4>{data, 16, {4, 2, 2}}}) {
        EXPECT_TRUE(refuses(Reason::size_mismatch, {}, [&] { copy(stream(), bad, surface); }));
    }
    for (const int3 offset : {int3{-1, 0, 0}, int3{3, 0, 0}, int3{0, 3, 0}, int3{0, 0, 2},
                              int3{std::numeric_limits<int>::max(), 0, 0}}) {
        EXPECT_TRUE(refuses(Reason::out_of_range, {}, [&] {
            copy(stream(), Span<uchar4>{data, 2}, surface, {.offset = offset, .extent = {2, 1, 1}});
        }));
    }
    mapped.unmap();
    EXPECT_TRUE(same_bytes(object.read(), pattern(object.size_bytes())));
}

}  // namespace
}  // namespace glcu::test
