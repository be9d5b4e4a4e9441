#pragma once

// Test particles that carry an ID in their colour, and checks that use it to follow them when a
// step reorders them.

#include "particles/simulation/parameters.hpp"
#include "particles/simulation/particle.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace demo::particles::test {

using Particles = std::vector<Particle>;

unsigned number_of(const Particle& particle);

/// Returns resting spheres one diameter apart, starting at the box's lowest corner, with `side` per
/// row and `side` rows per slice. Each is jittered by up to 1% of the radius along each axis.
Particles lattice(std::size_t count, unsigned side, float radius);

/// Moving particles anywhere in the cube from -`extent` to `extent`.
Particles cloud(std::size_t count, float extent, unsigned first_number = 0);

// These functions describe the first fault that they find, or return an empty string.

/// Checks that `particles` has each ID below `count` exactly once, and that all are finite and
/// inside the box.
std::string fault_in_census(std::span<const Particle> particles, std::size_t count, float radius);

/// Checks that `after`, in any order, equals one step of the reference from `before`. A `depth`
/// below 1 saves time by checking only the particles that start below that z.
std::string fault_in_step(std::span<const Particle> before, std::span<const Particle> after,
                          const Parameters& parameters, float depth = 1);

}  // namespace demo::particles::test
