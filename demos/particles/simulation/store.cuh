#pragma once

// The layout of the particles in device memory.

#include "particles/simulation/grid.hpp"
#include "particles/simulation/physics.hpp"

namespace demo::particles {

/// Particles are split over two arrays, because the contact search reads only the first.
struct ParticleArrays {
    float4* position_life;    ///< Position and lifetime.
    float4* velocity_colour;  ///< Velocity, and the bytes of the colour.

    __host__ __device__ static float3 xyz(float4 v) { return {v.x, v.y, v.z}; }

    __host__ __device__ static Particle join(float4 place, float4 motion) {
        Particle particle{xyz(place), place.w, xyz(motion)};
        memcpy(&particle.colour, &motion.w, sizeof(uchar4));
        return particle;
    }

    [[nodiscard]] __device__ Particle load(unsigned i) const {
        return join(position_life[i], velocity_colour[i]);
    }

    __device__ void store(unsigned i, const Particle& particle) const {
        const auto& [position, lifetime, velocity, colour] = particle;
        float4 motion{velocity.x, velocity.y, velocity.z, 0};
        memcpy(&motion.w, &colour, sizeof(uchar4));
        position_life[i] = {position.x, position.y, position.z, lifetime};
        velocity_colour[i] = motion;
    }
};

/// The values that change between steps. They live in device memory, so that one graph serves every
/// step.
struct State {
    Parameters parameters;
    unsigned count;         ///< The number of particles in `current`.
    unsigned claimed;       ///< The slots of `sorted` handed out so far. Zero between steps.
    unsigned sorted_count;  ///< The number of particles in `sorted`.
};

/// The simulation's device arrays, which are passed to every kernel.
struct Store {
    /// `sorted` has this many spare elements, so that unrolled loops may read past a row's end.
    static constexpr unsigned padding = 4;

    Grid grid;
    unsigned capacity;
    State* state;
    ParticleArrays current;  ///< The particles between steps.
    ParticleArrays sorted;   ///< The live particles sorted by cell, during a step.
    unsigned* cell_counts;   ///< The number of live particles of `current` in each cell.
    /// Each cell's next free slot in `sorted`. After `scatter`, this is the end of the cell.
    unsigned* cursors;

    /// Stores a particle, and counts it for the next step's sort.
    __device__ void put(unsigned i, const Particle& particle) const {
        current.store(i, particle);
        if (physics::alive(particle.lifetime)) {
            atomicAdd(&cell_counts[grid.cell_of(particle.position)], 1U);
        }
    }
};

}  // namespace demo::particles
