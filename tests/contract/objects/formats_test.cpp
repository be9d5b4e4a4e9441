// Which formats, targets and texel types are accepted, and the error messages for the others.

#include "contract/subject.hpp"
#include "support/gl_formats.hpp"

namespace glcu::test {
namespace {

class Formats : public RouteTest {
protected:
    /// Sends texels both ways through a 3D texture of each format.
    template <class T>
    void expect_round_trips(std::initializer_list<GLenum> formats) {
        for (const GLenum format : formats) {
            SCOPED_TRACE(find_format(format)->name);
            const GlTexture object{
                {.target = GL_TEXTURE_3D, .format = format, .extent = {7, 3, 2}}};
            const std::size_t size = object.size_bytes();
            object.upload(pattern(size, 1));
            Texture3D<T> texture{object.name(), options()};
            ScopedMap mapped{stream(), texture};
            const auto surface = mapped.surface(texture);
            EXPECT_TRUE(same_bytes(read_surface<T>(stream(), surface, size), pattern(size, 1)));
            write_surface<T>(stream(), surface, pattern(size, 2));
            mapped.unmap();
            EXPECT_TRUE(same_bytes(object.read(), pattern(size, 2)));
        }
    }

    template <class Owner>
    static testing::AssertionResult is_refused(const ImageSpec& spec, Reason reason, Words words) {
        const GlTexture object{spec};
        const auto make = [&] { const Owner owner{object.name(), options()}; };
        const char* noun = spec.target == GL_RENDERBUFFER ? "renderbuffer" : "texture";
        const auto explained = refuses(reason, words, make);
        return explained ? refuses(reason, {named(noun, object.name())}, make) : explained;
    }

