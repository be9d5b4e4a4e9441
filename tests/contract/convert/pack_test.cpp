// pack(), against glGetTextureImage and glReadPixels.

#include <glcu/pack.hpp>

#include <cmath>

#include "contract/convert/fixtures.hpp"

namespace glcu::test {
namespace {

class Packed : public ContractTest {
protected:
    /// Packs `count` elements into the middle of a buffer, checks that the rest is untouched, and
    /// returns their bytes.
    template <class T, class Source>
    static Bytes packed(Source source, std::size_t count, std::size_t offset = 3, int level = 0) {
        const Bytes before = pattern((offset + count + 1) * sizeof(T));
        const GlBuffer storage{before};
        const Buffer<T> buffer{storage.name()};
        if constexpr (std::is_same_v<Source, Framebuffer>) {
            EXPECT_EQ(pack(source, buffer, offset), count);
        } else {
            EXPECT_EQ(pack(source, buffer, offset, {level}), count);
        }
        const Bytes after = storage.read();
        EXPECT_TRUE(same_bytes(std::span{after}.first(offset * sizeof(T)),
                               std::span{before}.first(offset * sizeof(T))));
        EXPECT_TRUE(
            same_bytes(std::span{after}.last(sizeof(T)), std::span{before}.last(sizeof(T))));
        const auto middle = std::span{after}.subspan(offset * sizeof(T), count * sizeof(T));
        return {middle.begin(), middle.end()};
    }

    template <class Source>
    static Values as_floats(Source source, const OddFormat& format, std::size_t texels,
                            int level = 0) {
        if (format.is_depth())
            return decoded(packed<float>(source, texels, 3, level), {1, ChannelType::float32});
        return decoded(packed<float4>(source, texels, 3, level), {4, ChannelType::float32});
    }

    /// Packs one channel after another, at several offsets, and compares with GL's conversion.
    template <class T>
    static void expect_as_gl_converts(const GlTexture& texture, const OddFormat& format,
                                      ChannelType type, GLenum gl_type, double tolerance) {
        const std::array<GLenum, 4> reals{GL_RED, GL_RG, GL_RGB, GL_RGBA};
        const std::array<GLenum, 4> whole{GL_RED_INTEGER, GL_RG_INTEGER, GL_RGB_INTEGER,
                                          GL_RGBA_INTEGER};
        const auto channels = static_cast<std::size_t>(format.channels);
        const GLenum layout = (format.layout == GL_RGBA_INTEGER ? whole : reals)[channels - 1];
        const std::size_t count = texel_count(texture.spec().extent) * channels;
        Bytes expected(count * sizeof(T));
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glGetTextureImage(texture.name(), 0, format.is_depth() ? GL_DEPTH_COMPONENT : layout,
                          gl_type, static_cast<GLsizei>(expected.size()), expected.data());
        glPixelStorei(GL_PACK_ALIGNMENT, 4);
        for (const std::size_t offset : {0U, 1U, 260U}) {
            EXPECT_TRUE(all_near(decoded(packed<T>(texture.name(), count, offset), {1, type}),
                                 decoded(expected, {1, type}), tolerance))
                << format.name << " as type " << gl_type << " at " << offset;
        }
    }

    /// The same, but compares with a conversion in double precision, in which `one` stands for 1.
    /// It is 0 for floats.
    template <class T>
    static void expect_as_specified(const GlTexture& texture, const OddFormat& format,
                                    ChannelType type, double one, double tolerance) {
        Values expected;
        for (int channel = 0; const double value : gl_values(texture, format)) {
            if (channel++ % 4 >= format.channels) continue;
            const double lowest = std::is_signed_v<T> ? -1 : 0;
            expected.insert(expected.end(),
                            {one == 0 ? value : one * std::clamp(value, lowest, 1.0), 0, 0, 1});
        }
        for (const std::size_t offset : {0U, 1U, 260U}) {
            const Bytes bytes = packed<T>(texture.name(), expected.size() / 4, offset);
            EXPECT_TRUE(all_near(decoded(bytes, {1, type}), expected, tolerance))
                << format.name << " at " << offset;
        }
    }

    void SetUp() override {
        ContractTest::SetUp();
        if (!ready()) return;
        // The programs are kept only while the share group has an owner.
        keeper_storage_.emplace(4);
        keeper_.emplace(keeper_storage_->name());
    }

