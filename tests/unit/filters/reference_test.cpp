// Checks the host reference against closed-form results.

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>

#include "common/errors.hpp"
#include "unit/filters/cases.hpp"
#include "volume/filters/maths.hpp"

namespace demo::volume::filters {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// Samples `field`, and rounds the values to voxels.
template <Voxel T>
std::vector<T> tabulate(int3 extent, const std::function<double(int, int, int)>& field) {
    std::vector<T> voxels;
    for (int i = 0; i < extent.x * extent.y * extent.z; ++i) {
        const double value = field(i % extent.x, i / extent.x % extent.y, i / extent.x / extent.y);
        voxels.push_back(nearest_voxel<T>(static_cast<float>(value)));
    }
    return voxels;
}

template <Voxel T>
double greatest_difference(const std::vector<T>& a, const std::vector<T>& b) {
    double greatest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const double difference = std::abs(static_cast<double>(a[i]) - static_cast<double>(b[i]));
        if (!(difference <= greatest)) greatest = std::isnan(difference) ? infinity : difference;
    }
    return greatest / full_scale<T>;
}

/// The weight at `distance` of the sampled, untruncated Gaussian.
double gaussian(int distance, double sigma) {
    const auto curve = [sigma](int i) { return std::exp(-i * i / (2 * sigma * sigma)); };
    double total = 0;
    for (int i = -40; i <= 40; ++i) total += curve(i);
    return curve(distance) / total;
}

template <class T>
class Reference : public testing::Test {
protected:
    static constexpr double step = is_float<T> ? 1e-6 : 1.001 / full_scale<T>;
};
TYPED_TEST_SUITE(Reference, VoxelTypes);

TYPED_TEST(Reference, WindowStretchesAndClamps) {
    const int3 extent{256, 1, 1};
    const auto ramp = tabulate<TypeParam>(extent, [](int x, int, int) { return x / 255.0; });
    const auto expected = tabulate<TypeParam>(
        extent, [](int x, int, int) { return std::clamp((x / 255.0 - 0.25) * 4, 0.0, 1.0); });
    EXPECT_LE(greatest_difference(reference(WindowLevel{0.375F, 0.25F}, extent, ramp), expected),
              this->step);
    EXPECT_TRUE(same_voxels(extent, reference(WindowLevel{}, extent, ramp), ramp));
}

TYPED_TEST(Reference, GradientOfARampIsItsSlopeAndHalvesAtEdges) {
    const int3 extent{5, 4, 3};
    const auto ramp = tabulate<TypeParam>(
        extent, [](int x, int y, int z) { return (2 * x + 12 * y + 36 * z) / 255.0; });
    const auto expected = tabulate<TypeParam>(extent, [&](int x, int y, int z) {
        const auto share = [](int i, int size) { return i == 0 || i == size - 1 ? 0.5 : 1; };
        return 5 *
               std::hypot(4 * share(x, extent.x), 6 * share(y, extent.y), 12 * share(z, extent.z)) /
               255;
    });
    EXPECT_LE(greatest_difference(reference(Gradient{{0.5F, 2, 3}, 5}, extent, ramp), expected),
              this->step);
}

TYPED_TEST(Reference, MedianIsTheFourteenthOfTwentySeven) {
    for (unsigned seed = 0; seed < 2000; ++seed) {
        auto voxels = noise<TypeParam>({3, 3, 3}, seed);
        const TypeParam median = reference(Median{}, {3, 3, 3}, voxels)[13];
        for (auto& voxel : voxels) voxel = std::isfinite(voxel) ? voxel : 0;
        std::ranges::sort(voxels);
        ASSERT_EQ(median, voxels[13]) << "seed " << seed;
    }
}

TYPED_TEST(Reference, MedianRemovesASpeckAndKeepsAnEdge) {
    const int3 extent{6, 4, 4};
    const auto edge =
        tabulate<TypeParam>(extent, [](int x, int, int) { return x < 5 ? 0.2 : 0.6; });
    auto specked = edge;
    specked.front() = nearest_voxel<TypeParam>(1);
    EXPECT_TRUE(same_voxels(extent, reference(Median{}, extent, specked), edge));
}

