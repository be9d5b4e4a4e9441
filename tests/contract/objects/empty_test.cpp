// Images of 0x0 texels, as when a window is minimised.

#include "contract/contract_test.hpp"

namespace glcu::test {
namespace {

using EmptyImages = RouteTest;
INSTANTIATE_TEST_SUITE_P(On, EmptyImages, both_routes(), route_name);

void give_size(const GlTexture& object, int width, int height) {
    const GLenum format = object.spec().format;
    if (object.spec().target == GL_RENDERBUFFER) {
        glNamedRenderbufferStorage(object.name(), format, width, height);
        return;
    }
    glBindTexture(GL_TEXTURE_2D, object.name());
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), width, height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
    glBindTexture(GL_TEXTURE_2D, 0);
}

template <class Owner>
void expect_empty_views(cudaStream_t stream, const Owner& owner) {
    const ScopedMap mapped{stream, owner};
    const Surface2D<uchar4> surface = mapped.surface(owner);
    EXPECT_TRUE(surface.empty());
    EXPECT_FALSE(surface.contains(0, 0));
    EXPECT_TRUE(same_extent(owner.extent(), {0, 0, 0}));
    EXPECT_TRUE(same_extent(mapped.sampler(owner).extent(), {0, 0, 0}));
    EXPECT_EQ(mapped.array(owner), nullptr);
    copy(stream, Span<const uchar4>{}, surface);
    copy(stream, surface, surface);
    for (const int width : {0, 800})
        copy(stream, Span<const uchar4>{}, surface, Region{.extent = {width, 0, 1}});
    EXPECT_TRUE(refuses(Reason::out_of_range, {"2x2x1"}, [&] {
        copy(stream, Span<const uchar4>{}, surface, Region{.extent = {2, 2, 1}});
    }));
}

template <class Owner>
void minimise_and_restore(cudaStream_t stream, const GlTexture& object, Options options) {
    Owner owner{object.name(), options};
    for (const int height : {0, 7}) {
        change_storage(owner, [&] { give_size(object, 0, height); });
        expect_empty_views(stream, owner);
        change_storage(owner, [&] { give_size(object, 3, 2); });
        ScopedMap mapped{stream, owner};
        write_surface<uchar4>(stream, mapped.surface(owner), pattern(24));
        mapped.unmap();
        EXPECT_TRUE(same_bytes(object.read(), pattern(24)));
    }
}

TEST_P(EmptyImages, GiveEmptyViewsUntilTheyGrowAgain) {
    for (const GLenum format : std::to_array<GLenum>({GL_RGBA8, GL_RGBA})) {
        minimise_and_restore<Texture2D<uchar4>>(
            stream(),
            GlTexture{{.format = format, .extent = {4, 4, 1}, .storage = Storage::resizable}},
            options());
    }
    minimise_and_restore<Renderbuffer<uchar4>>(stream(), GlRenderbuffer{GL_RGBA8, {4, 4}},
                                               options());
}

TEST_P(EmptyImages, CanBeRegistered) {
    const GlTexture object{{.extent = {0, 0, 0}, .storage = Storage::resizable}};
    give_size(object, 0, 0);
    const Texture2D<uchar4> texture{object.name(), options()};
    expect_empty_views(stream(), texture);
    // Nothing is registered yet, so even the direct route needs no reallocate().
    give_size(object, 2, 2);
    const ScopedMap mapped{stream(), texture};
    EXPECT_TRUE(same_extent(mapped.surface(texture).extent(), {2, 2, 1}));

    const GlRenderbuffer other{GL_RGBA8, {0, 0}};
    give_size(other, 0, 0);
    expect_empty_views(stream(), Renderbuffer<uchar4>{other.name(), options()});
}

}  // namespace
}  // namespace glcu::test
