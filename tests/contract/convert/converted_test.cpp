// Owners with Conversion::allowed, against GL's own read-back and against values worked out here.

#include <cmath>
#include <limits>

#include "contract/allocations.hpp"
#include "contract/convert/fixtures.hpp"

namespace glcu::test {
namespace {

double srgb_to_linear(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

/// Rows of 37 texels as draw_samples() leaves them, where the first of each row is `first`.
Values drawn_rows(const std::array<double, 4>& first, int rows, bool integers) {
    Values values;
    for (int i = 0; i < 37 * rows; ++i) {
        values.insert(values.end(), first.begin(), first.end());
        if (!integers) values[values.size() - 4] += (i % 37) / 256.0;
    }
    return values;
}

using Converted = ConversionTest;
INSTANTIATE_TEST_SUITE_P(On, Converted, both_routes(), route_name);

TEST_P(Converted, TexturesOfEveryFormatGoBothWays) {
    for (const OddFormat& format : odd_formats())
        expect_both_directions(GlTexture{{.format = format.internal, .extent = {37, 21, 1}}},
                               format);
}

TEST_P(Converted, RenderbuffersGoBothWays) {
    for (const GLenum format :
         std::to_array<GLenum>({GL_RGB8, GL_RGB16F, GL_RGB10_A2, GL_RGB10_A2UI, GL_R11F_G11F_B10F,
                                GL_RGB565, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24,
                                GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8})) {
        expect_both_directions(GlRenderbuffer{format, {37, 21}}, odd_format(format));
    }
}

// The mutable textures have two levels of a longer chain, so they are incomplete.
TEST_P(Converted, EveryTargetGoesBothWaysWithAllItsLevels) {
    for (const GLenum format :
         std::to_array<GLenum>({GL_RGB8, GL_RGB16I, GL_RGB9_E5, GL_DEPTH_COMPONENT24})) {
        const OddFormat& odd = odd_format(format);
        for (const Storage storage : {Storage::immutable, Storage::resizable}) {
            const auto check = [&](GLenum target, int3 extent, int levels) {
                expect_both_directions(
                    GlTexture{{target, format, extent, levels, storage, 0, odd.layout}}, odd);
            };
            check(GL_TEXTURE_2D, {13, 7, 1}, 2);
            check(GL_TEXTURE_2D_ARRAY, {13, 7, 3}, 2);
            check(GL_TEXTURE_CUBE_MAP, {13, 13, 1}, 2);
            check(GL_TEXTURE_RECTANGLE, {13, 7, 1}, 1);
            if (!odd.is_depth()) check(GL_TEXTURE_3D, {13, 7, 5}, 2);
        }
        expect_both_directions(GlTexture{{GL_TEXTURE_1D, format, {301, 1, 1}, 3}}, odd);
    }
}

TEST_P(Converted, OneDimensionalTexturesKeepAShareableFormat) {
    for (const OddFormat& format :
         {OddFormat{GL_RG16F, "RG16F", {2, ChannelType::float16}, 2, -4, 4, 1 / 512.0},
          OddFormat{GL_SRGB8_ALPHA8, "sRGB", {4, ChannelType::unorm8, true}, 4, 0, 1, 1 / 255.0},
          OddFormat{GL_R8I, "R8I", {1, ChannelType::int8}, 1, -128, 127, 0, GL_RGBA_INTEGER}}) {
        expect_both_directions(GlTexture{{GL_TEXTURE_1D, format.internal, {1001, 1, 1}}}, format);
    }
}

// A draw writes the first format, and pixel transfers write the others.
TEST_P(Converted, AViewWritesOnlyItsOwnLayerAndLevel) {
    for (const GLenum internal :
         std::to_array<GLenum>({GL_RGB8, GL_RGB9_E5, GL_DEPTH24_STENCIL8})) {
        const OddFormat& format = odd_format(internal);
        for (const auto& [level, layer] : {std::pair{0U, 2U}, std::pair{1U, 0U}}) {
            SCOPED_TRACE(testing::Message{} << format.name << ", level " << level);
            const GlTexture parent{{GL_TEXTURE_2D_ARRAY, internal, {8, 8, 3}, 2}};
            upload_values(parent, format, varied_values(format, 8 * 8 * 3, 1), 0);
            upload_values(parent, format, varied_values(format, 4 * 4 * 3, 2), 1);
            std::array expected{gl_values(parent, format, 0), gl_values(parent, format, 1)};
            const Values written = varied_values(format, 64U >> (2 * level), 3);
            std::ranges::copy(written, &expected.at(level).at(layer * written.size()));
            GLuint view = 0;
            glGenTextures(1, &view);
            glTextureView(view, GL_TEXTURE_2D, parent.name(), internal, level, 1, layer, 1);
            {
                const AnyTexture owner{view, converting()};
                const ScopedMap mapped{stream(), owner};
                set_cuda_values(stream(), mapped, owner, written);
            }
            glDeleteTextures(1, &view);
            EXPECT_TRUE(all_near(gl_values(parent, format, 0), expected[0], format.step));
            EXPECT_TRUE(all_near(gl_values(parent, format, 1), expected[1], format.step));
        }
    }
}

TEST_P(Converted, UnsizedRgbIsBytes) {
    expect_both_directions(
        GlTexture{{.format = GL_RGB, .extent = {5, 3, 1}, .storage = Storage::resizable}},
        odd_format(GL_RGB8));
}

TEST_P(Converted, UnsizedSnormIsFloats) {
    const demo::EglContext context{{.cuda_device = 0, .compatibility = true, .version = {2, 1}}};
    constexpr auto sized_forms =
        std::to_array<std::pair<GLenum, GLenum>>({{0x8F90, GL_R8_SNORM},
                                                  {0x8F91, GL_RG8_SNORM},
                                                  {0x8F92, GL_RGB8_SNORM},
                                                  {0x8F93, GL_RGBA8_SNORM}});
    for (const auto& [unsized, sized] : sized_forms) {
        expect_both_directions(
            GlTexture{{.format = unsized, .extent = {5, 3, 1}, .storage = Storage::resizable}},
            odd_format(sized));
    }
}

TEST_P(Converted, AMapThatWritesNothingChangesNothing) {
    for (const OddFormat& format : odd_formats()) {
        const GlTexture object{{.format = format.internal, .extent = {64, 64, 1}}};
        upload_values(object, format, varied_values(format, 64 * 64, 1));
        const Values before = gl_values(object, format);
        const auto owner = own(object);
        ScopedMap{stream(), *owner}.unmap();
        // A float has too few bits for every depth of 24 or 32 bits.
        const double lost = format.is_depth() ? 1.2e-7 : 0;
        EXPECT_TRUE(all_near(gl_values(object, format), before, lost)) << format.name;
    }
}

TEST_P(Converted, ValuesOutOfRangeAreClampedAndNanIsZero) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::array written{nan, infinity, -infinity, 5000.0, -5000.0};
    for (const GLenum internal :
         std::to_array<GLenum>({GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F, GL_DEPTH32F_STENCIL8,
                                GL_RGB10_A2, GL_RGB10_A2UI, GL_RGB565, GL_R16_SNORM})) {
        const OddFormat& format = odd_format(internal);
        const GlTexture object{{.format = internal, .extent = {5, 1, 1}}};
        Values values;
        Values expected;
        for (const double value : written) {
            const double kept =
                std::isnan(value) ? 0 : std::clamp(value, format.lowest, format.highest);
            values.insert(values.end(), {value, 0, 0, 1});
            expected.insert(expected.end(), {kept, 0, 0, 1});
        }
        const auto owner = own(object, Access::write_discard);
        ScopedMap mapped{stream(), *owner};
        set_cuda_values(stream(), mapped, *owner, values);
        mapped.unmap();
        EXPECT_TRUE(all_near(gl_values(object, format), expected, 0)) << format.name;
    }
}

TEST_P(Converted, FloatFormatsKeepNanAndInfinity) {
    const Values special{std::nan(""), HUGE_VAL, -HUGE_VAL, 1};
    for (const GLenum internal : std::to_array<GLenum>({GL_RGB16F, GL_RGB32F})) {
        const GlTexture object{{.format = internal}};
        const auto owner = own(object);
        ScopedMap writing{stream(), *owner};
        set_cuda_values(stream(), writing, *owner, special);
        writing.unmap();
        EXPECT_TRUE(all_near(gl_values(object, odd_format(internal)), special, 0));
        const ScopedMap reading{stream(), *owner};
        EXPECT_TRUE(all_near(cuda_values(stream(), reading, *owner), special, 0));
    }
}

TEST_P(Converted, CompressedTexturesAreReadAsLinearFloats) {
    for (const GLenum internal :
         std::to_array<GLenum>({GL_COMPRESSED_RGBA_BPTC_UNORM, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM,
                                GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, GL_COMPRESSED_RG_RGTC2})) {
        const GlTexture object{{.format = internal, .extent = {13, 7, 1}}};
        const Bytes blocks = pattern(4 * 2 * 16);
        glCompressedTextureSubImage2D(object.name(), 0, 0, 0, 13, 7, internal, 128, blocks.data());
        Values expected = gl_values(object, odd_format(GL_RGB10_A2));
        const bool srgb = internal == GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM;
        for (std::size_t i = 0; srgb && i < expected.size(); ++i) {
            if (i % 4 != 3) expected[i] = srgb_to_linear(expected[i]);
        }
        const Texture2D<const float4> texture{object.name(), converting()};
        const ScopedMap mapped{stream(), texture};
        // The formats leave decoders a little freedom.
        EXPECT_TRUE(all_near(cuda_values(stream(), mapped, texture), expected, 0.02)) << internal;
    }
}

TEST_P(Converted, ColoursAreAveragedAndDepthsAndIntegersComeFromSampleZero) {
    const std::vector<std::array<float, 4>> reals{
        {0.25F, 0, 1, 1}, {0.5F, 0, 1, 0}, {0, 1, 1, 1}, {0.75F, 0, 1, 0}};
    const std::vector<std::array<float, 4>> whole{{7, 8, 9, 10}, {1, 1, 1, 1}, {}, {}};
    struct Case {
        GLenum format;
        std::array<double, 4> expected;
        double tolerance;
    };
    for (const GLenum target : std::to_array<GLenum>(
             {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_RENDERBUFFER})) {
        for (const Case& test : {Case{GL_RGBA32F, {0.375, 0.25, 1, 0.5}, 1e-6},
                                 Case{GL_RGBA8, {0.375, 0.25, 1, 0.5}, 1 / 255.0},
                                 Case{GL_RGB8, {0.375, 0.25, 1, 1}, 1 / 255.0},
                                 Case{GL_DEPTH24_STENCIL8, {0.25, 0, 0, 1}, 2e-7},
                                 Case{GL_RGBA16UI, {7, 8, 9, 10}, 0}}) {
            SCOPED_TRACE(testing::Message{} << "format " << test.format << ", target " << target);
            const int layers = target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY ? 2 : 1;
            const GlTexture object{
                {target, test.format, {37, 5, layers}, 1, Storage::immutable, 4}};
            const bool integers = test.format == GL_RGBA16UI;
            const GLenum point =
                test.format == GL_DEPTH24_STENCIL8 ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
            for (int layer = 0; layer < layers; ++layer) {
                draw_samples({object, point, 0, layers > 1 ? layer : -1}, {37, 5}, integers,
                             integers ? whole : reals);
            }
            const Values expected = drawn_rows(test.expected, 5 * layers, integers);
            const auto owner = own(object, Access::read_only);
            const ScopedMap mapped{stream(), *owner};
            EXPECT_TRUE(all_near(cuda_values(stream(), mapped, *owner), expected, test.tolerance));
        }
    }
}

TEST_P(Converted, SrgbSamplesAreAveragedInLinearLight) {
    const GlRenderbuffer object{GL_SRGB8_ALPHA8, {1, 1}, 4};
    draw_samples({object, GL_COLOR_ATTACHMENT0}, {1, 1}, false,
                 {{1, 1, 1, 1}, {1, 1, 1, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}});
    const Renderbuffer<const uchar4> owner{object.name(), converting()};
    EXPECT_TRUE(owner.format().srgb);
    const ScopedMap mapped{stream(), owner};
    EXPECT_NEAR(srgb_to_linear(cuda_values(stream(), mapped, owner)[0]), 0.5, 0.005);
}

TEST_P(Converted, OwnersFollowNewStorageIntoAndOutOfConversion) {
    GlTexture object{{.format = GL_RGB8, .extent = {4, 4, 1}, .storage = Storage::resizable}};
    Texture2D<uchar4> texture{object.name(), converting()};
    for (const GLenum format : std::to_array<GLenum>({GL_RGB8, GL_RGBA8, GL_RGB8})) {
        change_storage(texture, [&] { object.respecify(format, {9, 5, 1}); });
        const Values values = varied_values(odd_format(GL_RGB8), 9 * 5, format);
        upload_values(object, odd_format(GL_RGB8), values);
        const ScopedMap mapped{stream(), texture};
        EXPECT_TRUE(all_near(cuda_values(stream(), mapped, texture), values, 1 / 255.0));
        const bool copies = detail::ResourceAccess::state(texture)->backend().is_copy();
        EXPECT_EQ(copies, format == GL_RGB8 || GetParam() == Route::copy);
    }
    object.reset();
    EXPECT_TRUE(refuses(Reason::object_deleted, {}, [&] { ScopedMap{stream(), texture}.unmap(); }));
}

TEST_P(Converted, OwnersWorkInAnotherContextOfTheGroup) {
    const demo::EglContext first{{.cuda_device = 0}};
    const demo::EglContext second{{.share = &first}};
    first.make_current();
    const OddFormat& format = odd_format(GL_DEPTH_COMPONENT24);
    const GlTexture object{{.format = format.internal, .extent = {5, 3, 1}}};
    const Texture2D<float> depth{object.name(), converting()};
    ScopedMap{stream(), depth}.unmap();
    glFinish();
    second.make_current();
    ScopedMap mapped{stream(), depth};
    set_cuda_values(stream(), mapped, depth, varied_values(format, 15, 1));
    mapped.unmap();
    EXPECT_TRUE(all_near(gl_values(object, format), varied_values(format, 15, 1), format.step));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST_P(Converted, ShadowComparisonsAreLeftAlone) {
    const GlTexture object{{GL_TEXTURE_RECTANGLE, GL_DEPTH_COMPONENT24, {2, 2, 1}}};
    const Texture2D<float> depth{object.name(), converting()};
    GLint comparison = 0;
    glGetTextureParameteriv(object.name(), GL_TEXTURE_COMPARE_FUNC, &comparison);
    EXPECT_EQ(comparison, GL_LEQUAL);
}

TEST_P(Converted, RefusalsWithoutTheOptionNameIt) {
    const auto names_option = [&](const ImageSpec& spec, Reason reason) {
        const GlTexture object{spec};
        return refuses(reason, {"glcu::Conversion::allowed"},
                       [&] { const AnyTexture texture{object.name(), options()}; });
    };
    for (const OddFormat& format : odd_formats()) {
        const bool rgb = format.channels == 3 &&
                         (format.seen.type != ChannelType::float32 || format.internal == GL_RGB32F);
        EXPECT_TRUE(names_option({.format = format.internal},
                                 rgb ? Reason::three_channels : Reason::unsupported_format));
    }
    EXPECT_TRUE(names_option({.format = GL_COMPRESSED_RG_RGTC2}, Reason::unsupported_format));
    EXPECT_TRUE(names_option({.target = GL_TEXTURE_1D}, Reason::unsupported_target));
    EXPECT_TRUE(
        names_option({.target = GL_TEXTURE_2D_MULTISAMPLE, .samples = 4}, Reason::multisampled));
}

TEST_P(Converted, WhatCannotBeConvertedIsRefusedByName) {
    const auto refused = [&](const ImageSpec& spec, Reason reason, Words words) {
        const GlTexture object{spec};
        return refuses(reason, words, [&] { own(object); });
    };
    EXPECT_TRUE(refused({.format = GL_COMPRESSED_RG_RGTC2}, Reason::unsupported_format,
                        {"compressed", "const", "Access::read_only"}));
    EXPECT_TRUE(refused({.target = GL_RENDERBUFFER, .samples = 4}, Reason::multisampled,
                        {"multisampled", "const"}));
    EXPECT_TRUE(
        refused({GL_RENDERBUFFER, GL_STENCIL_INDEX8}, Reason::unsupported_format, {"stencil"}));
    const GlTexture depth{{.format = GL_DEPTH_COMPONENT24}};
    EXPECT_TRUE(refuses(Reason::texel_mismatch, {"converted", "float", "uchar4"},
                        [&] { const Texture2D<uchar4> wrong{depth.name(), converting()}; }));
    const GlTexture row{{.target = GL_TEXTURE_1D}};
    EXPECT_TRUE(refuses(Reason::wrong_target, {"GL_TEXTURE_1D", "Texture2D"},
                        [&] { const Texture3D<uchar4> wrong{row.name(), converting()}; }));
}

using ConvertedHeap = ContractTest;

TEST_F(ConvertedHeap, IsNotUsedByAWarmMap) {
    const GlTexture object{{.format = GL_DEPTH_COMPONENT24, .extent = {4, 4, 1}}};
    const Texture2D<float> depth{object.name(), {.conversion = Conversion::allowed}};
    const auto allocations_of_a_frame = [&] {
        const std::size_t before = allocations_on_this_thread();
        ScopedMap{stream(), depth}.unmap();
        return allocations_on_this_thread() - before;
    };
    EXPECT_GT(allocations_of_a_frame(), 0U) << "the first frame shows that counting works";
    allocations_of_a_frame();
    EXPECT_EQ(allocations_of_a_frame(), 0U);
}

}  // namespace
}  // namespace glcu::test
