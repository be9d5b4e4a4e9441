// Checks the splatter against its host reference, and runs glcu-particles in every mode, renderer
// and route.

#include "common/display/camera.hpp"
#include "particles/engines/timing.hpp"
#include "particles/render/splat_writer.hpp"
#include "particles/render/splatter.hpp"
#include "support/gl_objects.hpp"
#include "support/interop_test.hpp"
#include "unit/particles/cloud.hpp"
#include "unit/particles/particles_program.hpp"

#include <algorithm>
#include <iostream>

namespace demo::particles {
namespace {

using glcu::test::GlBuffer;
using test::difference;

using ParticlesOnGpu = glcu::test::InteropTest;

const std::string on_gpu = "--headless --device cuda --size 320x180 ";

/// Returns the colours in the GL buffer. They are sorted, because each step reorders the particles.
std::vector<std::uint32_t> sorted_colors(const Vertices& vertices) {
    auto colors = glcu::test::from_bytes<std::uint32_t>(glcu::test::read_buffer(vertices.colors));
    colors.resize(vertices.count);
    std::ranges::sort(colors);
    return colors;
}

/// Checks enough new frames to cycle through every slot of a swap chain.
testing::AssertionResult keeps_colors(Engine& engine, const FrameRequest& request,
                                      const std::vector<std::uint32_t>& expected) {
    const Stopwatch watch;
    std::uint64_t serial = 0;
    for (unsigned seen = 0; seen < 3 * swap_chain_frames;) {
        if (watch.seconds() > 30) return testing::AssertionFailure() << seen << " frames came";
        const Vertices vertices = engine.advance(request).vertices;
        if (std::exchange(serial, vertices.serial) == vertices.serial) continue;
        ++seen;
        if (const auto colors = sorted_colors(vertices); colors != expected) {
            return testing::AssertionFailure()
                   << "frame " << serial << " has wrong colours in buffer " << vertices.colors
                   << ": " << colors.size() << ", of which " << std::ranges::count(colors, 0U)
                   << " are zero";
        }
    }
    return testing::AssertionSuccess();
}

// The driver's placement of buffers depends on their size, and a saved picture would show only one
// slot of the swap chain.
TEST_F(ParticlesOnGpu, EveryThreadedFrameHasTheEmittedColours) {
    for (const std::size_t count : {5'000U, 20'000U, 262'144U}) {
        const particles::Setup setup{count, 1};
        FrameRequest request{.scene = Scene::block, .parameters = setup.parameters()};
        const auto expected = sorted_colors(make_host_engine(setup)->advance(request).vertices);
        ASSERT_EQ(expected.size(), count);
        ASSERT_GT(expected.front(), 0U);
        request.steps = 1;
        for (const glcu::Route route : {glcu::Route::automatic, glcu::Route::copy}) {
            const auto engine = make_threaded_engine({.setup = setup, .route = route});
            EXPECT_TRUE(keeps_colors(*engine, request, expected))
                << count << " particles, route " << static_cast<int>(route);
        }
    }
}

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
            const View view = make_splat_view({.yaw = 0.4F, .distance = 3.0F}, size, radius);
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

// The run is short, because rounding depends on the order of a particle's contacts and the
// differences grow.
TEST_F(ParticlesOnGpu, InlineRunsRepeat) {
    test::ParticlesProgram program;
    const std::string scene = on_gpu + "--count 30000 --frames 15";
    const Image first = program.picture(scene);
    const double alive = program.figure("Alive:");
    EXPECT_LT(difference(first, program.picture(scene)), 0.01);
    EXPECT_EQ(program.figure("Alive:"), alive);
}

// If drawing waited for the worker, the worker would finish a whole request in every frame.
TEST_F(ParticlesOnGpu, ThreadedDrawsRunConcurrentlyWithLongSteps) {
    test::ParticlesProgram program;
    const auto steps_made = [&](const std::string& mode) {
        const Image picture = program.picture(
            on_gpu + "--scene block --count 1048576 --steps 1000 --frames 40 --mode " + mode);
        EXPECT_GT(test::find_particles(picture).share, 0.02) << mode;
        std::cout << mode << ":\n" << program.output;
        return program.figure("Steps:");
    };
    constexpr int every_frames_steps = 40 * 1000;
    EXPECT_EQ(steps_made("inline"), every_frames_steps);
    EXPECT_LT(steps_made("threaded"), every_frames_steps / 2);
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
