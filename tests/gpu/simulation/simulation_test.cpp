// Checks the GPU's step against the host reference. Piles are chaotic, so each comparison covers a
// single step from a state that the GPU reached.

#include "particles/simulation/simulation.hpp"

#include "common/cuda.hpp"
#include "common/errors.hpp"
#include "support/checks.hpp"
#include "support/interop_test.hpp"
#include "unit/simulation/specimens.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <string>

namespace demo::particles::test {
namespace {

constexpr float radius = Parameters{}.radius;

/// The step has one kernel layout for small capacities and one for large.
constexpr std::size_t capacities[]{20'000, 70'001};

class ParticleKernels : public glcu::test::InteropTest {
protected:
    void append(Simulation& simulation, const Particles& particles) {
        const DeviceArray<Particle> copy{Stream{}, particles};
        simulation.append(stream(), {copy.data(), copy.size()});
        check(cudaStreamSynchronize(stream()), "append");
    }

    void run(Simulation& simulation, int steps) {
        for (int i = 0; i < steps; ++i) simulation.step(stream());
    }

    /// Takes a step, and describes how the result differs from the reference's.
    std::string checked_step(Simulation& simulation) {
        const Particles before = simulation.download(stream());
        simulation.step(stream());
        return fault_in_step(before, simulation.download(stream()), simulation.parameters());
    }

