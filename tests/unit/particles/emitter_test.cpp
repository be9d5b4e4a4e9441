#include "particles/scene/scene_driver.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace demo::particles {
namespace {

using Particles = std::vector<Particle>;

Particles emitted(const Setup& setup, Scene scene, int steps) {
    Particles all;
    Emitter emitter{setup, scene};
    for (int step = 0; step < steps; ++step) {
        emitter.emit(setup.parameters().time_step, [&](std::span<const Particle> batch) {
            EXPECT_LE(batch.size(), Emitter::batch_size);
            all.insert(all.end(), batch.begin(), batch.end());
        });
    }
    return all;
}

float distance(float3 a, float3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

TEST(Emitter, BlockHasTheCountAndFitsTheBox) {
    for (const std::size_t count : {1U, 7U, 1500U, 12'000U, 200'001U}) {
        const particles::Setup setup{count};
        const Particles block = emitted(setup, Scene::block, 3);
        EXPECT_EQ(block.size(), count);
        const float room = 1.0001F - setup.parameters().radius;
        EXPECT_TRUE(std::ranges::all_of(block, [room](const Particle& particle) {
            const auto [x, y, z] = particle.position;
            return std::max({std::abs(x), std::abs(y), std::abs(z)}) <= room;
        })) << count;
    }
}

TEST(Emitter, NewParticlesDoNotOverlap) {
    for (const Scene scene : {Scene::fountain, Scene::block, Scene::pour}) {
        const particles::Setup setup{scene == Scene::block ? 1000U : 100'000U};
        const Particles all = emitted(setup, scene, 1);
        ASSERT_GT(all.size(), 20U);
        float closest = 2.0F;
        for (std::size_t a = 0; a < all.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                closest = std::min(closest, distance(all[a].position, all[b].position));
            }
        }
        EXPECT_GT(closest, 1.95F * setup.parameters().radius);
    }
}

TEST(Emitter, PourStopsAtTheCount) { EXPECT_EQ(emitted({500}, Scene::pour, 2000).size(), 500U); }

TEST(Emitter, FountainKeepsAboutTheCountAlive) {
    const particles::Setup setup{20'000};
    constexpr int steps = 1000;
    double lifetimes = 0.0;
    for (const Particle& one : emitted(setup, Scene::fountain, steps)) lifetimes += one.lifetime;
    EXPECT_NEAR(lifetimes / (steps * setup.parameters().time_step), 19'400, 400);
}

TEST(SceneDriver, RestartsOnlyWhenTheRestartCountChanges) {
    SceneDriver driver{{100}};
    EXPECT_TRUE(driver.restart_if_requested({}));
    EXPECT_FALSE(driver.restart_if_requested({}));
    EXPECT_TRUE(driver.restart_if_requested({.restart_count = 1}));
}

TEST(SceneDriver, BallGlidesToItsTargetAndStaysInTheBox) {
    const particles::Setup setup{1000};
    FrameRequest request{
        .parameters = setup.parameters(), .steps = 2, .ball_target = float3{0, 9, 0}};
    request.parameters.sphere.radius = 0.25F;
    SceneDriver driver{setup};
    ASSERT_TRUE(driver.restart_if_requested(request));
    const auto advance = [&] { return driver.advance(request, [](auto) {}).sphere; };

    const Sphere first = advance();
    const Sphere second = advance();
    EXPECT_NEAR(distance(first.centre, second.centre), 2 * request.parameters.radius, 1e-5);
    EXPECT_NEAR(second.velocity.y * 2 * request.parameters.time_step,
                second.centre.y - first.centre.y, 1e-5);
    for (int frame = 0; frame < 50; ++frame) advance();
    EXPECT_LT(distance(advance().centre, {0, 0.75F, 0}), 1e-5);
}

}  // namespace
}  // namespace demo::particles
