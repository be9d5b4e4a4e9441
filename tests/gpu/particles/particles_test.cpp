// The splatter against its host reference, and glcu-particles in every mode, renderer and route.

#include "common/camera.hpp"
#include "particles/splat.hpp"
#include "particles/splat_writer.hpp"
#include "support/gl_objects.hpp"
#include "support/interop_test.hpp"
#include "unit/particles/cloud.hpp"
#include "unit/particles/particles_program.hpp"

#include <iostream>

namespace demo::particles {
namespace {

using glcu::test::GlBuffer;
using test::difference;

using ParticlesOnGpu = glcu::test::InteropTest;

const std::string on_gpu = "--headless --device cuda --size 320x180 ";

TEST_F(ParticlesOnGpu, SplatsMatchTheHostThroughResizes) {
    const Cloud cloud{100'003};
    const GlBuffer positions{std::as_bytes(std::span{cloud.positions})};
    const GlBuffer colors{std::as_bytes(std::span{cloud.colors})};
    struct Case {
        Size size;
        float radius;
        std::size_t count;
    };
    for (const glcu::Route route : {glcu::Route::automatic, glcu::Route::copy}) {
        const auto writer = make_cuda_splat_writer(cloud.positions.size(), route);
        std::uint64_t serial = 0;
        for (const auto [size, radius, count] :
             {Case{{161, 97}, 0.3F, 50}, Case{{333, 211}, 0.02F, 20'000},
              Case{{128, 200}, 1e-4F, 100'003}}) {
            const View view = make_view({.yaw = 0.4F, .distance = 3.0F}, size, radius);
            const GLuint texture =
                writer->write(view, {positions.name(), colors.name(), count, ++serial});
            EXPECT_GT(
                agreement(
                    glcu::test::from_bytes<SplatTexel>(glcu::test::read_image({texture})),
                    splat_on_host(view, std::span{cloud.positions}.first(count), cloud.colors)),
                0.995)
                << "radius " << radius << ", route " << static_cast<int>(route);
        }
    }
}

TEST_F(ParticlesOnGpu, ProgramDrawsTheHostsPictureInlineOnEveryRendererAndRoute) {
    test::ParticlesProgram program;
    const std::string scene = "--scene block --count 5000 --frames 10 --steps 2 ";
    const Image expected = program.picture("--headless --device cpu --size 320x180 " + scene);
    EXPECT_GT(test::find_particles(expected).share, 0.03);
    for (const char* choice : {"--batches 3 --compute-device 0", "--route copy", "--renderer splat",
                               "--renderer splat --route copy"}) {
        EXPECT_LT(difference(expected, program.picture(on_gpu + scene + choice)), 0.5) << choice;
        EXPECT_EQ(program.figure("Alive:"), 5000) << choice << '\n' << program.output;
    }
}

TEST_F(ParticlesOnGpu, ProgramRunsThreadedOnEveryRendererAndRoute) {
    test::ParticlesProgram program;
    const std::string scene = on_gpu + "--mode threaded --count 20000 --frames 45 --steps 8 ";
    for (const char* choice : {"--batches 3 --compute-device 0", "--route copy", "--renderer splat",
                               "--renderer splat --route copy"}) {
        const test::Subject fountain = test::find_particles(program.picture(scene + choice));
        EXPECT_GT(fountain.share, 0.01) << choice << '\n' << program.output;
        EXPECT_GT(program.figure("Steps:"), 80) << choice << '\n' << program.output;
    }
}

// Short, since rounding differs with the order in which a particle meets its neighbours, and grows.
TEST_F(ParticlesOnGpu, InlineRunsRepeat) {
    test::ParticlesProgram program;
    const std::string scene = on_gpu + "--count 30000 --frames 15";
    const Image first = program.picture(scene);
    const double alive = program.figure("Alive:");
    EXPECT_LT(difference(first, program.picture(scene)), 0.01);
    EXPECT_EQ(program.figure("Alive:"), alive);
}

TEST_F(ParticlesOnGpu, HugeStepsDoNotHoldUpThreadedDraws) {
    test::ParticlesProgram program;
    const std::string scene =
        on_gpu + "--scene block --count 262144 --steps 400 --frames 40 --mode ";
    std::vector<double> medians;
    for (const char* mode : {"inline", "threaded"}) {
        program.picture(scene + mode);
        std::cout << mode << ":\n" << program.output;
        medians.push_back(program.figure("Draw: median"));
    }
    EXPECT_LT(medians[1], medians[0] / 2);
}

TEST_F(ParticlesOnGpu, ProgramRefusesAMissingDeviceAndAHugeCount) {
    const test::ParticlesProgram program;
    EXPECT_TRUE(failed_with(program.run(on_gpu + "--compute-device 99"), 2, "does not exist"));
    EXPECT_TRUE(
        failed_with(program.run(on_gpu + "--count 1073741824 --mode threaded --renderer splat"), 2,
                    "MiB of GPU memory"));
}

}  // namespace
}  // namespace demo::particles
