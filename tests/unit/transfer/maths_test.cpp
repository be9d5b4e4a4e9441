// Values whose right answers are known without the reference.

#include <gtest/gtest.h>

#include <array>

#include <glcu/detail/kernels/transfer_plan.hpp>

namespace glcu::test {
namespace {

using detail::Scalar;

TEST(TransferMaths, EveryNormalisedValueIsItsExactQuotientAndComesBack) {
    for (unsigned bits = 0; bits < 65536; ++bits) {
        const auto wide = detail::decode<float>(Scalar::unorm16, bits);
        ASSERT_EQ(wide, to_float(static_cast<unsigned short>(bits)));
        ASSERT_EQ(detail::encode(Scalar::unorm16, wide), bits);
        if (bits > 255) continue;
        const auto narrow = detail::decode<float>(Scalar::unorm8, bits);
        ASSERT_EQ(narrow, to_float(static_cast<unsigned char>(bits)));
        ASSERT_EQ(
            detail::encode(Scalar::unorm8, detail::linear_to_srgb(detail::srgb_to_linear(narrow))),
            bits);
    }
}

TEST(TransferMaths, TiesGoToEvenAndDoublesAreRoundedOnce) {
    EXPECT_EQ(detail::encode(Scalar::uint8, 2.5F), 2U);
    EXPECT_EQ(detail::encode(Scalar::int16, -1.5F), 0xFFFEU);
    EXPECT_EQ(detail::encode(Scalar::float16, 1 + 0x1p-11), 0x3C00U);
    EXPECT_EQ(detail::encode(Scalar::float16, 1 + 0x1p-11 + 0x1p-40), 0x3C01U);
    EXPECT_EQ(detail::encode(Scalar::bfloat16, 1 + 0x3p-8), 0x3F82U);
    EXPECT_EQ(detail::encode(Scalar::bfloat16, 1 + 0x3p-8 - 0x1p-40), 0x3F81U);
    EXPECT_EQ(detail::encode(Scalar::float16, 1e300), 0x7C00U);
}

TEST(TransferMaths, TheRedOfEachStandardIsRed) {
    const auto expect_red = [](const VideoFrame& frame, float y, float cb, float cr) {
        for (int colour = 0; colour < 3; ++colour) {
            const detail::ChannelRule rule{.yuv = detail::yuv_weights(frame, colour)};
            EXPECT_NEAR(detail::from_yuv(rule, y, cb, cr), colour == 0 ? 1 : 0, 0.005) << y;
        }
    };
    expect_red({.matrix = YuvMatrix::bt601}, 81, 90, 240);
    expect_red({.matrix = YuvMatrix::bt709}, 63, 102, 240);
    expect_red({.matrix = YuvMatrix::bt601, .range = YuvRange::full}, 76, 85, 255);
    expect_red({.format = VideoFormat::p010, .matrix = YuvMatrix::bt2020}, 294 * 64, 387 * 64,
               960 * 64);
}

TEST(Pixels, TheUsualLayoutsAndTheirFlips) {
    const auto as_array = [](Strides s) { return std::array{s.x, s.y, s.z, s.channel}; };
    using Four = std::array<std::ptrdiff_t, 4>;
    std::array<float, 120> data{};
    const Pixels<float> chw = planar(data.data(), {5, 4, 2}, 3);
    EXPECT_EQ(as_array(chw.strides), (Four{1, 5, 20, 40}));
    EXPECT_EQ(as_array(interleaved(data.data(), {5, 4, 2}, 3).strides), (Four{3, 15, 60, 1}));
    EXPECT_EQ(chw.flipped().data, &data[15]);
    EXPECT_EQ(as_array(chw.flipped().strides), (Four{1, -5, 20, 40}));
    EXPECT_EQ(chw.flipped().flipped().data, data.data());
    EXPECT_EQ(planar(data.data(), {2048, 2048, 2048}, 2).strides.channel, 1LL << 33);
    EXPECT_TRUE(AnyPixels(Pixels<const float>(chw)).read_only);
}

}  // namespace
}  // namespace glcu::test
