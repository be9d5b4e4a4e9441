// The luminance, alpha and intensity formats of the compatibility profile.

#include <vector>

#include "contract/contract_test.hpp"
#include "support/gl_formats.hpp"

namespace glcu::test {
namespace {

using LegacyFormats = RouteTest;
INSTANTIATE_TEST_SUITE_P(On, LegacyFormats, both_routes(), route_name);

TEST_P(LegacyFormats, AllRoundTrip) {
    const demo::EglContext context{{.cuda_device = 0, .compatibility = true, .version = {2, 1}}};
    ASSERT_EQ(legacy_formats().size(), 44U);
    for (const GlFormat& format : legacy_formats()) {
        SCOPED_TRACE(format.name);
        const GlTexture object{
            {.format = format.internal, .extent = {7, 3, 1}, .storage = Storage::resizable}};
        const std::size_t size = object.size_bytes();
        object.upload(pattern(size, 1));
        const AnyTexture texture{object.name(), options()};
        EXPECT_EQ(texture.format().channels, format.channels);
        EXPECT_EQ(texture.format().bytes(), format.texel_bytes());
        ScopedMap mapped{stream(), texture};
        EXPECT_TRUE(same_bytes(read_surface<std::byte>(stream(), mapped.surface(texture), size),
                               pattern(size, 1)));
        write_surface<std::byte>(stream(), mapped.surface(texture), pattern(size, 2));
        mapped.unmap();
        EXPECT_TRUE(same_bytes(object.read(), pattern(size, 2)));
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }
}

TEST_P(LegacyFormats, AreReadBackRightFromCubeMapsThatOnlyCudaHasWritten) {
    const demo::EglContext context{{.cuda_device = 0, .compatibility = true, .version = {2, 1}}};
    for (const GlFormat& format : legacy_formats()) {
        SCOPED_TRACE(format.name);
        const GlTexture object{{.target = GL_TEXTURE_CUBE_MAP,
                                .format = format.internal,
                                .extent = {4, 4, 6},
                                .storage = Storage::resizable}};
        // NVIDIA's GL cannot draw into some of these formats, which therefore need the fallback.
        const AnyTexture texture{
            object.name(), {.route = GetParam() == Route::copy ? Route::copy : Route::automatic}};
        const Bytes bytes = pattern(object.size_bytes(), 1);
        ScopedMap mapped{stream(), texture};
        write_surface<std::byte>(stream(), mapped.surface(texture), bytes);
        mapped.unmap();
        EXPECT_TRUE(same_bytes(object.read(), bytes));
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }
    for (const std::string& message : messages().take())
        EXPECT_TRUE(mentions(message, {"copy route", "mutable cube map"}));
}

TEST_P(LegacyFormats, SuitTheTypedOwners) {
    const demo::EglContext context{{.cuda_device = 0, .compatibility = true, .version = {2, 1}}};
    constexpr GLenum luminance32f = 0x8818;
    const GlTexture object{{.format = luminance32f, .storage = Storage::resizable}};
    EXPECT_EQ(Texture2D<float>(object.name(), options()).format().type, ChannelType::float32);
    EXPECT_TRUE(refuses(Reason::texel_mismatch, {"GL_LUMINANCE32F_ARB", "float"},
                        [&] { const Texture2D<uchar4> texture{object.name(), options()}; }));
}

}  // namespace
}  // namespace glcu::test
