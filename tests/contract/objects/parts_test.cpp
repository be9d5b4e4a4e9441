// Typed parts of one buffer, and copies between surfaces.

#include <cstring>
#include <tuple>

#include "contract/contract_test.hpp"

namespace glcu::test {
namespace {

using BufferParts = RouteTest;
INSTANTIATE_TEST_SUITE_P(On, BufferParts, both_routes(), route_name);

TEST_P(BufferParts, LieWhereTheyAreAskedFor) {
    const GlBuffer object{100};
    const Buffer<std::byte> mesh{object.name(), options()};
    ScopedMap mapped{stream(), mesh};
    const Span<float4> vertices = mapped.part<float4>(mesh, 0, 4);
    const Span<unsigned short> indices = mapped.part<unsigned short>(mesh, 64, 8);
    const Span<unsigned> command = mapped.part<unsigned>(mesh, 80, 5);
    const Bytes all = pattern(100);
    to_device(stream(), vertices.data(), std::span{all}.first(vertices.size_bytes()));
    to_device(stream(), indices.data(), std::span{all}.subspan(64, indices.size_bytes()));
    to_device(stream(), command.data(), std::span{all}.last(command.size_bytes()));
    EXPECT_TRUE(mapped.part<int>(mesh, 100, 0).empty());
    mapped.unmap();
    EXPECT_TRUE(same_bytes(object.read(), all));
}

TEST_P(BufferParts, MustFitAndBeAligned) {
    const GlBuffer object{100};
    const Buffer<const int> mesh{object.name(), options()};
    const ScopedMap mapped{stream(), mesh};
    const auto take = [&](std::size_t offset, std::size_t count) {
        return [&, offset, count] { std::ignore = mapped.part<const float4>(mesh, offset, count); };
    };
    EXPECT_TRUE(refuses(Reason::out_of_range, {"100 bytes", "byte 96"}, take(96, 1)));
    EXPECT_TRUE(refuses(Reason::out_of_range, {}, take(112, 0)));
    EXPECT_TRUE(refuses(Reason::out_of_range, {},
                        take(0, std::size_t{1} << 60U)));  // The product overflows.
    EXPECT_TRUE(refuses(Reason::misaligned, {"byte 8", "16 bytes"}, take(8, 1)));
}

using SurfaceCopies = RouteTest;
INSTANTIATE_TEST_SUITE_P(On, SurfaceCopies, both_routes(), route_name);

TEST_P(SurfaceCopies, MoveARegionBetweenAnyTwoShapes) {
    constexpr auto targets =
        std::to_array<GLenum>({GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP});
    constexpr Region region{{1, 2, 3}, {3, 2, 2}};
    constexpr int3 offset{2, 0, 1};
    const auto byte_at = [](int3 corner, int x, int y, int z) {
        const int index = ((corner.z + z) * 5 + corner.y + y) * 5 + corner.x + x;
        return static_cast<std::size_t>(index) * 4;
    };
    const Bytes source = pattern(600, 1);
    Bytes expected = pattern(600, 2);
    for (int z = 0; z < 2; ++z) {
        for (int y = 0; y < 2; ++y)
            std::memcpy(&expected[byte_at(offset, 0, y, z)],
                        &source[byte_at(region.offset, 0, y, z)], 12);
    }
    for (const GLenum from_target : targets) {
        for (const GLenum to_target : targets) {
            const GlTexture from_object{{.target = from_target, .extent = {5, 5, 6}}};
            const GlTexture to_object{{.target = to_target, .extent = {5, 5, 6}}};
            from_object.upload(source);
            to_object.upload(pattern(600, 2));
            const AnyTexture from{from_object.name(), options(Access::read_only)};
            const AnyTexture to{to_object.name(), options()};
            ScopedMap mapped{stream(), from, to};
            copy(stream(), mapped.surface(from), region, mapped.surface(to), offset);
            mapped.unmap();
            EXPECT_TRUE(same_bytes(to_object.read(), expected))
                << from_target << " to " << to_target;
        }
    }
}

TEST_P(SurfaceCopies, MoveAFrameIntoALayerAndOnToAnother) {
    const GlTexture frame_object{{.extent = {4, 2, 1}}};
    const GlTexture history_object{{.target = GL_TEXTURE_2D_ARRAY, .extent = {4, 2, 3}}};
    frame_object.upload(pattern(32));
    history_object.upload(Bytes(96));
    const Texture2D<const uchar4> frame{frame_object.name(), options()};
    const Texture2DArray<uchar4> history{history_object.name(), options()};
    ScopedMap mapped{stream(), frame, history};
    copy(stream(), mapped.surface(frame), mapped.layer(history, 1));
    copy(stream(), mapped.layer(history, 1), mapped.layer(history, 2));
    mapped.unmap();
    Bytes expected(96);
    for (const std::ptrdiff_t start : {32, 64})
        std::ranges::copy(pattern(32), expected.begin() + start);
    EXPECT_TRUE(same_bytes(history_object.read(), expected));
}

TEST_P(SurfaceCopies, MayOverlap) {
    const GlTexture object{{.format = GL_R8, .extent = {4, 1, 1}}};
    object.upload(to_bytes<unsigned char>({1, 2, 3, 4}));
    const Texture2D<unsigned char> texture{object.name(), options()};
    ScopedMap mapped{stream(), texture};
    copy(stream(), mapped.surface(texture), {{}, {3, 1}}, mapped.surface(texture), {1, 0, 0});
    mapped.unmap();
    EXPECT_TRUE(same_bytes(object.read(), to_bytes<unsigned char>({1, 1, 2, 3})));
}

TEST_P(SurfaceCopies, ThatDoNotFitAreRefused) {
    const GlTexture small_object{{.extent = {2, 2, 1}}};
    const GlTexture large_object{{.extent = {4, 4, 1}}};
    const GlTexture float_object{{.format = GL_R32F, .extent = {2, 2, 1}}};
    const Texture2D<uchar4> small{small_object.name(), options()};
    const Texture2D<uchar4> large{large_object.name(), options()};
    const AnyTexture floats{float_object.name(), options()};
    const ScopedMap mapped{stream(), small, large, floats};
    const auto from = mapped.surface(small);
    const auto to = mapped.surface(large);
    EXPECT_TRUE(
        refuses(Reason::size_mismatch, {"2x2x1", "4x4x1"}, [&] { copy(stream(), from, to); }));
    EXPECT_TRUE(refuses(Reason::out_of_range, {"(3, 0, 0)"},
                        [&] { copy(stream(), from, {}, to, {3, 0, 0}); }));
    EXPECT_TRUE(refuses(Reason::texel_mismatch, {"uchar4", "float"},
                        [&] { copy(stream(), AnySurface{from}, mapped.surface(floats)); }));
}

}  // namespace
}  // namespace glcu::test
