#include "support/checks.hpp"
#include "unit/viewer/samples.hpp"

#include <array>
#include <string>

namespace glcu::test {
namespace {

class ViewerRefusals : public testing::Test {
protected:
    void SetUp() override { viewer.show_image(nullptr, shaped({2, 2, 1})); }
    void TearDown() override { EXPECT_EQ(viewer.statistics().frame, 1U) << "the pane has changed"; }

    [[nodiscard]] AnyPixels shaped(int3 extent, int channels = 1) const {
        return Pixels<const float>{values.data(), extent, channels, {}};
    }

    std::array<float, 4> values{};
    Viewer viewer{"refusals", windowless};
};

TEST_F(ViewerRefusals, NameTheSizeThatCannotBeShown) {
    const auto image = [&](const AnyPixels& pixels) {
        return [=, this] { viewer.show_image(nullptr, pixels); };
    };
    const auto volume = [&](const AnyPixels& pixels) {
        return [=, this] { viewer.show_volume(nullptr, pixels); };
    };
    EXPECT_TRUE(
        refuses(Reason::invalid_argument, {"4x4x0", "at least 1"}, image(shaped({4, 4, 0}))));
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"5 channels"}, image(shaped({4, 4, 1}, 5))));
    EXPECT_TRUE(refuses(Reason::out_of_capacity, {"65536x65536", "2^31"},
                        image(shaped({65536, 65536, 1}))));
    EXPECT_TRUE(
        refuses(Reason::out_of_capacity, {"20000x1x2", "16384"}, volume(shaped({20000, 1, 2}))));
    EXPECT_TRUE(
        refuses(Reason::invalid_argument, {"volume of 3 channels"}, volume(shaped({2, 2, 2}, 3))));

    AnyPixels moved = shaped({1, 1, 1});
    moved.data = static_cast<char*>(moved.data) + 1;
    EXPECT_TRUE(refuses(Reason::misaligned, {"4 bytes"}, image(moved)));
    moved.data = nullptr;
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"null"}, image(moved)));

    EXPECT_TRUE(refuses(Reason::invalid_argument, {"1 channel"},
                        [&] { viewer.show_points(nullptr, shaped({4, 1, 1})); }));
    EXPECT_TRUE(refuses(Reason::size_mismatch, {"4x1x1", "3x1x1"}, [&] {
        viewer.show_points(nullptr, shaped({4, 1, 1}, 3), shaped({3, 1, 1}));
    }));
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"9000x720", "8192"},
                        [] { const Viewer wide{"", {9000}}; }));
}

TEST_F(ViewerRefusals, NameTheOption) {
    const auto refused = [&](const char* name, const ShowOptions& options) {
        return refuses(Reason::invalid_argument, {name},
                       [&] { viewer.show_volume(nullptr, shaped({2, 2, 2}), options); });
    };
    EXPECT_TRUE(refused("range", {.range = ValueRange{1, 1}}));
    EXPECT_TRUE(refused("range", {.range = ValueRange{0, infinity}}));
    EXPECT_TRUE(refused("level", {.level = not_a_number}));
    EXPECT_TRUE(refused("spacing", {.spacing = {1, 0, 1}}));
    EXPECT_TRUE(refused("orientation", {.orientation = "RLS"}));
    EXPECT_TRUE(refused("point_size", {.point_size = 0.0F}));
    EXPECT_TRUE(refused("yaw", {.yaw = not_a_number}));
    EXPECT_TRUE(refused("zoom", {.zoom = -1.0F}));
}

TEST_F(ViewerRefusals, NameTheFileOrThePane) {
    EXPECT_TRUE(refuses(Reason::unwritable_file, {"nowhere/a.png", "No such file"},
                        [&] { viewer.save_png("nowhere/a.png"); }));
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"\"heat\""},
                        [&] { std::ignore = viewer.statistics("heat"); }));
    EXPECT_TRUE(refuses(Reason::out_of_capacity, {"\"35\"", "at most 36"}, [&] {
        for (int pane = 0; pane < 36; ++pane)
            viewer.show_image(nullptr, shaped({1, 1, 1}), {.name = std::to_string(pane)});
    }));
    EXPECT_EQ(whole_png(viewer).size.width, windowless.width);
}

}  // namespace
}  // namespace glcu::test
