// Runs glcu-volume as a user would, with the host reference.

#include "unit/common/process.hpp"
#include "unit/files/nifti_file.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>

namespace demo::test {
namespace {

class VolumeProgram : public testing::Test {
protected:
    /// Hides any GPU from CUDA, so that the result is the same on every machine.
    Outcome run(const std::string& arguments, const std::string& prefix = "") const {
        return run_in(folder, "CUDA_VISIBLE_DEVICES= " + prefix + " glcu-volume " + arguments);
    }

    Image picture(const std::string& arguments, const std::string& prefix = "") const {
        const Outcome outcome = run(arguments + " --output out.png", prefix);
        EXPECT_EQ(outcome.exit_code, 0) << outcome.output << outcome.errors;
        return read_image(folder / "out.png");
    }

    Subject subject_of(const NiftiFile& file) const {
        folder.write("scan.nii", file.bytes());
        return find_subject(picture("scan.nii --headless --size 96x64"));
    }

    /// Returns the picture of a ball after xdotool has performed `actions` on the window.
    Image picture_after(const std::string& actions,
                        const std::string& options = "--size 96x64 --no-panel") const {
        folder.write("scan.nii", ball({-7, 0, 0}, 6).bytes());
        return picture("scan.nii " + options, with_window_actions(actions));
    }

    ScratchFolder folder;
};

TEST_F(VolumeProgram, WithNoDisplayAndNoGpuItSaysSoAndWritesAPicture) {
    const Outcome outcome = run("--size 97x61 --resolution 32");
    ASSERT_EQ(outcome.exit_code, 0) << outcome.errors;
    for (const char* words : {"host reference", "headless", "/glcu-volume.png"}) {
        EXPECT_NE(outcome.output.find(words), std::string::npos) << outcome.output;
    }
    const Image image = read_image(folder / "glcu-volume.png");
    EXPECT_EQ(image.size, (Size{97, 61}));
    EXPECT_GT(find_subject(image).share, 0.15);
}

TEST_F(VolumeProgram, NebulaMovesFromFrameToFrame) {
    const std::string small = "--headless --device cpu --size 32x32 --resolution 24 ";
    const Image later = picture(small + "--frames 61");
    EXPECT_GT(difference(later, picture(small)), 0.5);
    EXPECT_LT(difference(later, picture(small + "--time 1")), 0.05);
}

TEST_F(VolumeProgram, ShowsTheSubjectsRightOnTheLeftAndItsTopAbove) {
    NiftiFile file = ball({8, 0, 8}, 6);
    const Subject right = subject_of(file);
    EXPECT_GT(right.share, 0.02);
    EXPECT_LT(right.x, 0.45);
    EXPECT_GT(right.y, 0.6);

    file.header.sform_code = NIFTI_XFORM_SCANNER_ANAT;
    file.header.srow_x[0] = -1.0F;
    file.header.srow_y[1] = file.header.srow_z[2] = 1.0F;
    EXPECT_GT(subject_of(file).x, 0.55);
}

TEST_F(VolumeProgram, ThickSlicesDoNotSquashABall) {
    const Size size = subject_of(ball({}, 12, 2)).size;
    EXPECT_GT(size.width, 35);
    EXPECT_NEAR(size.height, size.width, 3);
}

TEST_F(VolumeProgram, WindowOrbitsZoomsAndResizes) {
    const Subject untouched = find_subject(picture_after("mousemove_relative 5 5"));
    EXPECT_GT(untouched.x, 0.55);

    const Image image = picture_after(
        "mousedown 1 mousemove_relative 64 0 mouseup 1 mousemove --window %1 9 9 "
        "click --repeat 4 --delay 1 4 windowsize --sync %1 128 64");
    EXPECT_EQ(image.size, (Size{128, 64}));
    const Subject handled = find_subject(image);
    EXPECT_LT(handled.x, 0.45) << "half a turn puts the ball on the other side";
    EXPECT_GT(handled.size.height, untouched.size.height * 5 / 4);
}

TEST_F(VolumeProgram, PanelSwitchesTheViewAndEditsTheCurve) {
    // No click is lost at low frame rates, because the panel queues them and the window stays open
    // until they are handled.
    const auto beside_panel = [&](const std::string& actions) {
        Image image = picture_after(actions, "--size 620x240");
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            if (i % 620 < 310) image.pixels[i] = {};
        }
        return image;
    };
    const std::string point = "mousemove --window %1 ";
    const Image untouched = beside_panel(point + "5 5");
    EXPECT_GT(find_subject(untouched).share, 0.005);
    EXPECT_GT(difference(beside_panel(point + "260 67 click 1"), untouched), 1.0) << "slices";
    const Image hazy =
        beside_panel(point + "24 188 mousedown 1 mousemove_relative -- 0 -40 mouseup 1");
    EXPECT_GT(find_subject(hazy).share, 3 * find_subject(untouched).share);
}

TEST_F(VolumeProgram, CtrlClickTypesAValueIntoASlider) {
    const auto beside_panel = [&](const std::string& actions, const std::string& options) {
        Image image =
            picture_after(actions, "--size 620x420 --sampling 0.25 --clip coronal " + options);
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            if (i % 620 < 320) image.pixels[i] = {};
        }
        return image;
    };
    const std::string depth = "mousemove --window %1 30 403 keydown ctrl click 1 keyup ctrl key ";
    const Image cut = beside_panel("", "--unlit --clip-depth 0.57");
    const Image whole = beside_panel("", "--unlit --clip-depth 0");
    EXPECT_GT(difference(cut, whole), 0.05);
    EXPECT_EQ(
        difference(beside_panel(depth + "0 period 5 7 Return", "--unlit --clip-depth 0"), cut),
        0.0);

