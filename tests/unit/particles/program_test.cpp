// Runs glcu-particles as a user would, with the host reference.

#include "unit/particles/particles_program.hpp"

#include <initializer_list>

namespace demo::test {
namespace {

/// Hides any GPU from CUDA, so that the results are the same on every machine.
const std::string no_gpu = "CUDA_VISIBLE_DEVICES=";
const std::string small = "--headless --size 96x64 --count 1500 ";

TEST(ParticlesProgram, WithNoDisplayAndNoGpuItSaysSoAndWritesAPicture) {
    ParticlesProgram program{no_gpu};
    const Outcome outcome = program.run("--size 49x33 --count 500 --mode threaded");
    ASSERT_EQ(outcome.exit_code, 0) << outcome.errors;
    for (const char* words : {"host reference", "runs inline", "headless", "/glcu-particles.png",
                              "Draw: median", "99th percentile", "a second"}) {
        EXPECT_NE(outcome.output.find(words), std::string::npos) << outcome.output;
    }
    const Image image = read_image(program.folder / "glcu-particles.png");
    EXPECT_EQ(image.size, (Size{49, 33}));
    EXPECT_GT(find_particles(image).share, 0.02);
}

TEST(ParticlesProgram, BlockCollapsesAndLosesNoParticle) {
    ParticlesProgram program{no_gpu};
    const Subject standing = find_particles(program.picture(small + "--scene block --frames 1"));
    const Subject fallen =
        find_particles(program.picture(small + "--scene block --frames 20 --steps 20"));
    EXPECT_LT(fallen.y, standing.y - 0.1);
    EXPECT_GT(fallen.size.width, standing.size.width * 5 / 4);
    EXPECT_EQ(program.figure("Alive:"), 1500);
    EXPECT_EQ(program.figure("Steps:"), 400);
}

TEST(ParticlesProgram, SeedDecidesThePicture) {
    ParticlesProgram program{no_gpu};
    const std::string pour = small + "--scene pour --frames 10 --steps 10 --seed ";
    const Image first = program.picture(pour + "5");
    EXPECT_EQ(difference(first, program.picture(pour + "5")), 0.0);
    EXPECT_GT(difference(first, program.picture(pour + "6")), 0.02);
}

TEST(ParticlesProgram, BothRenderersShowTheSameSpheres) {
    ParticlesProgram program{no_gpu};
    const std::string block = "--headless --size 200x150 --count 1500 --scene block --frames 2 ";
    const Image sprites = program.picture(block + "--renderer sprites");
    EXPECT_GT(find_particles(sprites).share, 0.04);
    EXPECT_LT(difference(sprites, program.picture(block + "--renderer splat")), 0.1);
}

/// A run in a window, where xdotool does `actions`.
struct Session {
    explicit Session(const std::string& actions)
        : program{no_gpu + " " + with_window_actions(actions + " sleep 1")},
          image{program.picture("--size 480x200 --count 300 --scene block")} {}

    ParticlesProgram program;
    Image image;
};

/// Finds the ball, which is the only bright grey area to the right of the panel.
Subject find_ball(Image image) {
    for (int index = 0; Rgba& pixel : image.pixels) {
        const auto [least, most] = std::minmax({pixel.r, pixel.g, pixel.b});
        if (index++ % image.size.width < 270 || least < 150 || most - least > 12) pixel = {};
    }
    return find_subject(image);
}

TEST(ParticlesWindow, RightDragMovesTheBall) {
    const Session session{"mousemove --window %1 300 5 mousedown 3 sleep 1 mouseup 3"};
    EXPECT_GT(find_ball(session.image).y, 0.6);
}

TEST(ParticlesWindow, PanelPausesAndKeepsItsInputFromTheCamera) {
    // Ticks "pause" and presses "reset", which leaves the same picture every time.
    const std::string freeze =
        "sleep 1 mousemove --window %1 30 96 click 1 sleep 0.3 mousemove --window %1 110 96 click "
        "1 ";
    const std::string drag = " mousedown 1 mousemove_relative 0 20 mouseup 1 click 4";
    const auto scene_after = [&](const std::string& actions) {
        Image image = Session{freeze + actions}.image;
        for (int index = 0; Rgba& pixel : image.pixels) {
            if (index++ % image.size.width < 300) pixel = {};
        }
        return image;
    };
    const Image untouched = scene_after("");
    EXPECT_EQ(difference(untouched, scene_after("mousemove --window %1 230 96" + drag)), 0.0);
    EXPECT_GT(difference(untouched, scene_after("mousemove --window %1 400 96" + drag)), 0.3);
}

TEST(ParticlesProgram, BadInputGetsOneLineAndExitCodeTwo) {
    const ParticlesProgram program{no_gpu};
    for (const auto& [arguments, cause] :
         std::initializer_list<std::pair<const char*, const char*>>{
             {"--count 0", "--count takes a whole number from 1"},
             {"--count=-5", "'-5'"},
             {"--count 99999999999", "'99999999999'"},
             {"--count 1000000000", "beyond the host reference"},
             {"--compute-device 7", "--compute-device 7 does not exist"},
             {"--compute-device=-1", "'-1'"},
             {"--compute-device 0 --device cpu", "cannot go with"},
             {"--batches 0", "--batches"},
             {"--steps 0", "--steps"},
             {"--seed x", "--seed"},
             {"--scene rain", "fountain|block|pour"},
             {"--mode fast", "inline|threaded"},
             {"--renderer rays", "sprites|splat"}}) {
        EXPECT_TRUE(failed_with(program.run(arguments), 2, cause)) << arguments;
    }
    EXPECT_TRUE(failed_with(program.run("--device cuda"), 3, "no CUDA device"));
    EXPECT_FALSE(std::filesystem::exists(program.folder / "glcu-particles.png"));
}

}  // namespace
}  // namespace demo::test
