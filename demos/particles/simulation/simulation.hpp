#pragma once

#include "particles/simulation/parameters.hpp"
#include "particles/simulation/particle.hpp"

#include <glcu/span.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace demo::particles {

/// Simulates colliding particles on the GPU. The same CUDA device must be current at construction
/// and at every call.
///
/// Only the constructor allocates. The constructor, `count` and `download` block; all other calls
/// just queue work on `stream`. If you use several streams, you must order them yourself. Each step
/// reorders the particles.
class Simulation {
public:
    static constexpr int max_batches = 64;

    /// The device memory that the constructor allocates.
    [[nodiscard]] static std::size_t bytes_needed(std::size_t capacity, float radius);

    /// The stages in which particles are independent are split over `batches` streams. Throws
    /// `BadInput` for an argument outside its range, or a capacity beyond the free memory.
    explicit Simulation(std::size_t capacity, const Parameters& parameters = {}, int batches = 1);
    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    /// The parameters apply to work that is queued afterwards. Throws `BadInput` for a value
    /// outside its range.
    void set_parameters(cudaStream_t stream, const Parameters& parameters);

    /// Adds `particles`, which must be in device memory. Those outside the box are moved onto its
    /// walls, and those that do not fit are dropped.
    void append(cudaStream_t stream, glcu::Span<const Particle> particles);

    /// Removes the particles whose lifetime is over, then collides, moves and ages the rest.
    void step(cudaStream_t stream);

    /// Removes every particle.
    void reset(cudaStream_t stream);

    /// Writes the first `count` elements of two device spans, or as many as fit. A position's w is
    /// the lifetime.
    void write(cudaStream_t stream, glcu::Span<float4> positions, glcu::Span<uchar4> colours) const;

    /// Waits for the stream and returns the number of particles.
    [[nodiscard]] std::size_t count(cudaStream_t stream) const;

    /// The same number in device memory, for kernels and indirect draws that follow on the stream.
    [[nodiscard]] const unsigned* device_count() const noexcept;

    /// Waits for the stream and returns a copy of the particles.
    [[nodiscard]] std::vector<Particle> download(cudaStream_t stream) const;

    [[nodiscard]] std::size_t capacity() const noexcept;
    [[nodiscard]] const Parameters& parameters() const noexcept;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace demo::particles
