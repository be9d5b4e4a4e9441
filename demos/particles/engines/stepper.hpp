#pragma once

#include "particles/engines/engine.hpp"
#include "particles/simulation/simulation.hpp"

#include <glcu/uploader.hpp>

namespace demo::particles {

/// The CUDA simulation, fed by the script through an uploader. It makes no GL call.
class Stepper {
public:
    explicit Stepper(const CudaSetup& cuda);

    /// Carries out the order, and waits for the stream to learn how many particles live.
    Progress advance(cudaStream_t stream, const FrameRequest& request);

    [[nodiscard]] const Simulation& simulation() const { return simulation_; }

private:
    SceneDriver driver_;
    Simulation simulation_;
    glcu::Uploader<Particle> uploader_{Emitter::batch_size};
    Progress progress_;
};

}  // namespace demo::particles
