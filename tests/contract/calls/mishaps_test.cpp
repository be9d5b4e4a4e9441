// A rejected call, or a mistake with one object, must not affect later maps or other objects.

#include "contract/contract_test.hpp"

namespace glcu::test {
namespace {

using Mishaps = RouteTest;
INSTANTIATE_TEST_SUITE_P(On, Mishaps, both_routes(), route_name);

TEST_P(Mishaps, AnImageThatComesBackAsItWasIsRegisteredAgain) {
    GlTexture object{{.extent = {4, 4, 1}, .storage = Storage::resizable}};
    Texture2D<uchar4> texture{object.name(), options()};
    const auto generation = [&] {
        const ScopedMap mapped{stream(), texture};
        return mapped.generation();
    };
    const std::uint64_t before = generation();
    EXPECT_TRUE(refuses(Reason::three_channels, {}, [&] {
        change_storage(texture, [&] { object.respecify(GL_RGB8, {4, 4, 1}); });
        generation();
    }));
    object.respecify(GL_RGBA8, {4, 4, 1});
    EXPECT_NE(generation(), before);
}

TEST_P(Mishaps, ADeletedObjectStaysDeletedWhenItsNameIsReused) {
    GlBuffer object{16};
    const Buffer<int> buffer{object.name(), options()};
    const auto map = [&] { const ScopedMap mapped{stream(), buffer}; };
    object.reset();
    EXPECT_TRUE(refuses(Reason::object_deleted, {}, map));
    const GlBuffer heir{16};
    EXPECT_TRUE(refuses(Reason::object_deleted, {}, map));
}

TEST_P(Mishaps, AnOwnerOutlivesAReallocationThatThrows) {
    GlTexture object{{.extent = {4, 4, 1}, .storage = Storage::resizable}};
    Texture2D<uchar4> texture{object.name(), options()};
    const auto give_up_half_way = [&] {
        object.resize({3, 2, 1});
        throw std::domain_error{"no"};
    };
    EXPECT_THROW(texture.reallocate(give_up_half_way), std::domain_error);
    const ScopedMap mapped{stream(), texture};
    EXPECT_TRUE(same_extent(mapped.surface(texture).extent(), {3, 2, 1}));
}

TEST_P(Mishaps, AReallocationThatDropsTheContextLosesNoObject) {
    const GlTexture object{{}};
    Texture2D<uchar4> texture{object.name(), options()};
    EXPECT_TRUE(
        refuses(Reason::no_gl_context, {}, [&] { texture.reallocate(demo::EglContext::release); }));
    gl_context().make_current();
    const ScopedMap mapped{stream(), texture};
    EXPECT_NE(mapped.array(texture), nullptr);
}

TEST_P(Mishaps, AResizeThatGlMayRefuseLeavesTheOwnerInStep) {
    GlTexture object{{.extent = {4, 4, 1}, .storage = Storage::resizable}};
    const Texture2D<uchar4> texture{object.name(), options()};
    object.resize({9, 5, 1});
    const int3 extent = glGetError() == GL_NO_ERROR ? int3{9, 5, 1} : int3{4, 4, 1};
    {
        const ScopedMap mapped{stream(), texture};
        EXPECT_TRUE(same_extent(texture.extent(), extent));
        write_surface<uchar4>(stream(), mapped.surface(texture), pattern(object.size_bytes()));
    }
    EXPECT_TRUE(same_bytes(object.read(), pattern(object.size_bytes())));
}

TEST_P(Mishaps, AViewHasItsOwnLevels) {
    const GlTexture parent{{.extent = {8, 8, 1}, .levels = 4}};
    GLuint view = 0;
    glGenTextures(1, &view);
    glTextureView(view, GL_TEXTURE_2D, parent.name(), GL_R32UI, 0, 1, 0, 1);
    {
        const Texture2D<unsigned> texture{view, options()};
        EXPECT_EQ(texture.levels(), 1);
        const ScopedMap mapped{stream(), texture};
        write_surface<unsigned>(stream(), mapped.surface(texture), pattern(256));
    }
    EXPECT_TRUE(same_bytes(parent.read(), pattern(256)));
    glDeleteTextures(1, &view);
}

TEST_P(Mishaps, ARegionWithoutDepthSuitsOnlyAFlatSurface) {
    const GlTexture object{{.target = GL_TEXTURE_2D_ARRAY, .extent = {2, 2, 2}}};
    object.upload(Bytes(32));
    const Texture2DArray<uchar4> layers{object.name(), options()};
    const DeviceBytes slice{stream(), pattern(16)};
    {
        const ScopedMap mapped{stream(), layers};
        const Region no_depth{.extent = {2, 2}};
        EXPECT_TRUE(refuses(Reason::invalid_argument, {"depth of 0"}, [&] {
            copy(stream(), slice.span<uchar4>(), mapped.surface(layers), no_depth);
        }));
        copy(stream(), slice.span<uchar4>(), mapped.layer(layers, 1), no_depth);
    }
    EXPECT_TRUE(same_bytes(std::span<const std::byte>{object.read()}.first(16), Bytes(16)));
    EXPECT_TRUE(same_bytes(std::span<const std::byte>{object.read()}.last(16), pattern(16)));
}

TEST_P(Mishaps, ARegionOfAFlatSurfaceStartsAtDepthZero) {
    const GlTexture object{{.extent = {2, 2, 1}}};
    const Texture2D<uchar4> texture{object.name(), options()};
    const DeviceBytes texels{stream(), pattern(16)};
    const Pitched<uchar4> rows{texels.span<uchar4>().data(), 8, {2, 2, 1}};
    const ScopedMap mapped{stream(), texture};
    EXPECT_TRUE(refuses(Reason::out_of_range, {"(0, 0, 1)"}, [&] {
        copy(stream(), rows, mapped.surface(texture), {.offset = {0, 0, 1}});
    }));
}

TEST_P(Mishaps, SwappedOwnersHaveAnotherGeneration) {
    const GlTexture one{{}};
    const GlTexture other{{}};
    Texture2D<uchar4> front{one.name(), options()};
    Texture2D<uchar4> back{other.name(), options()};
    const auto generation = [&] { return ScopedMap{stream(), front, back}.generation(); };
    const std::uint64_t before = generation();
    std::swap(front, back);
    EXPECT_NE(generation(), before);
    std::swap(front, back);
    EXPECT_EQ(generation(), before);
}

using CopyMishaps = ContractTest;

TEST_F(CopyMishaps, OneSpoiltObjectCostsTheOthersNothing) {
    GlTexture spoilt{{.storage = Storage::resizable}};
    const GlBuffer sound{16};
    const Texture2D<uchar4> texture{spoilt.name(), {.route = Route::copy}};
    const Buffer<int> buffer{sound.name(), {.route = Route::copy}};
    ScopedMap mapped{stream(), texture, buffer};
    to_device(stream(), mapped.span(buffer).data(), pattern(16));
    spoilt.respecify(GL_RGB8, {1, 1, 1});
    EXPECT_TRUE(refuses(Reason::three_channels, {}, [&] { mapped.unmap(); }));
    EXPECT_TRUE(same_bytes(sound.read(), pattern(16)));
}

TEST_F(CopyMishaps, AResizedFaceIsRefusedAtEitherEndOfAMap) {
    const GlTexture object{
        {.target = GL_TEXTURE_CUBE_MAP, .extent = {4, 4, 1}, .storage = Storage::resizable}};
    const TextureCube<uchar4> cube{object.name(), {.route = Route::copy}};
    const auto resize_face = [&](int side) {
        glBindTexture(GL_TEXTURE_CUBE_MAP, object.name());
        glTexImage2D(GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, 0, GL_RGBA8, side, side, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
        glBindTexture(GL_TEXTURE_CUBE_MAP, 0);
    };
    resize_face(2);
    EXPECT_TRUE(
        refuses(Reason::no_storage, {"face 3"}, [&] { const ScopedMap mapped{stream(), cube}; }));
    resize_face(4);
    ScopedMap mapped{stream(), cube};
    resize_face(2);
    EXPECT_TRUE(refuses(Reason::no_storage, {"face 3"}, [&] { mapped.unmap(); }));
}

TEST_F(CopyMishaps, TwoWritersOfOneObjectAreRefused) {
    const GlBuffer object{16};
    const Buffer<int> first{object.name(), {.route = Route::copy}};
    const Buffer<float> second{object.name(), {.route = Route::direct}};
    EXPECT_TRUE(refuses(Reason::listed_twice, {},
                        [&] { const ScopedMap mapped{stream(), second, first}; }));
    EXPECT_TRUE(refuses(Reason::listed_twice, {"two writing owners"},
                        [&] { const ScopedMap mapped{stream(), first, second}; }));
}

}  // namespace
}  // namespace glcu::test
