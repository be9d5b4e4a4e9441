// Drives the viewer's window with xdotool, and reads the screen.

#include "support/checks.hpp"
#include "support/message_log.hpp"
#include "unit/viewer/gallery.hpp"
#include "unit/viewer/samples.hpp"
#include "unit/viewer/screen.hpp"
#include "viewer/session/exit_hook.hpp"

#include "common/egl_context.hpp"

#include <glad/gl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <numeric>
#include <thread>

namespace glcu::test {
namespace {

/// Moves the pointer to a place in the picture.
std::string point(int x, int y) {
    return "mousemove " + std::to_string(x) + " " + std::to_string(heading + y) + " ";
}

class ViewerWindow : public testing::Test {
protected:
    /// Shows 10x10 pixels, each of which holds its index.
    void show_numbers() {
        std::iota(numbers.begin(), numbers.end(), 0.0F);
        viewer.show_image(nullptr, planar(numbers.data(), {10, 10, 1}, 1).flipped());
        ASSERT_TRUE(eventually([&] { return screen.pixel(190, heading + 190).g == 255; }));
    }

    testing::AssertionResult reads(const std::string& actions, const std::string& start) const {
        xdotool(actions);
        if (eventually([&] { return viewer.status().readout.starts_with(start); }))
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << "it reads: " << viewer.status().readout;
    }

    void show_ball(VolumeView view) {
        const std::vector<float> values = soft_ball(16, {11, 8, 8}, 4);
        viewer.show_volume(nullptr, planar(values.data(), {16, 16, 16}, 1),
                           {.view = view, .yaw = 0.0F, .pitch = 0.0F});
        ASSERT_TRUE(eventually([&] { return viewer.status().renders > 0; }));
    }