    template <class T = uchar4>
    static testing::AssertionResult format_is_refused(GLenum format, Reason reason, Words words) {
        return is_refused<Texture2D<T>>({.format = format, .extent = {8, 8, 1}}, reason, words);
    }
};
INSTANTIATE_TEST_SUITE_P(On, Formats, both_routes(), route_name);

TEST_P(Formats, OfOneByteChannelsRoundTrip) {
    expect_round_trips<unsigned char>({GL_R8, GL_R8UI});
    expect_round_trips<uchar2>({GL_RG8, GL_RG8UI});
    expect_round_trips<uchar4>({GL_RGBA8, GL_RGBA8UI, GL_SRGB8_ALPHA8});
    expect_round_trips<signed char>({GL_R8I});
    expect_round_trips<char2>({GL_RG8I});
    expect_round_trips<char4>({GL_RGBA8I});
}

TEST_P(Formats, OfTwoByteChannelsRoundTrip) {
    expect_round_trips<unsigned short>({GL_R16, GL_R16UI});
    expect_round_trips<ushort2>({GL_RG16, GL_RG16UI});
    expect_round_trips<ushort4>({GL_RGBA16, GL_RGBA16UI});
    expect_round_trips<short>({GL_R16I});
    expect_round_trips<short2>({GL_RG16I});
    expect_round_trips<short4>({GL_RGBA16I});
    expect_round_trips<__half>({GL_R16F});
    expect_round_trips<__half2>({GL_RG16F});
    expect_round_trips<Half4>({GL_RGBA16F});
}

TEST_P(Formats, OfFourByteChannelsRoundTrip) {
    expect_round_trips<unsigned>({GL_R32UI});
    expect_round_trips<uint2>({GL_RG32UI});
    expect_round_trips<uint4>({GL_RGBA32UI});
    expect_round_trips<int>({GL_R32I});
    expect_round_trips<int2>({GL_RG32I});
    expect_round_trips<int4>({GL_RGBA32I});
    expect_round_trips<float>({GL_R32F});
    expect_round_trips<float2>({GL_RG32F});
    expect_round_trips<float4>({GL_RGBA32F});
}

TEST_P(Formats, ThatDoNotSuitTheTexelTypeNameBoth) {
    constexpr Reason mismatch = Reason::texel_mismatch;
    EXPECT_TRUE(format_is_refused<float>(GL_RGBA8, mismatch, {"GL_RGBA8", "float", "uchar4"}));
    EXPECT_TRUE(format_is_refused<uchar4>(GL_R32F, mismatch, {"GL_R32F", "float", "uchar4"}));
    EXPECT_TRUE(format_is_refused<float4>(GL_RGBA16F, mismatch, {"GL_RGBA16F", "float4"}));
    EXPECT_TRUE(format_is_refused<uchar4>(GL_RGBA8I, mismatch, {"GL_RGBA8I", "uchar4"}));
    EXPECT_TRUE(format_is_refused<float>(GL_R32UI, mismatch, {"GL_R32UI", "float"}));
}

TEST_P(Formats, IncludeUnsizedSrgb) {
    const GlTexture object{
        {.format = GL_SRGB_ALPHA, .extent = {3, 2, 1}, .storage = Storage::resizable}};
    object.upload(pattern(24));
    const Texture2D<uchar4> texture{object.name(), options()};
    EXPECT_TRUE(texture.format().srgb);
    const ScopedMap mapped{stream(), texture};
    EXPECT_TRUE(
        same_bytes(read_surface<uchar4>(stream(), mapped.surface(texture), 24), pattern(24)));
}

TEST_P(Formats, NameSignedCharInFull) {
    const GlTexture object{{.format = GL_R8I}};
    EXPECT_TRUE(refuses(Reason::texel_mismatch, {"are signed char, not unsigned char"},
                        [&] { const Texture2D<unsigned char> texture{object.name(), options()}; }));
}

TEST_P(Formats, ThatAreUnsizedAreExplained) {
    const GlTexture object{{.format = GL_RGBA, .extent = {2, 2, 1}, .storage = Storage::resizable}};
    EXPECT_NO_THROW(Texture2D<uchar4>(object.name(), options()));
    const std::array<float4, 4> texels{};
    glBindTexture(GL_TEXTURE_2D, object.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_FLOAT, texels.data());
    glBindTexture(GL_TEXTURE_2D, 0);
    EXPECT_TRUE(refuses(Reason::texel_mismatch, {"RGBA8", "float4", "GL_RGBA32F"},
                        [&] { const Texture2D<float4> texture{object.name(), options()}; }));
}

TEST_P(Formats, OfThreeChannelsNameTheirRgbaForm) {
    constexpr Reason three = Reason::three_channels;
    EXPECT_TRUE(format_is_refused(GL_RGB8, three, {"GL_RGB8", "three channels", "GL_RGBA8"}));
    EXPECT_TRUE(format_is_refused(GL_SRGB8, three, {"GL_SRGB8_ALPHA8"}));
    EXPECT_TRUE(format_is_refused<float4>(GL_RGB32F, three, {"GL_RGB32F", "GL_RGBA32F"}));
    EXPECT_TRUE(format_is_refused<Half4>(GL_RGB16F, three, {"GL_RGB16F", "GL_RGBA16F"}));
}

TEST_P(Formats, ThatCudaCannotShareNameTheWayRound) {
    constexpr Reason unsupported = Reason::unsupported_format;
    for (const int depth : {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F,
                            GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8}) {
        EXPECT_TRUE(format_is_refused<float>(static_cast<GLenum>(depth), unsupported,
                                             {"GL_DEPTH", "depth", "GL_R32F"}));
    }
    EXPECT_TRUE(format_is_refused(GL_RGB10_A2, unsupported, {"GL_RGB10_A2", "packed", "GL_R32UI"}));
    EXPECT_TRUE(format_is_refused(GL_R11F_G11F_B10F, unsupported, {"packed", "GL_R32UI"}));
    EXPECT_TRUE(format_is_refused(GL_RGB9_E5, unsupported, {"GL_RGB9_E5", "packed"}));
    EXPECT_TRUE(format_is_refused(GL_RGB565, unsupported, {"GL_RGB565", "packed"}));
    EXPECT_TRUE(format_is_refused<char4>(GL_RGBA8_SNORM, unsupported, {"SNORM", "glTextureView"}));
    EXPECT_TRUE(format_is_refused(GL_COMPRESSED_RGBA_BPTC_UNORM, unsupported, {"compressed"}));
    EXPECT_TRUE(is_refused<Renderbuffer<float>>(
        {.target = GL_RENDERBUFFER, .format = GL_DEPTH_COMPONENT32F}, unsupported, {"depth"}));
}

TEST_P(Formats, ThatArePackedWorkThroughAnIntegerView) {
    const GlTexture packed{{.format = GL_R11F_G11F_B10F, .extent = {4, 4, 1}}};
    GLuint view = 0;
    glGenTextures(1, &view);
    glTextureView(view, GL_TEXTURE_2D, packed.name(), GL_R32UI, 0, 1, 0, 1);
    {
        Texture2D<unsigned> texture{view, options()};
        ScopedMap mapped{stream(), texture};
        write_surface<unsigned>(stream(), mapped.surface(texture), pattern(64));
    }
    EXPECT_TRUE(same_bytes(read_image({view}), pattern(64)));
    glDeleteTextures(1, &view);
}

TEST_P(Formats, MustStartAtLevelZero) {
    const GlTexture object{{.extent = {4, 4, 1}, .levels = 2}};
    Texture2D<uchar4> texture{object.name(), options()};
    EXPECT_TRUE(refuses(Reason::base_level, {"GL_TEXTURE_BASE_LEVEL"}, [&] {
        change_storage(texture,
                       [&] { glTextureParameteri(object.name(), GL_TEXTURE_BASE_LEVEL, 1); });
        const ScopedMap mapped{stream(), texture};
    }));
    EXPECT_TRUE(refuses(Reason::base_level, {},
                        [&] { const Texture2D<uchar4> other{object.name(), options()}; }));
}

TEST_P(Formats, AreCheckedAgainInEachMap) {
    GlTexture object{{.extent = {4, 4, 1}, .storage = Storage::resizable}};
    Texture2D<uchar4> texture{object.name(), options()};
    const auto map_as = [&](GLenum format, int side) {
        change_storage(texture, [&] { object.respecify(format, {side, side, 1}); });
        const ScopedMap mapped{stream(), texture};
    };
    EXPECT_TRUE(
        refuses(Reason::texel_mismatch, {"GL_R32F", "uchar4"}, [&] { map_as(GL_R32F, 4); }));
    EXPECT_TRUE(refuses(Reason::three_channels, {"GL_RGB8"}, [&] { map_as(GL_RGB8, 8); }));
    object.respecify(GL_RGBA8UI, {4, 4, 1});
    object.upload(pattern(64));
    ScopedMap mapped{stream(), texture};
    EXPECT_TRUE(
        same_bytes(read_surface<uchar4>(stream(), mapped.surface(texture), 64), pattern(64)));
}

TEST_P(Formats, OfIntegersHaveNoSampler) {
    const GlTexture object{{.format = GL_RGBA8UI}};
    Texture2D<const uchar4> texture{object.name(), options()};
    ScopedMap mapped{stream(), texture};
    EXPECT_TRUE(refuses(Reason::integer_sampler, {"GL_RGBA8UI", "surface"},
                        [&] { std::ignore = mapped.sampler(texture); }));
}

using Targets = Formats;
INSTANTIATE_TEST_SUITE_P(On, Targets, both_routes(), route_name);

TEST_P(Targets, OfAnotherOwnerNameThatOwner) {
    constexpr Reason wrong = Reason::wrong_target;
    EXPECT_TRUE(is_refused<Texture2D<uchar4>>({.target = GL_TEXTURE_3D, .extent = {4, 4, 4}}, wrong,
                                              {"GL_TEXTURE_3D", "Texture3D"}));
    EXPECT_TRUE(is_refused<Texture3D<uchar4>>({}, wrong, {"GL_TEXTURE_2D", "Texture2D"}));
    EXPECT_TRUE(
        is_refused<Texture3D<uchar4>>({.target = GL_TEXTURE_2D_ARRAY}, wrong, {"Texture2DArray"}));
    EXPECT_TRUE(is_refused<Texture2DArray<uchar4>>({.target = GL_TEXTURE_CUBE_MAP}, wrong,
                                                   {"TextureCube"}));
}

TEST_P(Targets, ThatCudaCannotShareAreNamed) {
    constexpr Reason unsupported = Reason::unsupported_target;
    EXPECT_TRUE(
        is_refused<Texture2D<uchar4>>({.target = GL_TEXTURE_1D}, unsupported, {"GL_TEXTURE_1D"}));
    EXPECT_TRUE(
        is_refused<TextureCube<uchar4>>({.target = GL_TEXTURE_CUBE_MAP_ARRAY, .extent = {2, 2, 6}},
                                        unsupported, {"CUBE_MAP_ARRAY"}));
    EXPECT_TRUE(is_refused<Texture2D<uchar4>>({.target = GL_TEXTURE_BUFFER, .extent = {0, 0, 0}},
                                              unsupported, {"Buffer"}));
    // A driver may raise an error when asked for the target of a buffer texture.
    std::ignore = glGetError();
}

TEST_P(Targets, ThatAreMultisampledSayHowToResolve) {
    EXPECT_TRUE(is_refused<Texture2D<uchar4>>({.target = GL_TEXTURE_2D_MULTISAMPLE, .samples = 4},
                                              Reason::multisampled, {"resolve"}));
    EXPECT_TRUE(is_refused<Renderbuffer<uchar4>>({.target = GL_RENDERBUFFER, .samples = 4},
                                                 Reason::multisampled, {"resolve"}));
}

TEST_P(Targets, NeedStorage) {
    EXPECT_TRUE(
        is_refused<Texture2D<uchar4>>({.extent = {0, 0, 0}}, Reason::no_storage, {"storage"}));
    EXPECT_TRUE(is_refused<Renderbuffer<uchar4>>({.target = GL_RENDERBUFFER, .extent = {0, 0, 0}},
                                                 Reason::no_storage, {"storage"}));
}

}  // namespace
}  // namespace glcu::test
