// Times the particle step on the workload of `particles -benchmark` in NVIDIA's cuda-samples: the
// mean of the first 300 steps of a collapsing lattice. docs/simulation.md has the details.

#include <cstdlib>
#include <string>

#include "benchmarks/comparison.hpp"
#include "benchmarks/rows.hpp"
#include "common/cuda.hpp"
#include "particles/simulation/simulation.hpp"
#include "unit/simulation/specimens.hpp"

namespace bench {
namespace {

namespace test = demo::particles::test;
using demo::particles::Parameters;
using demo::particles::Particle;
using demo::particles::Simulation;

constexpr int steps = 300;

struct Load {
    std::size_t count;
    unsigned side;  ///< The number of particles along a side of the lattice.
    int cells;      ///< The box's side, in particle diameters.
    int samples;
};

/// Smaller spheres get less gravity, so that the bottom layer of a full box is compressed by the
/// same fraction.
Parameters parameters_for(const Load& work) {
    Parameters parameters;
    const float scale = 64.0F / static_cast<float>(work.cells);
    parameters.radius *= scale;
    parameters.gravity *= scale * scale;
    parameters.sphere = {{-1.2F, -0.8F, 0.8F}, 0.2F};
    return parameters;
}

void verify(Simulation& simulation, cudaStream_t stream, const Load& work) {
    const auto require = [](const std::string& fault) {
        Row::verify(fault.empty(), "the particles: " + fault);
    };
    const Parameters& parameters = simulation.parameters();
    const test::Particles before = simulation.download(stream);
    require(test::fault_in_census(before, work.count, parameters.radius));
    simulation.step(stream);
    // The reference checks a slab of at most this many particles.
    constexpr float checked = 1 << 19;
    const float depth = 2 * checked / static_cast<float>(work.count) - 1;
    require(test::fault_in_step(before, simulation.download(stream), parameters, depth));
}

void measure(Row& row, const Load& work) {
    const Parameters parameters = parameters_for(work);
    const demo::DeviceArray<Particle> start{
        demo::Stream{}, test::lattice(work.count, work.side, parameters.radius)};
    Simulation simulation{work.count, parameters};
    cudaStream_t stream = row.stream();
    const auto finish = [stream] { demo::check(cudaStreamSynchronize(stream), "run the steps"); };

    const auto sample = [&] {
        simulation.reset(stream);
        simulation.append(stream, {start.data(), start.size()});
        finish();
        const double seconds = on_host([&] {
            for (int i = 0; i < steps; ++i) simulation.step(stream);
            finish();
        });
        return seconds / steps;
    };
    const double seconds = row.time({{"step", sample}}).front();
    verify(simulation, stream, work);

    const auto count = static_cast<double>(work.count);
    const auto bytes = static_cast<double>(Simulation::bytes_needed(work.count, parameters.radius));
    const std::string variable = "GLCU_BENCH_PARTICLES_" + std::to_string(work.count) + "_US";
    if (const char* microseconds = std::getenv(variable.c_str())) {
        const double ratio = std::strtod(microseconds, nullptr) / (1e6 * seconds);
        row.report(
            {"times the sample's speed", ratio, Bound::at_least, work.count == 16'384 ? 5.0 : 3.0});
    }
    const bool fills_the_box = static_cast<int>(work.side) >= work.cells;
    row.report({"ns a particle", 1e9 * seconds / count});
    row.report(
        {"bytes a particle", bytes / count, fills_the_box ? Bound::at_most : Bound::none, 150});
}

}  // namespace

void add_particle_rows() {
    // The sample's cube root of 262,144 rounds up to 65, so its outer layers start inside each
    // other.
    for (const Load work : {Load{16'384, 26, 64, 9},
                            {262'144, 65, 64, 9},
                            {1 << 20, 102, 102, 5},
                            {1 << 24, 256, 256, 3}}) {
        add_row("particles/" + std::to_string(work.count), work.samples,
                [work](Row& row) { measure(row, work); });
    }
}

}  // namespace bench