TYPED_TEST(Reference, BlurTurnsACornerIntoAProductOfGaussianTails) {
    const int3 extent{15, 12, 11};
    const auto corner =
        tabulate<TypeParam>(extent, [](int x, int y, int z) { return x >= 7 && y >= 6 && z >= 5; });
    const auto tail = [](int start, double sigma) {
        double sum = 0;
        for (int i = start; i <= 30; ++i) sum += gaussian(i, sigma);
        return sum;
    };
    const auto expected = tabulate<TypeParam>(extent, [&](int x, int y, int z) {
        return tail(7 - x, 2) * tail(6 - y, 1) * tail(5 - z, 0.5);
    });
    EXPECT_LE(greatest_difference(reference(Blur{{2, 1, 0.5F}}, extent, corner), expected),
              std::max(2 * this->step, 1e-5));
}

TYPED_TEST(Reference, BlurKeepsAFlatVolumeAndSigmaZeroKeepsAny) {
    const int3 extent{5, 3, 2};
    const auto flat = tabulate<TypeParam>(extent, [](int, int, int) { return 1; });
    const auto ramp =
        tabulate<TypeParam>(extent, [](int x, int y, int z) { return (x + y * z) / 7.0; });
    EXPECT_TRUE(same_voxels(extent, reference(Blur{{0.3F, 1.5F, 4}}, extent, flat), flat));
    EXPECT_TRUE(same_voxels(extent, reference(Blur{{0, 0, 0}}, extent, ramp), ramp));
}

// For voxels from 0 to 1, a pass's error is at most half the sum of the weights' errors.
TYPED_TEST(Reference, BlurWeightsStayNearTheGaussian) {
    double worst = 0;
    for (int hundredths = 1; hundredths <= 400; ++hundredths) {
        const float sigma = static_cast<float>(hundredths) / 100;
        const auto pass = passes_of<TypeParam>(Blur{{sigma, 0, 0}}).front();
        const double one = is_float<TypeParam> ? 1 : full_scale<TypeParam> + 1;
        double error = 0;
        for (int i = -30; i <= 30; ++i) {
            const double weight = std::abs(i) <= pass.reach ? pass.weights[std::abs(i)] / one : 0;
            error += std::abs(weight - gaussian(i, sigma)) / 2;
        }
        worst = std::max(worst, error);
    }
    EXPECT_LE(worst, sizeof(TypeParam) == 1 ? 0.025 : 0.0023);
}

TEST(FloatVoxels, CountAsZeroUnlessFinite) {
    const int3 extent{3, 2, 1};
    const std::vector<float> awkward{not_a_number, 0.5F, infinity, 0.25F, -infinity, 1};
    const std::vector<float> plain{0, 0.5F, 0, 0.25F, 0, 1};
    for (const auto& [name, filter] : named_filters()) {
        EXPECT_TRUE(same_voxels(extent, reference(filter, extent, awkward),
                                reference(filter, extent, plain)))
            << name;
    }
}

TEST(FloatVoxels, NeverOverflow) {
    const std::vector<float> huge{FLT_MAX, FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (const auto& [name, filter] : named_filters()) {
        for (const float voxel : reference(filter, {3, 2, 1}, huge))
            EXPECT_TRUE(std::isfinite(voxel)) << name;
    }
}

TEST(FilterSettings, AreRefusedByName) {
    const std::vector<std::pair<Filter, std::string>> cases{
        {WindowLevel{infinity, 1}, "the window's level must be finite, not inf"},
        {WindowLevel{0, 0}, "the window's width must be finite and above 0, not 0"},
        {Blur{{1, 4.5F, 1}}, "the blur's sigma must be from 0 to 4 voxels, not 4.5"},
        {Blur{{1, 1, not_a_number}}, "the blur's sigma must be from 0 to 4 voxels, not nan"},
        {Gradient{{1, 1, -2}}, "the voxel spacing must be finite and above 0, not -2"},
        {Gradient{.gain = 0}, "the gradient's gain must be finite and above 0, not 0"}};
    for (const auto& [filter, message] : cases) {
        try {
            reference<float>(filter, {1, 1, 1}, {0});
            ADD_FAILURE() << "not refused: " << message;
        } catch (const BadInput& error) {
            EXPECT_EQ(error.what(), message);
        }
    }
}

TEST(FilterArrays, MustBeSeparateAndFitTheExtent) {
    std::vector<float> voxels(4);
    EXPECT_THROW(reference(Median{}, {2, 2, 2}, voxels), std::invalid_argument);
    EXPECT_THROW(apply_on_host<float>(Median{}, {2, 2, 1}, voxels, voxels), std::invalid_argument);
}

}  // namespace
}  // namespace demo::volume::filters
