#pragma once

#include "particles/engines/engine.hpp"
#include "particles/simulation/simulation.hpp"

#include <glcu/uploader.hpp>

namespace demo::particles {

/// Runs the CUDA simulation, and uploads the scene's new particles to it. It makes no GL call.
class Stepper {
public:
    explicit Stepper(const CudaSetup& cuda);

    /// Runs the requested steps, then waits for the stream in order to read the particle count.
    Progress advance(cudaStream_t stream, const FrameRequest& request);

    [[nodiscard]] const Simulation& simulation() const { return simulation_; }

private:
    SceneDriver driver_;
    Simulation simulation_;
    glcu::Uploader<Particle> uploader_{Emitter::batch_size};
    Progress progress_;
};

}  // namespace demo::particles