    std::string census(const Simulation& simulation, std::size_t count) {
        return fault_in_census(simulation.download(stream()), count,
                               simulation.parameters().radius);
    }
};

TEST_F(ParticleKernels, StepMatchesTheReference) {
    struct Case {
        std::size_t count;
        float radius;
        float extent;
        int batches;
    };
    for (const Case& each : {Case{1, radius, 1, 1},
                             {33, 0.5F, 1, 1},
                             {5'003, 0.07F, 1.1F, 1},
                             {16'384, radius, 0.3F, 3},
                             {70'001, radius, 1.02F, 1},
                             {70'001, 0.001F, 0.3F, 1},
                             {100'003, 0.021F, 1, 4}}) {
        SCOPED_TRACE(testing::Message{} << each.count << " of radius " << each.radius << " in "
                                        << each.batches << " batches");
        const Sphere sphere{{0.1F, -0.2F, 0}, 0.15F, {0.01F, 0, 0.02F}};
        Simulation simulation{each.count, {.radius = each.radius, .sphere = sphere}, each.batches};
        append(simulation, cloud(each.count, each.extent));
        EXPECT_EQ(checked_step(simulation), "");
        run(simulation, 20);
        EXPECT_EQ(checked_step(simulation), "");
        EXPECT_EQ(census(simulation, each.count), "");
    }
}

TEST_F(ParticleKernels, FindsEveryContactInACrowd) {
    for (const std::size_t capacity : capacities) {
        Simulation simulation{capacity, {.spring = 0.05F, .shear = 0.01F}};
        append(simulation, cloud(1'500, 2 * radius));
        EXPECT_EQ(checked_step(simulation), "") << "capacity " << capacity;
    }
}

TEST_F(ParticleKernels, CoincidentAndBrokenParticlesStayFinite) {
    Particles start = cloud(50, 0);
    start[0].position.x = std::nanf("");
    start[1].velocity.y = forever;
    Simulation simulation{start.size(), {.sphere = {.radius = 0.1F}}};
    append(simulation, start);
    EXPECT_EQ(checked_step(simulation), "");
    run(simulation, 50);
    EXPECT_EQ(census(simulation, start.size()), "");
}

TEST_F(ParticleKernels, ParametersChangeBetweenSteps) {
    Simulation simulation{9'000, {.radius = 0.04F}};
    append(simulation, cloud(9'000, 1));
    run(simulation, 3);
    simulation.set_parameters(
        stream(), {0.03F, 0.25F, -0.001F, 0.3F, 0.05F, 0.02F, 0.9F, 0.25F, {{0, 0.5F, 0}, 0.3F}});
    EXPECT_EQ(checked_step(simulation), "");
    EXPECT_THROW(simulation.set_parameters(stream(), {.radius = 0.05F}), BadInput);
}

TEST_F(ParticleKernels, BirthsAndDeathsMatchTheReference) {
    constexpr unsigned births = 7'001;
    for (const std::size_t capacity : capacities) {
        Simulation simulation{capacity, {}, 2};
        for (unsigned round = 0; round < 8; ++round) {
            SCOPED_TRACE(testing::Message{} << "capacity " << capacity << ", round " << round);
            Particles born = cloud(births, 0.6F, round * births);
            for (Particle& each : born)
                each.lifetime = static_cast<float>(number_of(each) % 11) / 2;
            const std::size_t expected = std::min(capacity, simulation.count(stream()) + births);
            append(simulation, born);
            EXPECT_EQ(simulation.count(stream()), expected);
            EXPECT_EQ(checked_step(simulation), "");
        }
        run(simulation, 11);
        EXPECT_EQ(simulation.count(stream()), 0U);
    }
}

TEST_F(ParticleKernels, ResetLeavesNothingBehind) {
    Simulation simulation{4'000};
    append(simulation, cloud(4'000, 0.3F, 9'000));
    run(simulation, 2);
    simulation.reset(stream());
    EXPECT_EQ(simulation.count(stream()), 0U);
    append(simulation, cloud(1'000, 0.2F));
    EXPECT_EQ(checked_step(simulation), "");
    EXPECT_EQ(census(simulation, 1'000), "");
}

TEST_F(ParticleKernels, WritesTheLiveParticlesThatFit) {
    Simulation simulation{1'000};
    append(simulation, cloud(700, 1, 1));
    run(simulation, 2);
    const Particles particles = simulation.download(stream());
    for (const std::size_t room : {0U, 300U, 1'000U}) {
        std::vector<float4> positions(1'000);
        std::vector<uchar4> colours(1'000);
        const DeviceArray<float4> device_positions{Stream{}, positions};
        const DeviceArray<uchar4> device_colours{Stream{}, colours};
        simulation.write(stream(), {device_positions.data(), room}, {device_colours.data(), 1'000});
        const auto read = [this](auto& host, const auto& device) {
            check(cudaStreamSynchronize(stream()), "write");
            check(cudaMemcpy(host.data(), device.data(), std::span{host}.size_bytes(),
                             cudaMemcpyDeviceToHost),
                  "read");
        };
        read(positions, device_positions);
        read(colours, device_colours);
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const Particle expected = i < std::min(room, particles.size())
                                          ? particles[i]
                                          : Particle{.lifetime = 0, .colour = {}};
            ASSERT_EQ(positions[i].z, expected.position.z) << i << " of " << room;
            ASSERT_EQ(positions[i].w, expected.lifetime) << i << " of " << room;
            ASSERT_EQ(std::bit_cast<unsigned>(colours[i]), number_of(expected)) << i;
        }
    }
}

TEST_F(ParticleKernels, HugeRunLosesNoParticle) {
    for (const std::size_t count : capacities) {
        Simulation simulation{count, {.sphere = {{0, -0.8F, 0}, 0.3F}}};
        append(simulation, lattice(count, 42, radius));
        run(simulation, 10'000);
        EXPECT_EQ(census(simulation, count), "");
        EXPECT_EQ(checked_step(simulation), "");
    }
}

TEST_F(ParticleKernels, HugeCountIsRefused) {
    std::size_t available = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&available, &total), "query the memory");
    // If the card has room for the maximum count, allocate enough memory that it no longer does.
    const std::size_t needed = Simulation::bytes_needed(max_capacity, 1e-4F);
    const DeviceArray<std::byte> ballast{std::max(available, needed) - needed + (256U << 20)};
    try {
        const Simulation simulation{max_capacity, {.radius = 1e-4F}};
        ADD_FAILURE() << needed << " bytes were granted";
    } catch (const BadInput& error) {
        EXPECT_TRUE(glcu::test::mentions(error.what(), {"1073741824 particles", "MiB free"}));
    }
}

}  // namespace
}  // namespace demo::particles::test