    // Escape cancels the typing without closing the window, and -5 is clamped to 0.
    const std::string twice = depth + "9 Escape " + depth + "minus 5 Return";
    EXPECT_EQ(difference(beside_panel(twice, "--unlit --clip-depth 0.57"), whole), 0.0);

    // The level is typed in the file's units.
    const std::string level = "mousemove --window %1 30 307 keydown ctrl click 1 keyup ctrl key ";
    const Image high = beside_panel("", "--level 700");
    EXPECT_GT(difference(high, beside_panel("", "--level 100")), 0.05);
    EXPECT_LT(difference(beside_panel(level + "7 0 0 Return", "--level 100"), high), 0.01);
}

TEST_F(VolumeProgram, AClickMovesTheCrosshairInsteadOfTheCamera) {
    const std::string options = "--size 128x128 --no-panel --view slices";
    const auto quarter = [&](const std::string& actions, std::size_t column, std::size_t row) {
        const Image whole = picture_after(actions, options);
        Image part = Image::blank({64, 64});
        for (std::size_t i = 0; i < part.pixels.size(); ++i) {
            part.pixels[i] =
                whole.pixels.at((((64 * row) + (i / 64)) * 128) + (64 * column) + (i % 64));
        }
        return part;
    };
    // The ball lies to the right of the middle in the coronal plane, so the sagittal one misses it.
    const std::string drag =
        "mousemove --window %1 32 32 mousedown 1 mousemove_relative 18 0 mouseup 1";
    const double before = find_subject(quarter("", 1, 1)).share;
    EXPECT_GT(find_subject(quarter(drag, 1, 1)).share, before + 0.05);
    EXPECT_EQ(difference(quarter(drag, 1, 0), quarter("", 1, 0)), 0.0) << "the maximum view";
}

TEST_F(VolumeProgram, SlicesHaveLabelsBesideThePanel) {
    const auto labelled = [&](const std::string& options) {
        return std::ranges::count_if(
            picture_after("", "--size 700x300 --view slices " + options).pixels,
            [](Rgba pixel) { return pixel == Rgba{110, 205, 255, 255}; });
    };
    EXPECT_GT(labelled(""), 100);
    EXPECT_EQ(labelled("--no-panel"), 0);
}

