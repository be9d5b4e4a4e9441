#include "particles/engines/stepper.hpp"

#include "particles/engines/timing.hpp"

namespace demo::particles {

Stepper::Stepper(const CudaSetup& cuda)
    : driver_{cuda.setup}, simulation_{cuda.setup.count, cuda.setup.parameters(), cuda.batches} {}

Progress Stepper::advance(cudaStream_t stream, const FrameRequest& request) {
    if (driver_.restart_if_requested(request)) simulation_.reset(stream);
    const Parameters parameters = driver_.advance(request, [&](std::span<const Particle> batch) {
        uploader_.append(batch);
        simulation_.append(stream, uploader_.flush(stream));
    });

    const Stopwatch watch;
    simulation_.set_parameters(stream, parameters);
    for (int step = 0; step < request.steps; ++step) simulation_.step(stream);
    progress_.count = simulation_.count(stream);
    progress_.ball = parameters.sphere;
    progress_.add_steps(request.steps, watch.seconds());
    return progress_;
}

}  // namespace demo::particles