    VirtualScreen screen;
    std::array<float, 100> numbers{};
    Viewer viewer{"driven", {windowless.width, windowless.height + 30, WindowMode::required}};
};

TEST_F(ViewerWindow, ReadsTheValueUnderThePointerAfterPanningAndZooming) {
    show_numbers();
    EXPECT_TRUE(reads(point(70, 110), "x 3  y 5  =  53"));
    EXPECT_TRUE(
        reads("mousedown 1 " + point(110, 110) + "mouseup 1 " + point(70, 110), "x 1  y 5  =  51"));
    EXPECT_TRUE(reads("key r", "x 3  y 5  =  53"));
    // Eight clicks make a pixel 119 wide, around the place under the pointer.
    EXPECT_TRUE(reads("click --repeat 8 --delay 1 4 " + point(170, 110), "x 4  y 5  =  54"));

    numbers[54] = 0.1F;
    numbers[53] = not_a_number;
    viewer.show_image(nullptr, planar(numbers.data(), {10, 10, 1}, 1).flipped());
    EXPECT_TRUE(reads(point(171, 110), "x 4  y 5  =  0.1"));
    EXPECT_TRUE(reads(point(70, 110), "x 3  y 5  =  NaN"));
    EXPECT_TRUE(eventually([&] { return screen.pixel(70, heading + 100) == magenta; }));
}

TEST_F(ViewerWindow, AnUnchangedPictureCostsNothing) {
    show_numbers();
    EXPECT_TRUE(reads(point(10, 10), "x 0  y 0"));
    EXPECT_TRUE(reads(point(30, 10), "x 1  y 0"));
    std::this_thread::sleep_for(std::chrono::milliseconds{300});
    const std::uint64_t updates = viewer.status().window_updates;
    const std::clock_t start = std::clock();
    std::this_thread::sleep_for(std::chrono::milliseconds{500});
    EXPECT_LT(std::clock() - start, CLOCKS_PER_SEC / 10) << "a thread spins";
    EXPECT_EQ(viewer.status().window_updates, updates);
    EXPECT_EQ(viewer.status().renders, 1U);
}

TEST_F(ViewerWindow, KeysAndButtonsPauseColourAndFixTheRange) {
    show_numbers();
    xdotool("mousemove 30 300 click 1");
    ASSERT_TRUE(eventually([&] { return viewer.status().paused; }));
    numbers[99] = 500.0F;
    viewer.show_image(nullptr, planar(numbers.data(), {10, 10, 1}, 1).flipped());
    EXPECT_TRUE(reads(point(190, 190), "x 9  y 9  =  99"));
    EXPECT_TRUE(reads("key a space", "x 9  y 9  =  500"));
    EXPECT_EQ(viewer.statistics().range.high, 99.0);
    xdotool("key a c");
    EXPECT_TRUE(eventually([&] {
        const demo::Rgba middle = screen.pixel(170, heading + 150);
        return middle.r != middle.b && viewer.statistics().range.high == 500.0;
    }));
}

TEST_F(ViewerWindow, SavesNumberedFilesAndFollowsItsSize) {
    const demo::test::ScratchFolder folder;
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder / "");
    folder.write("driven-1.png", "mine");
    show_numbers();
    xdotool("search --name driven windowsize --sync 300 330 " + point(9, 9) + "key --window 0 s");
    EXPECT_TRUE(
        eventually([&] { return folder.read("driven-2.png").find("IEND") != std::string::npos; }));
    std::filesystem::current_path(before);
    EXPECT_EQ(folder.read("driven-1.png"), "mine");
    EXPECT_EQ(demo::read_image(folder / "driven-2.png").size, (demo::Size{300, 300}));
}

TEST_F(ViewerWindow, OrbitsAVolume) {
    show_ball(VolumeView::maximum);
    EXPECT_TRUE(reads(point(126, 96), "x 11  y 8  z 8  =  1"));
    // This ray misses the ball, so the first of its equal voxels is the highest.
    EXPECT_TRUE(reads(point(74, 96), "x 5  y 8  z 15  =  0"));
    const std::string half_turn = point(0, 100) + "mousedown 1 " + point(200, 100) + "mouseup 1 ";
    EXPECT_TRUE(reads(half_turn + point(74, 96), "x 11  y 8  z 8  =  1"));
}

TEST_F(ViewerWindow, AClickMovesTheCrosshair) {
    show_ball(VolumeView::slices);
    EXPECT_TRUE(reads(point(148, 48), "x 8  y 8  z 8"));
    EXPECT_TRUE(reads(point(69, 48) + "click 1 " + point(148, 48), "x 11  y 8  z 8  =  1"));
    EXPECT_TRUE(reads("key Up", "x 12  y 8  z 8  =  0.75"));
}

TEST_F(ViewerWindow, NamesThePointUnderThePointer) {
    const std::array<float, 6> places{0, 0, 2, 2, 1, 1};
    viewer.show_points(nullptr, interleaved(places.data(), {3, 1, 1}, 2));
    // Points without values have no legend, so their picture is 262 high.
    EXPECT_TRUE(reads(point(100, 131), "point 2 at (1, 1)"));
}

TEST_F(ViewerWindow, ClosingItEndsNothingElse) {
    show_numbers();
    Viewer other{"other", {64, 64, WindowMode::required}};
    xdotool(point(150, 150) + "key Escape");
    ASSERT_TRUE(viewer.wait_for(20.0));
    EXPECT_TRUE(other.is_open());
    xdotool("search --name other windowclose");
    EXPECT_TRUE(other.wait_for(20.0));

    // Now no frame is skipped, since any may be the one that is saved.
    std::vector<float> large(600 * 600);
    for (int frame = 1; frame <= 9; ++frame) {
        large[0] = static_cast<float>(frame);
        viewer.show_image(nullptr, planar(large.data(), {600, 600, 1}, 1));
    }
    EXPECT_EQ(viewer.statistics().max, 9.0);
    EXPECT_EQ(whole_png(viewer).size.width, windowless.width);
}

TEST_F(ViewerWindow, LeavesTheCallersGlContextCurrent) {
    const demo::EglContext own{{}};
    glClearColor(0.25F, 0, 0, 0);
    show_numbers();
    Viewer second{"second", windowless};
    EXPECT_FALSE(second.png().empty());
    std::array<float, 4> color{};
    glGetFloatv(GL_COLOR_CLEAR_VALUE, color.data());
    EXPECT_EQ(color[0], 0.25F);
}

TEST(ViewerGallery, TheWindowShowsHostMemory) {
    const std::vector<float> values = gallery_values();
    expect_gallery_on_screen(nullptr, values.data(), "window-host");
}

TEST(ViewerExitHook, RunsAtExitButNotInAChildOfFork) {
    const auto program = [] {
        const viewer::ExitHook hook{[] { std::_Exit(7); }};
        if (fork() == 0) std::exit(0);
        int status = 0;
        wait(&status);
        if (WEXITSTATUS(status) == 7) std::_Exit(1);
        std::exit(2);
    };
    EXPECT_EXIT(program(), testing::ExitedWithCode(7), "");
}

TEST(ViewerWithoutDisplay, SaysWhyOrThrows) {
    unsetenv("DISPLAY");
    MessageLog log;
    EXPECT_FALSE(Viewer{}.is_open());
    EXPECT_TRUE(mentions(log.take().at(0), {"cannot open a window", "DISPLAY"}));
    EXPECT_TRUE(refuses(Reason::no_display, {"DISPLAY"},
                        [] { const Viewer viewer{"", {.window = WindowMode::required}}; }));
}

}  // namespace
}  // namespace glcu::test
