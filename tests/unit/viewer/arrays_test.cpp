// Shows arrays from host memory without a window, and checks the statistics and the pictures.

#include "unit/common/process.hpp"
#include "unit/viewer/samples.hpp"
#include "viewer/volume/scene_setup.hpp"
#include "viewer/volume/slices.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <array>
#include <string>

namespace glcu::test {
namespace {

using demo::Rgba;
using demo::test::find_subject;

Rgba grey(std::uint8_t value) { return {value, value, value, 255}; }

class ViewerArrays : public testing::Test {
protected:
    template <class T>
    void check_type() {
        const std::vector<double> values = whole_numbers(37 * 11 * 3);
        std::vector<T> typed;
        typed.reserve(values.size());
        for (const double value : values)
            typed.push_back(static_cast<T>(static_cast<float>(value)));
        viewer.show_volume(nullptr, planar(typed.data(), {37, 11, 3}, 1));
        expect_statistics(viewer.statistics(), values);
        viewer.show_image(nullptr, interleaved(typed.data(), {37, 11, 1}, 3).flipped(),
                          {.range = ValueRange{0, 101}});
        expect_statistics(viewer.statistics(), values);
    }

    Viewer viewer{"arrays", windowless};
};

TEST_F(ViewerArrays, MeasuresEveryElementType) {
    check_type<std::uint8_t>();
    check_type<std::int8_t>();
    check_type<std::uint16_t>();
    check_type<std::int16_t>();
    check_type<std::uint32_t>();
    check_type<std::int32_t>();
    check_type<__half>();
    check_type<__nv_bfloat16>();
    check_type<float>();
    check_type<double>();
}

TEST_F(ViewerArrays, TellsApartValuesThatAFloatCannot) {
    const std::array<std::uint32_t, 2> large{4'000'000'001, 4'000'000'002};
    const std::array close{1.0, 1.0 + 1e-13};
    const std::array huge{-1.7e308, 1.7e308};
    for (const AnyPixels& pair : std::array<AnyPixels, 3>{planar(large.data(), {2, 1, 1}, 1),
                                                          planar(close.data(), {2, 1, 1}, 1),
                                                          planar(huge.data(), {2, 1, 1}, 1)}) {
        viewer.show_image(nullptr, pair);
        const demo::Image picture = picture_of(viewer);
        EXPECT_EQ(pixel_at(picture, 50, 100), grey(0));
        EXPECT_EQ(pixel_at(picture, 150, 100), grey(255));
    }
}

TEST_F(ViewerArrays, RangeFollowsTheDataUnlessItIsFixed) {
    std::array values{-2.0F, 0.0F, 6.0F, 8.0F};
    const auto image = planar(values.data(), {2, 2, 1}, 1);
    viewer.show_image(nullptr, image);
    EXPECT_EQ(pixel_at(picture_of(viewer), 150, 150), grey(51));
    values[3] = 3.0F;
    viewer.show_image(nullptr, image);
    EXPECT_EQ(viewer.statistics().range.high, 6.0);
    viewer.show_image(nullptr, image, {.range = ValueRange{0, 5}});
    EXPECT_EQ(pixel_at(picture_of(viewer), 150, 50), grey(153));
    EXPECT_EQ(pixel_at(picture_of(viewer), 50, 50), grey(255));
    viewer.show_image(nullptr, image, {.range = ValueRange{5, 0}});
    EXPECT_EQ(pixel_at(picture_of(viewer), 150, 50), grey(102));
}

TEST_F(ViewerArrays, ColoursKeepTheirValuesAndRowZeroIsAtTheBottom) {
    const std::array<std::uint8_t, 6> rows{200, 10, 30, 5, 90, 250};
    const auto image = interleaved(rows.data(), {1, 2, 1}, 3);
    viewer.show_image(nullptr, image);
    EXPECT_EQ(pixel_at(picture_of(viewer), 100, 150), (Rgba{200, 10, 30, 255}));
    viewer.show_image(nullptr, image.flipped());
    EXPECT_EQ(pixel_at(picture_of(viewer), 100, 150), (Rgba{5, 90, 250, 255}));

    const std::array<std::uint8_t, 8> alpha{255, 0, 0, 255, 255, 0, 0, 0};
    viewer.show_image(nullptr, interleaved(alpha.data(), {2, 1, 1}, 4));
    EXPECT_EQ(pixel_at(picture_of(viewer), 50, 100), (Rgba{255, 0, 0, 255}));
    const Rgba clear = pixel_at(picture_of(viewer), 150, 100);
    EXPECT_EQ(clear, grey(clear.g));
}

TEST_F(ViewerArrays, ABatchIsAGridInReadingOrder) {
    const std::array<float, 4> values{0, 1, 2, 3};
    viewer.show_image(nullptr, Pixels<const float>{values.data(), {48, 48, 4}, 1, {0, 0, 1, 0}});
    const demo::Image picture = picture_of(viewer);
    EXPECT_EQ(pixel_at(picture, 50, 50), grey(0));
    EXPECT_EQ(pixel_at(picture, 150, 50), grey(85));
    EXPECT_EQ(pixel_at(picture, 50, 150), grey(170));
    EXPECT_EQ(pixel_at(picture, 150, 150), grey(255));
}

TEST_F(ViewerArrays, OneNanAmongAMillionPixelsIsSeen) {
    std::vector<double> values = whole_numbers(1000 * 1000);
    values[(123 * 1000) + 457] = not_a_number;
    values[(900 * 1000) + 11] = -infinity;
    viewer.show_image(nullptr, planar(values.data(), {1000, 1000, 1}, 1).flipped());
    expect_statistics(viewer.statistics(), values);
    const demo::Image picture = picture_of(viewer);
    EXPECT_EQ(count_magenta(picture), 2);
    EXPECT_EQ(pixel_at(picture, 457 / 5, 123 / 5), magenta);
}

TEST_F(ViewerArrays, TheHeadingNamesTheNanThatComesFirstInTheCallersRows) {
    const auto heading_with_nans_in = [](int first_row, int second_row) {
        std::vector<float> values(100, 1.0F);
        values[10 * first_row] = values[10 * second_row] = not_a_number;
        Viewer wide{"heading", {640, 200, WindowMode::none}};
        wide.show_image(nullptr, planar(values.data(), {10, 10, 1}, 1).flipped());
        const std::vector<demo::Rgba> pixels = whole_png(wide).pixels;
        return std::vector(pixels.end() - (640 * heading), pixels.end());
    };
    EXPECT_TRUE(heading_with_nans_in(1, 8) == heading_with_nans_in(1, 7));
    EXPECT_FALSE(heading_with_nans_in(1, 8) == heading_with_nans_in(2, 8));
}

TEST_F(ViewerArrays, ConstantAndWhollyNanArraysCanBeShown) {
    for (const float value : {0.0F, -3.0F, not_a_number}) {
        const Pixels<const float> same{&value, {4, 4, 4}, 1, {}};
        viewer.show_volume(nullptr, same);
        EXPECT_EQ(count_magenta(picture_of(viewer)) > 1000, std::isnan(value));
        const ArrayStatistics found = viewer.statistics();
        EXPECT_LT(found.range.low, found.range.high);
        EXPECT_EQ(found.nans, std::isnan(value) ? 64U : 0U);
    }
}

TEST_F(ViewerArrays, EveryViewOfAVolumeShowsItsBallAndItsNan) {
    for (const VolumeView view :
         {VolumeView::emission, VolumeView::maximum, VolumeView::isosurface}) {
        SCOPED_TRACE(static_cast<int>(view));
        std::vector<float> values = soft_ball(32, {23, 23, 16}, 8);
        const ShowOptions options{
            .colors = ColorMap::grey, .view = view, .level = 0.5, .yaw = 0.0F, .pitch = 0.0F};
        viewer.show_volume(nullptr, planar(values.data(), {32, 32, 32}, 1), options);
        const demo::Image clean = picture_of(viewer);
        EXPECT_EQ(count_magenta(clean), 0);
        // The centre is 0.47 world units off the axis, 5.9 from a camera that sees 0.56 of that.
        const demo::Rgba centre = pixel_at(clean, 128, 72);
        EXPECT_GT(centre.g, 100);
        EXPECT_LT(pixel_at(clean, 72, 72).g, 60);
        EXPECT_LT(pixel_at(clean, 128, 128).g, 60);

        values[(((16 * 32) + 5) * 32) + 5] = not_a_number;
        viewer.show_volume(nullptr, planar(values.data(), {32, 32, 32}, 1), options);
        EXPECT_GT(count_magenta(picture_of(viewer)), 4);
    }
}

TEST_F(ViewerArrays, AnIsosurfaceLiesAtItsLevelWhateverTheRange) {
    std::vector<float> values = soft_ball(24, {12, 12, 12}, 11);
    const auto width = [&](double level, std::optional<ValueRange> range = {}) {
        viewer.show_volume(nullptr, planar(values.data(), {24, 24, 24}, 1),
                           {.range = range,
                            .colors = ColorMap::spectrum,
                            .view = VolumeView::isosurface,
                            .level = level,
                            .yaw = 0.0F,
                            .pitch = 0.0F,
                            .zoom = 0.5F});
        const demo::Image picture = picture_of(viewer);
        int lit = 0;
        for (int x = 0; x < picture_side; ++x) {
            const Rgba p = pixel_at(picture, x, 99);
            lit += std::max({p.r, p.g, p.b}) > 70 ? 1 : 0;
        }
        return lit;
    };
    const int expected = width(0.5);
    EXPECT_GT(expected, 20);
    EXPECT_NEAR(width(0.5, ValueRange{0, 5000}), expected, 2);
    EXPECT_NEAR(width(0.5, ValueRange{0, 0.1}), expected, 2);
    EXPECT_NEAR(width(0.5, ValueRange{0.9, 1}), expected, 2);
    EXPECT_EQ(width(1e308), 0);

    for (float& value : values) value = std::min(value, 0.5F);
    EXPECT_NEAR(width(0.5), expected, 5);
    EXPECT_EQ(width(0.51), 0);
}

TEST_F(ViewerArrays, AVolumeFarBelowItsLevelIsClear) {
    const std::vector<float> values = soft_ball(16, {8, 8, 8}, 7);
    for (const ColorMap colors : {ColorMap::grey, ColorMap::diverging}) {
        const auto red = [&](double level) {
            viewer.show_volume(nullptr, planar(values.data(), {16, 16, 16}, 1),
                               {.colors = colors, .level = level, .zoom = 0.3F});
            return pixel_at(picture_of(viewer), 100, 100).r;
        };
        EXPECT_GT(red(0.6), 70);
        EXPECT_LT(red(3.0), 60);
    }
}

TEST_F(ViewerArrays, TwoChannelsKeepTheirBrightness) {
    const std::array<std::uint8_t, 2> pixel{40, 90};
    viewer.show_image(nullptr, interleaved(pixel.data(), {1, 1, 1}, 2));
    EXPECT_EQ(pixel_at(picture_of(viewer), 100, 100), (Rgba{40, 90, 0, 255}));
}

TEST_F(ViewerArrays, AnOrientationPutsTheSubjectsRightOnTheLeft) {
    const std::vector<float> values = soft_ball(32, {25, 16, 25}, 6);
    const auto side = [&](const std::string& orientation) {
        viewer.show_volume(
            nullptr, planar(values.data(), {32, 32, 32}, 1),
            {.view = VolumeView::maximum, .orientation = orientation, .yaw = 0.0F, .pitch = 0.0F});
        const demo::Image picture = picture_of(viewer);
        EXPECT_NE(pixel_at(picture, 64, 64).g > 150, pixel_at(picture, 136, 64).g > 150);
        return pixel_at(picture, 64, 64).g > 150 ? "left" : "right";
    };
    EXPECT_STREQ(side("RAS"), "left");
    EXPECT_STREQ(side("LPS"), "right");
}

TEST(ViewerSlices, AreLabelledWithTheirNumbersAndSides) {
    // The voxels' axes run towards the subject's right, front and top.
    const glm::mat3 ras{{-2, 0, 0}, {0, 0, 2}, {0, 2, 0}};
    viewer::Appearance appearance;
    appearance.focus = {0.55F, 0.05F, -0.95F};
    const viewer::Scene scene = viewer::make_scene(appearance, {{}, {800, 800}}, {20, 20, 20}, ras);
    const auto words = [&](bool anatomical) {
        std::string all;
        for (const auto& label : viewer::Slices{scene, anatomical}.labels())
            all += label.text + ",";
        return all;
    };
    // Each title is followed by the left, right, top and bottom sides.
    EXPECT_EQ(words(true), "coronal y = 0,R,L,S,I,sagittal x = 4,A,P,S,I,axial z = 10,R,L,A,P,");
    EXPECT_EQ(words(false), "y = 0,+x,-x,+z,-z,x = 4,+y,-y,+z,-z,z = 10,+x,-x,+y,-y,");
}

TEST_F(ViewerArrays, PointsHaveTheirPlacesAndColours) {
    const std::array<float, 8> places{10, 10, 30, 30, 10, 30, not_a_number, 20};
    const std::array<std::uint8_t, 12> colors{255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9};
    viewer.show_points(nullptr, interleaved(places.data(), {4, 1, 1}, 2),
                       interleaved(colors.data(), {4, 1, 1}, 3), {.point_size = 0.1F});
    const demo::Image picture = picture_of(viewer);
    EXPECT_GT(pixel_at(picture, 8, 192).r, 150);
    EXPECT_GT(pixel_at(picture, 192, 8).g, 150);
    EXPECT_GT(pixel_at(picture, 8, 8).b, 150);
    EXPECT_EQ(pixel_at(picture, 100, 100), pixel_at(picture, 192, 192)) << "the backdrop";
    EXPECT_EQ(viewer.statistics().nans, 1U);

    const std::array<float, 4> values{1, infinity, 2, 3};
    viewer.show_points(nullptr, interleaved(places.data(), {4, 1, 1}, 2),
                       planar(values.data(), {4, 1, 1}, 1), {.point_size = 0.1F});
    EXPECT_GT(count_magenta(picture_of(viewer)), 100);

    viewer.show_points(nullptr, interleaved(places.data(), {0, 1, 1}, 3));
    EXPECT_EQ(viewer.statistics().frame, 3U);
}

TEST_F(ViewerArrays, NamesHavePanesOfTheirOwn) {
    Viewer wide{"panes", {404, windowless.height, WindowMode::none}};
    const std::array<std::uint8_t, 6> colors{250, 0, 0, 0, 0, 250};
    wide.show_image(nullptr, planar(colors.data(), {1, 1, 1}, 3), {.name = "red"});
    wide.show_image(nullptr, planar(colors.data() + 3, {1, 1, 1}, 3), {.name = "blue"});
    EXPECT_EQ(pixel_at(whole_png(wide), 100, 100).r, 250);
    EXPECT_EQ(pixel_at(whole_png(wide), 300, 100).b, 250);
    EXPECT_EQ(wide.status().renders, 2U) << "the second file repeats both pictures";
    wide.remove("red");
    EXPECT_EQ(pixel_at(whole_png(wide), 200, 100).b, 250);
}

TEST_F(ViewerArrays, PauseKeepsTheFrame) {
    const std::array values{1.0F, 2.0F};
    viewer.show_image(nullptr, planar(values.data(), {1, 1, 1}, 1));
    viewer.set_paused(true);
    viewer.show_image(nullptr, planar(values.data() + 1, {1, 1, 1}, 1));
    EXPECT_EQ(viewer.statistics().max, 1.0);
    viewer.set_paused(false);
    EXPECT_EQ(viewer.statistics().max, 2.0);
}

TEST(ViewerDemo, ReactionGrowsACoralWithoutADisplayOrAGpu) {
    const demo::test::ScratchFolder folder;
    const auto outcome = demo::test::run_in(folder, "CUDA_VISIBLE_DEVICES= glcu-reaction");
    ASSERT_EQ(outcome.exit_code, 0) << outcome.errors;
    EXPECT_NE(outcome.errors.find("DISPLAY is not set"), std::string::npos) << outcome.errors;
    EXPECT_GT(find_subject(demo::read_image(folder / "glcu-reaction.png")).share, 0.08);
}

}  // namespace
}  // namespace glcu::test
