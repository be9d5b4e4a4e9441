#pragma once

// Particles whose colours are their numbers, and checks that follow them through a reordering step.

#include "particles/simulation/parameters.hpp"
#include "particles/simulation/particle.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace demo::particles::test {

using Particles = std::vector<Particle>;

unsigned number_of(const Particle& particle);

/// Resting spheres a diameter apart, `side` to a row and `side` rows to a slice, from the box's
/// lowest corner on. Each is off its place by up to a hundredth of the radius along each axis.
Particles lattice(std::size_t count, unsigned side, float radius);

/// Moving particles anywhere in the cube from -`extent` to `extent`.
Particles cloud(std::size_t count, float extent, unsigned first_number = 0);

// These describe the first fault that they find, and give an empty string for none.

/// `particles` are those numbered below `count`, once each, finite and in the box.
std::string fault_in_census(std::span<const Particle> particles, std::size_t count, float radius);

/// `after` is, in any order, what a step of the reference makes of `before`. A `depth` below 1
/// saves time by checking only the particles that start at a lower z.
std::string fault_in_step(std::span<const Particle> before, std::span<const Particle> after,
                          const Parameters& parameters, float depth = 1);

}  // namespace demo::particles::test
