#include "readers/scan.hpp"
#include "volume/data/nebula.hpp"
#include "volume/data/rescaled.hpp"

#include <gtest/gtest.h>
#include <glm/matrix.hpp>

#include <limits>
#include <numbers>
#include <vector>

namespace demo::volume {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

glm::vec3 to_glm(float3 p) { return {p.x, p.y, p.z}; }

Voxels row_of(const std::vector<float>& values) {
    return {.data = reinterpret_cast<const std::byte*>(values.data()),
            .size = {static_cast<int>(values.size()), 1, 1},
            .type = VoxelType::float32};
}

TEST(NebulaMaths, CurvesHaveTheirClosedForms) {
    EXPECT_FLOAT_EQ(smooth_step(2.0F, 6.0F, 3.0F), 5.0F / 32.0F);
    EXPECT_FLOAT_EQ(smooth_step(6.0F, 2.0F, 1.0F), 1.0F);
    for (int i = -500; i <= 500; ++i) {
        const float angle = 0.1F * static_cast<float>(i);
        ASSERT_NEAR(fast_sin(angle), std::sin(angle), 1.2e-3F) << "at " << angle;
    }
    float area = 0.0F;
    for (int i = -200; i <= 200; ++i) area += 0.01F * gaussian(0.01F * static_cast<float>(i), 0.3F);
    EXPECT_NEAR(area, 0.3F * std::sqrt(pi), 1e-4F);
}

TEST(NebulaMaths, PlacesAndTurnsPoints) {
    EXPECT_EQ(to_glm(voxel_centre({0, 1, 3}, 4)), glm::vec3(-0.75F, -0.25F, 0.75F));
    EXPECT_LT(glm::distance(to_glm(rotate_z({1, 2, 3}, pi / 2)), {-2, 1, 3}), 1e-4F);
    EXPECT_FLOAT_EQ(length({2, 3, 6}), 7.0F);
}

TEST(NebulaMaths, StirringKeepsVolumesAndRepeats) {
    constexpr float step = 1e-3F;
    const auto stirred = [](glm::vec3 p, float phase) {
        return to_glm(distort({p.x, p.y, p.z}, 0.4F, phase));
    };
    const glm::vec3 p{0.3F, -0.5F, 0.2F};
    glm::mat3 jacobian{step};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 nudge = jacobian[axis];
        jacobian[axis] = (stirred(p + nudge, 1.0F) - stirred(p - nudge, 1.0F)) / (2 * step);
    }
    EXPECT_NEAR(glm::determinant(jacobian), 1.0F, 5e-3F);
    EXPECT_GT(glm::distance(stirred(p, 1.0F), p), 0.01F);
    EXPECT_LT(glm::distance(stirred(p, 1.0F), stirred(p, 1.0F + (2 * pi))), 1e-4F);
}

TEST(Nebula, EmitsTheSameLightAtAnyResolution) {
    const auto mean_red = [](int side) {
        double sum = 0.0;
        for (int i = 0; i < side * side * side; ++i) {
            const int3 voxel{i % side, i / side % side, i / (side * side)};
            sum += Nebula{side, 3.0F}(voxel).x;
        }
        return sum / (side * side * side);
    };
    const double coarse = mean_red(32);
    EXPECT_GT(coarse, 0.2);
    EXPECT_NEAR(mean_red(64) / coarse, 1.0, 0.2);
}

TEST(Voxels, IndexPassesFourBillion) {
    EXPECT_EQ(voxel_index({1, 2, 3}, {10, 20, 30}), 621U);
    EXPECT_EQ(voxel_index({2047, 2047, 2047}, {2048, 2048, 2048}), (std::size_t{1} << 33U) - 1);
}

TEST(Rescaled, SpreadsTheRangeOverSixteenBits) {
    const std::vector values{-5.0F, 10.0F, 12.0F, 20.0F, infinity, -infinity, not_a_number};
    const Rescaled<std::uint16_t> field{row_of(values), {10.0, 20.0}};
    for (int x = 0; const int expected : {0, 0, 65535 / 5, 65535, 65535, 0, 0}) {
        EXPECT_EQ(field({x, 0, 0}), expected) << "voxel " << x;
        ++x;
    }
}

TEST(Contrast, IgnoresStrayAndNonFiniteValues) {
    std::vector values(3000, 100.0F);
    values.resize(4000, 300.0F);
    values.insert(values.end(), {1e30F, infinity, -infinity, not_a_number});
    const Contrast contrast = choose_contrast(row_of(values)).value();
    EXPECT_EQ(contrast.range.low, 100.0);
    EXPECT_EQ(contrast.range.high, 300.0);
    EXPECT_FLOAT_EQ(contrast.level, 0.3F);
}

TEST(Contrast, FindsALoneVoxelAndNothingInAFlatVolume) {
    std::vector values(5000, 7.0F);
    EXPECT_FALSE(choose_contrast(row_of(values)));
    EXPECT_FALSE(choose_contrast(row_of({not_a_number})));
    values[1234] = 9.0F;
    EXPECT_EQ(choose_contrast(row_of(values)).value().range.high, 9.0);
}

TEST(Placement, KeepsProportionsAndHandedness) {
    const Scan scan{.size = {10, 40, 5}, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 4}}};
    const glm::mat3 placement = world_from_texture(scan);
    EXPECT_EQ(placement[0], glm::vec3(-0.5F, 0, 0)) << "the subject's right is the viewer's left";
    EXPECT_EQ(placement[1], glm::vec3(0, 0, 2)) << "the subject faces the viewer";
    EXPECT_EQ(placement[2], glm::vec3(0, 1, 0)) << "the subject stands upright";
    EXPECT_GT(glm::determinant(placement), 0.0F);
}

}  // namespace
}  // namespace demo::volume
