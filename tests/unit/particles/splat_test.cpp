#include "particles/render/splatter.hpp"

#include "common/display/camera.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <numbers>

namespace demo::particles {
namespace {

constexpr Size size{80, 60};
constexpr uchar4 red{255, 0, 0, 255};
constexpr uchar4 blue{0, 0, 255, 255};

/// Splats the particles as seen from the default camera, at z = 4.
std::vector<SplatTexel> splats(float radius, const std::vector<float4>& positions) {
    std::vector<uchar4> colors(positions.size(), blue);
    colors.front() = red;
    return splat_on_host(make_splat_view({}, size, radius), positions, colors);
}

std::ptrdiff_t covered(const std::vector<SplatTexel>& texels) {
    return std::ranges::count_if(texels, [](SplatTexel texel) { return texel.z > 0.0F; });
}

TEST(Splat, SphereCoversItsDiscAndBulgesTowardsTheEye) {
    const auto texels = splats(0.5F, {{0, 0, 0, 0}});
    const double pixels = 0.5 * make_splat_view({}, size, 0).focal / 4;
    EXPECT_NEAR(static_cast<double>(covered(texels)), std::numbers::pi * pixels * pixels, 15);
    EXPECT_NEAR(texels[(30 * 80) + 40].z, 3.5, 0.01);
    EXPECT_NEAR(texels[(30 * 80) + 50].x, 10.5 / pixels, 1e-4);
}

TEST(Splat, NearestWinsInEitherOrder) {
    EXPECT_EQ(splats(0.2F, {{0, 0, 1, 0}, {0, 0, 0, 0}})[(30 * 80) + 40].w, 0xFF);
    EXPECT_EQ(splats(0.2F, {{0, 0, 0, 0}, {0, 0, 1, 0}})[(30 * 80) + 40].w, 0xFF0000);
}

TEST(Splat, TinyPointTakesOnePixel) { EXPECT_EQ(covered(splats(1e-5F, {{0.3F, 0.2F, 0, 0}})), 1); }

TEST(Splat, PointsOutOfSightOrNotFiniteLeaveNoMark) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    for (const float radius : {1e-5F, 0.1F}) {
        const std::vector<float4> unseen{
            {0, 0, 5, 0}, {0, 0, 4, 0}, {9, 0, 0, 0}, {0, -1e30F, 0, 0}, {nan, 0, 0, 0}};
        EXPECT_EQ(covered(splats(radius, unseen)), 0);
    }
}

TEST(Splat, DiscsAreCutAtThePicturesCorners) {
    const float x = 40 * 4 / make_splat_view({}, size, 0).focal;
    const std::ptrdiff_t whole = covered(splats(0.5F, {{0, 0, 0, 0}}));
    EXPECT_EQ(covered(splats(0.5F, {{x, 0.75F * x, 0, 0}, {-x, -0.75F * x, 0, 0}})), whole / 2);
}

TEST(View, PointUnderThePointerProjectsOntoIt) {
    const View view = make_splat_view({.yaw = 1.0F, .pitch = 0.4F}, size, 0.01F);
    const float3 point = point_under(view, {0.5F, -0.5F}, {0.1F, 0.2F, 0.3F});
    const glcu::viewer::Disc disc = project(view, {point.x, point.y, point.z, 0});
    EXPECT_NEAR(disc.x, 60, 1e-3);
    EXPECT_NEAR(disc.y, 15, 1e-3);
    EXPECT_NEAR(disc.depth, project(view, {0.1F, 0.2F, 0.3F, 0}).depth, 1e-5);
}

}  // namespace
}  // namespace demo::particles
