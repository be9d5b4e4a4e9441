#pragma once

// Every kind of array in one window, checked on the screen of an Xvfb server.

#include "unit/common/process.hpp"
#include "unit/viewer/samples.hpp"
#include "unit/viewer/screen.hpp"

#include <filesystem>

namespace glcu::test {

inline constexpr int gallery_side = 32;

/// A rippled ball, with one NaN in its middle slice.
inline std::vector<float> gallery_values() {
    std::vector<float> values = soft_ball(gallery_side, {16, 16, 16}, 16);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] *= 1.5F + std::sin(0.8F * static_cast<float>(i % gallery_side));
    }
    values[(((16 * gallery_side) + 3) * gallery_side) + 3] = not_a_number;
    return values;
}

/// Shows `gallery_values` in four panes, and expects the screen to match the viewer's PNG. If
/// GLCU_TEST_PICTURES names a folder, a screenshot is saved there as `name`.png.
inline void expect_gallery_on_screen(cudaStream_t stream, const float* values,
                                     const std::string& name) {
    constexpr int n = gallery_side;
    const VirtualScreen screen;
    Viewer viewer{name, {640, 480, WindowMode::required}};
    viewer.show_volume(stream, planar(values, {n, n, n}, 1), {.name = "volume"});
    viewer.show_volume(stream, planar(values, {n, n, n}, 1),
                       {.name = "slices", .view = VolumeView::slices, .orientation = "RAS"});
    viewer.show_image(stream, planar(values, {n, n, n}, 1), {.name = "batch"});
    viewer.show_points(stream, Pixels<const float>{values, {n * n * 20, 1, 1}, 3, {1, 0, 0, 5003}},
                       planar(values, {n * n * 20, 1, 1}, 1), {.name = "points"});
    const demo::Image saved = whole_png(viewer);
    EXPECT_GT(demo::test::find_subject(saved).share, 0.1);

    // Only the window marks the active pane's name, and has a readout for the pointer.
    EXPECT_TRUE(eventually(
        [&] { return demo::test::difference(screen.screenshot(saved.size), saved) < 0.5; }));
    EXPECT_TRUE(viewer.is_open());
    if (const char* folder = std::getenv("GLCU_TEST_PICTURES")) {
        demo::write_image(std::filesystem::path{folder} / (name + ".png"),
                          screen.screenshot({640, 480}));
    }
}

}  // namespace glcu::test
