// The parts of the library that need neither GL nor CUDA.

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <type_traits>

#include <glcu/convert.hpp>
#include <glcu/glm.hpp>
#include <glcu/sampler.hpp>
#include <glcu/span.hpp>
#include <glcu/surface.hpp>

namespace glcu::test {
namespace {

static_assert(Texel<const uchar4> && Texel<__half2> && Texel<Half4> && Texel<glm::vec4>);
static_assert(!Texel<float3> && !Texel<double> && !Texel<glm::dvec2> && !Texel<bool>);
static_assert(std::is_trivially_copyable_v<Span<int>> &&
              std::is_trivially_copyable_v<Surface3D<Half4>> &&
              std::is_trivially_copyable_v<Sampler2D<float>>);
static_assert(std::is_convertible_v<Span<int>, Span<const int>> &&
              !std::is_convertible_v<Span<const int>, Span<int>>);
static_assert(std::is_convertible_v<Surface2D<int>, Surface2D<const int>> &&
              !std::is_convertible_v<Surface2D<const int>, Surface2D<int>>);

TEST(Convert, NormalisedValuesSurviveARoundTrip) {
    for (unsigned value = 0; value < 65536; ++value) {
        ASSERT_EQ(to_unorm16(to_float(static_cast<unsigned short>(value))), value);
        ASSERT_EQ(to_unorm8(to_float(static_cast<unsigned char>(value))), value % 256);
    }
}

TEST(Convert, ClampsAndRoundsToTheNearest) {
    const uchar4 clamped = to_unorm8(float4{-1, 2, NAN, INFINITY});
    EXPECT_EQ((std::array<int, 4>{clamped.x, clamped.y, clamped.z, clamped.w}),
              (std::array{0, 255, 0, 255}));
    EXPECT_EQ(to_unorm8(10.49F / 255), 10);
    EXPECT_EQ(to_unorm8(10.51F / 255), 11);
    EXPECT_EQ(to_unorm16(0.5F), 32768);
}

TEST(Convert, HalvesRoundToEven) {
    const float4 back = to_float(to_half(float4{2049, 2051, -0.5F, 1e6F}));
    EXPECT_EQ((std::array{back.x, back.y, back.z, back.w}),
              (std::array{2048.0F, 2052.0F, -0.5F, INFINITY}));
}

TEST(Span, ASubspanStaysInside) {
    std::array values{1, 2, 3, 4};
    const Span<int> all{values.data(), values.size()};
    EXPECT_EQ(all.subspan(1, 2)[1], 3);
    EXPECT_EQ(all.subspan(1).size(), 3U);
    EXPECT_EQ(all.subspan(3, 5).end(), all.end());
    EXPECT_TRUE(all.subspan(9, 1).empty());
}

}  // namespace
}  // namespace glcu::test
