#pragma once

#include "particles/simulation/parameters.hpp"
#include "particles/simulation/particle.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace demo::particles {

/// The simulation as plain loops on the host, with the same physics as `Simulation`. Tests compare
/// against it, and the demo runs it when there is no GPU. Particles keep their order.
class Reference {
public:
    /// Throws `BadInput` for a capacity or a parameter outside its range.
    explicit Reference(std::size_t capacity, const Parameters& parameters = {});

    void set_parameters(const Parameters& parameters);

    /// Moves particles that are outside the box onto its walls, and drops those that do not fit.
    void append(std::span<const Particle> particles);

    void step();
    void reset() noexcept { particles_.clear(); }

    /// Writes the first `count()` elements, or as many as fit. A position's w is the lifetime.
    void write(std::span<float4> positions, std::span<uchar4> colours) const;

    [[nodiscard]] std::span<const Particle> particles() const noexcept { return particles_; }
    [[nodiscard]] std::size_t count() const noexcept { return particles_.size(); }
    [[nodiscard]] std::size_t capacity() const noexcept { return capacity_; }
    [[nodiscard]] const Parameters& parameters() const noexcept { return parameters_; }

private:
    std::size_t capacity_;
    float max_radius_;
    Parameters parameters_;
    std::vector<Particle> particles_;
};

}  // namespace demo::particles
