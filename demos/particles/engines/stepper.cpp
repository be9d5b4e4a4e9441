#include "particles/stepper.hpp"

#include "particles/timing.hpp"

namespace demo::particles {

Stepper::Stepper(const CudaSetup& cuda)
    : script_{cuda.setup}, simulation_{cuda.setup.count, cuda.setup.parameters(), cuda.batches} {}

Progress Stepper::advance(cudaStream_t stream, const Order& order) {
    if (script_.restarts(order)) simulation_.reset(stream);
    const Parameters parameters = script_.play(order, [&](std::span<const Particle> batch) {
        uploader_.append(batch);
        simulation_.append(stream, uploader_.flush(stream));
    });

    const Stopwatch watch;
    simulation_.set_parameters(stream, parameters);
    for (int step = 0; step < order.steps; ++step) simulation_.step(stream);
    progress_.count = simulation_.count(stream);
    progress_.ball = parameters.sphere;
    progress_.add_steps(order.steps, watch.seconds());
    return progress_;
}

}  // namespace demo::particles