TEST_F(VolumeProgram, AStillPictureIsNotDrawnAgain) {
    folder.write("scan.nii", ball({}, 6).bytes());
    const std::string window = with_window_actions("sleep 2");
    const std::string output = run("scan.nii --size 64x64", window).output;
    const std::size_t end = output.find(" frames");
    ASSERT_NE(end, std::string::npos) << output;
    EXPECT_LT(std::stoi(output.substr(output.rfind('\n', end))), 40) << output;

    const Outcome counted = run("scan.nii --size 64x64 --frames 50", with_display() + "timeout 60");
    EXPECT_NE(counted.output.find("50 frames"), std::string::npos) << counted.output;
}

TEST_F(VolumeProgram, EveryRendererDrawsTheSameNebula) {
    const std::string small = "--headless --size 64x48 --resolution 24 --renderer ";
    const Image computed = picture(small + "compute");
    EXPECT_LT(difference(picture(small + "fragment"), computed), 0.5);
    EXPECT_LT(difference(picture(small + "cuda"), computed), 0.5);
}

TEST_F(VolumeProgram, BadInputGetsOneLineAndExitCodeTwo) {
    folder.write("short.nii", ball({}, 9).bytes().substr(0, 5000));
    folder.write("text.nii", std::string(600, 'x'));
    folder.write("ball.nii", ball({}, 9).bytes());
    folder.write("nan_1x1x1_float32.raw", std::string(4, '\xff'));
    std::vector<short> row(20000);
    row[0] = 1;
    folder.write("long.nii", NiftiFile{{20000, 1, 1}, DT_INT16, row}.bytes());

    for (const auto& [arguments, cause] :
         std::initializer_list<std::pair<const char*, const char*>>{
             {"missing.nii", "missing.nii: No such file"},
             {".", "folder"},
             {"short.nii", "short.nii: truncated"},
             {"text.nii", "not a NIfTI file"},
             {"nan_1x1x1_float32.raw", "nothing to show"},
             {"ball.nii --filter sharpen", "'sharpen' is not"},
             {"ball.nii --filter median,", "'' is not"},
             {"ball.nii --filter blur:nan", "'blur:nan' is not"},
             {"ball.nii --filter blur:9", "up to 4"},
             {"ball.nii --filter window:5:0", "width above 0"},
             {"ball.nii --filter window:1e6:10", "holds none of the volume's values"},
             {"ball.nii --level 1e9", "not within the volume's values"},
             {"ball.nii --view xray", "emission|mip|isosurface|slices"},
             {"--view mip", "need a file"},
             {"--renderer vulkan", "fragment|compute|cuda"},
             {"long.nii", "20000x1x1 voxels is beyond"},
             {"long.nii --time 1", "cannot go with a file"},
             {"--resolution 60000", "beyond"},
             {"--size 640", "WIDTHxHEIGHT"},
             {"--size 0x5", "'0x5'"},
             {"--size 5x5x5", "'5x5x5'"},
             {"--frames 0", "--frames"},
             {"--frames", "--frames"},
             {"--time nan", "--time"},
             {"--device gpu", "auto|cuda|cpu"},
             {"--route fast", "automatic|direct|copy"},
             {"--colour", "--colour"},
             {"--output nowhere/a.png", "no folder nowhere"}}) {
        EXPECT_TRUE(failed_with(run(arguments), 2, cause)) << arguments;
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "glcu-volume.png"));
}

TEST_F(VolumeProgram, MissingCudaOrOpenGlGetsExitCodeThree) {
    EXPECT_TRUE(failed_with(run("--device cuda"), 3, "no CUDA device"));
    EXPECT_TRUE(failed_with(run("", "__EGL_VENDOR_LIBRARY_FILENAMES=none.json"), 3, "OpenGL 4.5"));
}

TEST_F(VolumeProgram, HelpListsTheOptions) {
    const Outcome outcome = run("--help");
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_NE(outcome.output.find("--size WxH"), std::string::npos) << outcome.output;
}

}  // namespace
}  // namespace demo::test