    void TearDown() override {
        keeper_.reset();
        keeper_storage_.reset();
        ContractTest::TearDown();
    }

private:
    std::optional<GlBuffer> keeper_storage_;
    std::optional<Buffer<int>> keeper_;
};

TEST_F(Packed, EveryFormatGivesWhatGlReadsBack) {
    using enum ChannelType;
    for (const OddFormat& format : odd_formats()) {
        const GlTexture texture{{.format = format.internal, .extent = {37, 21, 1}}};
        upload_values(texture, format, varied_values(format, 37 * 21, 1));
        if (format.layout == GL_RGBA_INTEGER) {
            expect_as_gl_converts<unsigned char>(texture, format, uint8, GL_UNSIGNED_BYTE, 0);
            expect_as_gl_converts<short>(texture, format, int16, GL_SHORT, 0);
            expect_as_gl_converts<unsigned>(texture, format, uint32, GL_UNSIGNED_INT, 0);
            expect_as_gl_converts<int>(texture, format, int32, GL_INT, 0);
            continue;
        }
        if (format.is_snorm() || format.highest > 1) {
            // NVIDIA's read-back converts SNORM by an obsolete rule, and lets packed floats wrap.
            expect_as_specified<float>(texture, format, float32, 0, 2e-7);
            expect_as_specified<__half>(texture, format, float16, 0, format.highest / 1024);
            expect_as_specified<unsigned char>(texture, format, uint8, 255, 0.501);
            if (format.is_snorm()) expect_as_specified<short>(texture, format, int16, 32767, 0.51);
            continue;
        }
        // GL lets a conversion give either of the two nearest values.
        const bool bytes = format.seen.type == unorm8;
        const double widening = std::max(format.step / 8, 2e-7);
        expect_as_gl_converts<float>(texture, format, float32, GL_FLOAT, widening);
        expect_as_gl_converts<__half>(texture, format, float16, GL_HALF_FLOAT,
                                      std::max(widening, format.highest / 1024));
        expect_as_gl_converts<unsigned char>(texture, format, uint8, GL_UNSIGNED_BYTE,
                                             bytes ? 0 : 1);
        expect_as_gl_converts<short>(texture, format, int16, GL_SHORT, 1);
        expect_as_gl_converts<unsigned>(texture, format, uint32, GL_UNSIGNED_INT, 0);
    }
}

TEST_F(Packed, RowsOfAnyWidthJoinWithoutGaps) {
    const OddFormat& format = odd_format(GL_RGB8);
    for (const int width : {1, 2, 3, 4, 5, 127, 128, 129}) {
        const GlTexture volume{{GL_TEXTURE_3D, GL_RGB8, {width, 9, 4}}};
        upload_values(volume, format, varied_values(format, texel_count(volume.spec().extent), 1));
        expect_as_gl_converts<unsigned char>(volume, format, ChannelType::uint8, GL_UNSIGNED_BYTE,
                                             0);
        const Values texels = gl_values(volume, format);
        EXPECT_TRUE(
            all_near(decoded(packed<uchar4>(volume.name(), texels.size() / 4, 4), format.seen),
                     texels, 1e-7));
        expect_as_gl_converts<unsigned short>(volume, format, ChannelType::uint16,
                                              GL_UNSIGNED_SHORT, 0);
    }
}

// Mesa binds at most 128 MiB of a buffer, so there this takes several dispatches.
TEST_F(Packed, ALargeImageArrivesWhole) {
    constexpr int side = 2051;
    const GlTexture texture{{.format = GL_RGBA32UI, .extent = {side, side, 1}}};
    const Bytes texels = pattern(texture.size_bytes());
    texture.upload(texels);
    const GlBuffer storage{texels.size()};
    EXPECT_EQ(pack(texture.name(), Buffer<uint4>{storage.name()}), texel_count({side, side, 1}));
    EXPECT_TRUE(same_bytes(storage.read(), texels));
}

TEST_F(Packed, NanAndValuesOutOfRangeAreClampedInBytes) {
    const GlTexture texture{{.format = GL_RGBA32F}};
    texture.upload(to_bytes(std::vector{std::nanf(""), HUGE_VALF, -3.0F, 0.2F}));
    EXPECT_TRUE(same_bytes(packed<uchar4>(texture.name(), 1),
                           to_bytes(std::vector<unsigned char>{0, 255, 0, 51})));
    EXPECT_TRUE(all_near(as_floats(texture.name(), odd_format(GL_RGB32F), 1),
                         {std::nan(""), HUGE_VAL, -3, 0.2F}, 0));
}

TEST_F(Packed, EveryTargetAndLevelIsRead) {
    const OddFormat& format = odd_format(GL_RGB16F);
    for (const ImageSpec& spec :
         {ImageSpec{GL_TEXTURE_1D, GL_RGB16F, {301, 1, 1}, 2},
          ImageSpec{GL_TEXTURE_RECTANGLE, GL_RGB16F, {13, 7, 1}},
          ImageSpec{GL_TEXTURE_2D, GL_RGB16F, {13, 7, 1}, 2, Storage::resizable},
          ImageSpec{GL_TEXTURE_2D_ARRAY, GL_RGB16F, {13, 7, 3}, 2},
          ImageSpec{GL_TEXTURE_CUBE_MAP, GL_RGB16F, {254, 254, 6}, 2, Storage::resizable},
          ImageSpec{GL_TEXTURE_CUBE_MAP_ARRAY, GL_RGB16F, {6, 6, 12}, 2}}) {
        const GlTexture texture{spec};
        const int level = spec.levels - 1;
        const std::size_t texels = gl_values(texture, format, level).size() / 4;
        upload_values(texture, format, varied_values(format, texels, 1), level);
        EXPECT_TRUE(all_near(as_floats(texture.name(), format, texels, level),
                             gl_values(texture, format, level), 0))
            << spec.target;
    }
}

TEST_F(Packed, ALevelOfARegisteredTextureIsRead) {
    const GlTexture object{{.extent = {8, 8, 1}, .levels = 4, .storage = Storage::resizable}};
    object.upload(pattern(64), 1);
    const Texture2D<uchar4> owner{object.name()};
    EXPECT_TRUE(same_bytes(packed<uchar4>(object.name(), 16, 0, 1), pattern(64)));
}

TEST_F(Packed, AttachedTexturesAndRenderbuffersAreRead) {
    for (const GLenum internal : std::to_array<GLenum>(
             {GL_RGB8, GL_R11F_G11F_B10F, GL_DEPTH_COMPONENT24, GL_DEPTH32F_STENCIL8})) {
        for (const GLenum target : std::to_array<GLenum>({GL_TEXTURE_2D, GL_RENDERBUFFER})) {
            const OddFormat& format = odd_format(internal);
            const GlTexture object{{target, internal, {37, 21, 1}}};
            upload_values(object, format, varied_values(format, 37 * 21, target));
            const Attachment point = format.is_depth() ? Attachment::depth : Attachment::color3;
            const GlFramebuffer framebuffer{object, static_cast<GLenum>(point)};
            EXPECT_TRUE(all_near(as_floats(Framebuffer{framebuffer.name(), point}, format, 37 * 21),
                                 gl_values(object, format), 2e-7))
                << format.name << ", target " << target;
        }
    }
}

TEST_F(Packed, UnsizedRenderbuffersAreRead) {
    const GlRenderbuffer object{GL_DEPTH_COMPONENT, {3, 1}};
    const GlFramebuffer framebuffer{object, GL_DEPTH_ATTACHMENT};
    const float depth = 1;
    glClearNamedFramebufferfv(framebuffer.name(), GL_DEPTH, 0, &depth);
    EXPECT_TRUE(same_bytes(packed<float>(Framebuffer{framebuffer.name(), Attachment::depth}, 3),
                           to_bytes(std::vector(3, depth))));
}

TEST_F(Packed, OnlyTheAttachedLevelAndLayerAreRead) {
    for (const GLenum target : std::to_array<GLenum>(
             {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_CUBE_MAP_ARRAY})) {
        const OddFormat& format = odd_format(GL_RGB10_A2);
        const GlTexture object{{target, GL_RGB10_A2, {10, 10, 6}, 2}};
        upload_values(object, format, varied_values(format, 25 * 6, 1), 1);
        const Values all = gl_values(object, format, 1);
        const GlFramebuffer one{object, GL_COLOR_ATTACHMENT0, 1, 4};
        const auto read_one = [&] {
            return as_floats(Framebuffer{one.name(), Attachment::color0}, format, 25);
        };
        GLint reported = 0;
        glGetNamedFramebufferAttachmentParameteriv(
            one.name(), GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER, &reported);
        if (target == GL_TEXTURE_CUBE_MAP_ARRAY && reported != 4) {
            EXPECT_TRUE(refuses(Reason::unsupported_target, {"Mesa", "layer"}, read_one));
        } else {
            EXPECT_TRUE(all_near(read_one(), {all.begin() + 400, all.begin() + 500}, 2e-7));
        }
        const GlFramebuffer layered{object, GL_COLOR_ATTACHMENT0, 1};
        EXPECT_TRUE(all_near(
            as_floats(Framebuffer{layered.name(), Attachment::color0}, format, 150), all, 2e-7));
    }
}

TEST_F(Packed, MultisampledAttachmentsAreResolved) {
    const std::vector<std::array<float, 4>> samples{
        {0.25F, 0, 1, 1}, {0.5F, 0, 1, 0}, {0, 1, 1, 1}, {0.75F, 0, 1, 0}};
    for (const GLenum target :
         std::to_array<GLenum>({GL_TEXTURE_2D_MULTISAMPLE, GL_RENDERBUFFER})) {
        const GlTexture colour{{target, GL_RGBA16F, {2, 1, 1}, 1, Storage::immutable, 4}};
        const GlFramebuffer with_colour{colour, GL_COLOR_ATTACHMENT0};
        draw_samples(with_colour, {2, 1}, false, samples);
        EXPECT_TRUE(all_near(as_floats(Framebuffer{with_colour.name(), Attachment::color0},
                                       odd_format(GL_RGB16F), 2),
                             {0.375, 0.25, 1, 0.5, 0.375 + (1 / 256.0), 0.25, 1, 0.5}, 1e-6));

        const GlTexture depth{{target, GL_DEPTH_COMPONENT32F, {2, 1, 1}, 1, Storage::immutable, 4}};
        const GlFramebuffer with_depth{depth, GL_DEPTH_ATTACHMENT};
        draw_samples(with_depth, {2, 1}, false, samples);
        EXPECT_TRUE(same_bytes(packed<float>(Framebuffer{with_depth.name(), Attachment::depth}, 2),
                               to_bytes(std::vector{0.25F, 0.25F + (1 / 256.0F)})));
    }
}

TEST_F(Packed, TheWindowGivesWhatGlReadPixelsGives) {
    for (const int samples : {0, 4}) {
        const DebugWindow window{{.samples = samples}};
        glClearColor(0.2F, 0.4F, 0.6F, 0.8F);
        glClearDepth(0.75);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glEnable(GL_SCISSOR_TEST);
        glScissor(3, 2, 30, 11);
        glClearColor(1, 0, 0, 1);
        glClearDepth(0.125);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        Bytes colours(37 * 21 * 4);
        Bytes depths(colours.size());
        glReadPixels(0, 0, 37, 21, GL_RGBA, GL_UNSIGNED_BYTE, colours.data());
        glReadPixels(0, 0, 37, 21, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
        EXPECT_NEAR(from_bytes<float>(depths)[(2 * 37) + 3], 0.125, 1e-6);

        glViewport(1, 1, 2, 2);
        glReadBuffer(GL_NONE);
        EXPECT_TRUE(
            same_bytes(packed<uchar4>(Framebuffer{0, Attachment::color0}, 37 * 21), colours))
            << samples;
        EXPECT_TRUE(all_near(
            as_floats(Framebuffer{0, Attachment::depth}, odd_format(GL_DEPTH_COMPONENT24), 37 * 21),
            decoded(depths, {1, ChannelType::float32}), 2e-7))
            << samples;
        GLint read_buffer = -1;
        glGetIntegerv(GL_READ_BUFFER, &read_buffer);
        EXPECT_EQ(read_buffer, GL_NONE);
    }
}

TEST_F(Packed, BadFramebuffersAreRefusedAndNothingIsWritten) {
    const GlBuffer storage{64};
    const Buffer<float> buffer{storage.name()};
    const auto refused = [&](Framebuffer source, Reason reason, Words words) {
        return refuses(reason, words, [&] { pack(source, buffer); });
    };
    const GlRenderbuffer large{GL_RGBA8, {5, 1}};
    const GlFramebuffer framebuffer{large, GL_COLOR_ATTACHMENT0};
    EXPECT_TRUE(refused({framebuffer.name(), Attachment::color0}, Reason::out_of_capacity,
                        {"20 elements", "color0"}));
    EXPECT_TRUE(refused({framebuffer.name(), Attachment::depth}, Reason::no_storage,
                        {"depth", "nothing is attached"}));
    EXPECT_TRUE(refused({4711, Attachment::color0}, Reason::unknown_name, {"framebuffer 4711"}));
    EXPECT_TRUE(refused({0, Attachment::color1}, Reason::out_of_range, {"color1", "color0"}));
    EXPECT_TRUE(refused({0, Attachment::color0}, Reason::no_storage, {"no window"}));
    const GlRenderbuffer empty{GL_RGBA8, {0, 0}};
    EXPECT_TRUE(refused({GlFramebuffer{empty, GL_COLOR_ATTACHMENT0}.name(), Attachment::color0},
                        Reason::no_storage, {"no storage"}));
    EXPECT_TRUE(same_bytes(storage.read(), Bytes(64)));
}

TEST_F(Packed, EmptyImagesGiveNoElements) {
    const GlBuffer storage{64};
    const Buffer<float> buffer{storage.name()};
    const GlTexture texture{{.extent = {2, 2, 1}, .storage = Storage::resizable}};
    const GlRenderbuffer renderbuffer{GL_RGBA8, {2, 2}};
    const GlFramebuffer with_texture{texture, GL_COLOR_ATTACHMENT0};
    const GlFramebuffer with_renderbuffer{renderbuffer, GL_COLOR_ATTACHMENT0};
    for (const int width : {0, 800}) {
        glBindTexture(GL_TEXTURE_2D, texture.name());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, 0, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glBindTexture(GL_TEXTURE_2D, 0);
        glNamedRenderbufferStorage(renderbuffer.name(), GL_RGBA8, width, 0);
        EXPECT_EQ(pack(texture.name(), buffer), 0U);
        EXPECT_EQ(pack(texture.name(), buffer, 0, {.level = 1}), 0U);
        EXPECT_TRUE(refuses(Reason::out_of_range, {"level -1"},
                            [&] { pack(texture.name(), buffer, 0, {.level = -1}); }));
        EXPECT_EQ(pack(Framebuffer{with_texture.name(), Attachment::color0}, buffer), 0U);
        EXPECT_EQ(pack(Framebuffer{with_renderbuffer.name(), Attachment::color0}, buffer), 0U);
    }
}

TEST_F(Packed, AnEmptyTextureOfADefaultFormatHasNoStorage) {
    const GlBuffer storage{64};
    const Buffer<float> buffer{storage.name()};
    const GlTexture texture{{.extent = {2, 2, 1}, .storage = Storage::resizable}};
    glBindTexture(GL_TEXTURE_2D, texture.name());
    for (const int2 size : {int2{4, 0}, int2{0, 4}}) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     nullptr);
        EXPECT_TRUE(
            refuses(Reason::no_storage, {"no storage"}, [&] { pack(texture.name(), buffer); }));
    }
}

TEST_F(Packed, TexturesWithoutLayersAreEmptyOnceTheyHaveBeenGivenASize) {
    const GlBuffer storage{64};
    const Buffer<float> buffer{storage.name()};
    for (const GLenum target : {GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP_ARRAY}) {
        GLuint texture = 0;
        glCreateTextures(target, 1, &texture);
        EXPECT_TRUE(refuses(Reason::no_storage, {"no storage"}, [&] { pack(texture, buffer); }));
        glBindTexture(target, texture);
        glTexImage3D(target, 0, GL_RGBA8, 2, 2, 0, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        EXPECT_EQ(pack(texture, buffer), 0U);
        glDeleteTextures(1, &texture);
    }
}

TEST_F(Packed, GivesTheStoredBytesOfOneAndTwoChannelSrgb) {
    constexpr GLenum sr8 = 0x8FBD;
    constexpr GLenum srg8 = 0x8FBE;
    for (const GLenum format : {sr8, srg8}) {
        const char* name = format == sr8 ? "GL_EXT_texture_sRGB_R8" : "GL_EXT_texture_sRGB_RG8";
        if (!detail::has_extension(detail::Gl::find(), name)) continue;
        const GlTexture texture{{.format = format, .extent = {4, 1, 1}}};
        const Bytes stored = pattern(format == sr8 ? 4 : 8);
        glTextureSubImage2D(texture.name(), 0, 0, 0, 4, 1, format == sr8 ? GL_RED : GL_RG,
                            GL_UNSIGNED_BYTE, stored.data());
        EXPECT_TRUE(same_bytes(packed<unsigned char>(texture.name(), stored.size()), stored));
    }
}

}  // namespace
}  // namespace glcu::test
