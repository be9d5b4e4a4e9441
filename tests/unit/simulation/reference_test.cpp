// Checks the host reference against physics, and against a brute-force search of all pairs.

#include "particles/simulation/reference.hpp"

#include "common/errors.hpp"
#include "particles/simulation/physics.hpp"
#include "particles/simulation/simulation.hpp"
#include "unit/simulation/specimens.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <string>

namespace demo::particles::test {
namespace {

// NOLINTBEGIN(misc-unused-using-decls): the check does not see the uses of operators.
using physics::operator+;
using physics::operator-;
// NOLINTEND(misc-unused-using-decls)

constexpr float radius = Parameters{}.radius;

Particles after(int steps, const Particles& start, const Parameters& parameters = {}) {
    Reference reference{start.size(), parameters};
    reference.append(start);
    for (int i = 0; i < steps; ++i) reference.step();
    return {reference.particles().begin(), reference.particles().end()};
}

void expect_near(float3 actual, float3 expected, float tolerance) {
    EXPECT_NEAR(actual.x, expected.x, tolerance);
    EXPECT_NEAR(actual.y, expected.y, tolerance);
    EXPECT_NEAR(actual.z, expected.z, tolerance);
}

std::string refusal_of(const std::function<void()>& call) {
    try {
        call();
    } catch (const BadInput& error) {
        return error.what();
    }
    return "no refusal";
}

TEST(Reference, FallsFreely) {
    constexpr float time = 50;
    constexpr Parameters rules;
    const Particle end = after(100, {{.position = {0, 0.5F, 0}, .velocity = {0.002F, 0, 0}}})[0];
    // Velocity changes before position does, which adds half a step to the fall.
    const float drop = rules.gravity * time * (time + rules.time_step) / 2;
    expect_near(end.position, {0.002F * time, 0.5F - drop, 0}, 1e-5F);
    expect_near(end.velocity, {0.002F, -rules.gravity * time, 0}, 1e-7F);
}

TEST(Reference, ContactAddsSpringDampingAndShear) {
    const Particles pair{{}, {.position = {1.5F * radius, 0, 0}, .velocity = {-0.01F, 0.02F, 0}}};
    expect_near(after(1, pair, {.gravity = 0})[0].velocity,
                {-0.5F * 0.5F * radius - 0.02F * 0.01F, (0.02F + 0.1F) * 0.02F, 0}, 1e-8F);
}

TEST(Reference, CollisionConservesMomentumAndLosesEnergy) {
    const Particles start{{.position = {-0.05F, 0.004F, 0}, .velocity = {0.004F, 0, 0.0002F}},
                          {.position = {0.05F, -0.004F, 0}, .velocity = {-0.002F, 0.0001F, 0}}};
    const Particles end = after(80, start, {.gravity = 0});
    const auto energy = [](const Particles& pair) {
        return physics::dot(pair[0].velocity, pair[0].velocity) +
               physics::dot(pair[1].velocity, pair[1].velocity);
    };
    EXPECT_LT(end[0].velocity.x, end[1].velocity.x) << "they did not rebound";
    expect_near(end[0].velocity + end[1].velocity, start[0].velocity + start[1].velocity, 1e-8F);
    EXPECT_LT(energy(end), energy(start));
}

TEST(Reference, WallsReturnAShareOfTheSpeed) {
    const Particle end =
        after(1, {{.position = {0.98F, -0.98F, 0}, .velocity = {0.1F, -0.2F, 0.1F}}},
              {.gravity = 0, .restitution = 0.25F})[0];
    expect_near(end.position, {1 - radius, radius - 1, 0.05F}, 1e-7F);
    expect_near(end.velocity, {-0.025F, 0.05F, 0.1F}, 1e-7F);
}

TEST(Reference, SpherePushesAndDrags) {
    const Sphere sphere{.centre = {0, 0, -0.2F}, .radius = 0.2F, .velocity = {0.01F, 0, 0}};
    expect_near(after(1, Particles(1), {.gravity = 0, .sphere = sphere})[0].velocity,
                {0.12F * 0.01F, 0, 0.5F * radius}, 1e-7F);
}

TEST(Reference, FindsTheContactsThatAllPairsHave) {
    for (const float size : {0.5F, 0.11F, 0.0625F, 0.04F}) {
        const Parameters rules{.radius = size};
        const Particles start = after(0, cloud(700, 1.05F), rules);
        Particles expected;
        for (const Particle& particle : start) {
            float3 pushes{};
            for (const Particle& other : start) {
                const float3 offset = other.position - particle.position;
                if (!physics::touches(offset, 2 * size)) continue;
                pushes = pushes +
                         physics::push(rules, offset, other.velocity - particle.velocity, 2 * size);
            }
            expected.push_back(physics::advanced(rules, particle, pushes));
        }
        EXPECT_EQ(fault_in_step(start, expected, rules), "") << "radius " << size;
    }
}

TEST(Reference, KeepsEveryParticleInTheBoxFor10000Steps) {
    const Parameters rules{.radius = 0.125F, .sphere = {{0, -0.8F, 0}, 0.3F}};
    const Particles end = after(10'000, cloud(100, 1), rules);
    EXPECT_EQ(fault_in_census(end, 100, rules.radius), "");
    for (const Particle& particle : end) EXPECT_LT(particle.position.y, 0) << "it has not settled";
}

TEST(Reference, StaysFiniteWithCoincidentBrokenOrUnstableInput) {
    Particles start = cloud(20, 0);
    start[0].position.x = std::nanf("");
    start[1].velocity.y = forever;
    EXPECT_EQ(fault_in_census(after(1, start, {.sphere = {.radius = 0.1F}}), 20, radius), "");
    EXPECT_EQ(fault_in_census(after(300, start, {.spring = 900, .damping = 1}), 20, radius), "");
}

TEST(Reference, DeathMakesRoom) {
    Particles start = cloud(4, 1);
    start[1].lifetime = 1;
    Reference reference{3};
    reference.append(start);
    for (const std::size_t count : {3U, 3U, 2U}) {
        reference.step();
        EXPECT_EQ(reference.count(), count);
    }
    reference.append(cloud(2, 1, 7));
    float4 positions[2]{};
    uchar4 colours[3]{};
    reference.write(positions, colours);
    EXPECT_EQ(number_of(reference.particles()[2]), 7U);
    EXPECT_EQ(positions[1].y, reference.particles()[1].position.y);
    EXPECT_EQ(colours[1].x, 2);
    EXPECT_EQ(colours[2].x, 0);
    reference.reset();
    EXPECT_EQ(reference.count(), 0U);
}

TEST(Specimens, ChecksNoticeFaults) {
    const Particles start = cloud(300, 0.1F);
    EXPECT_NE(fault_in_step(start, after(1, start, {.shear = 0.11F}), {}), "");
    Particles twice = start;
    twice[5] = twice[6];
    EXPECT_NE(fault_in_census(twice, 300, radius), "");
}

TEST(Limits, RefusalsNameTheValue) {
    EXPECT_EQ(refusal_of([] { const Simulation simulation{0}; }),
              "the number of particles must be from 1 to 1073741824, not 0");
    EXPECT_EQ(refusal_of([] { const Simulation simulation{1, {}, -2}; }),
              "the number of batches must be from 1 to 64, not -2");
    EXPECT_EQ(refusal_of([] { const Reference reference{1, {.shear = std::nanf("")}}; }),
              "the shear must be from 0 to 1, not nan");
    EXPECT_EQ(refusal_of([] { Reference{1, {.radius = 0.1F}}.set_parameters({.radius = 0.2F}); }),
              "the radius must be from 1e-05 to 0.1, not 0.2");
}

TEST(Limits, MemoryStaysUnder150BytesAParticleAtAnyRadius) {
    for (const std::size_t count : {std::size_t{1} << 15, std::size_t{1} << 20, max_capacity}) {
        for (const float size : {0.5F, radius, 1e-5F}) {
            EXPECT_LT(Simulation::bytes_needed(count, size), 150 * count) << count << ", " << size;
        }
    }
}

}  // namespace
}  // namespace demo::particles::test
