#include "particles/simulation/reference.hpp"

#include "particles/simulation/grid.hpp"
#include "particles/simulation/physics.hpp"

#include <algorithm>

namespace demo::particles {
namespace {

// NOLINTBEGIN(misc-unused-using-decls): the check does not see the uses of operators.
using physics::operator+;
using physics::operator-;
// NOLINTEND(misc-unused-using-decls)

/// A linked list of particles for each cell.
class Neighbours {
public:
    Neighbours(std::span<const Particle> particles, float radius)
        : particles_{particles},
          grid_{particles.size(), sparse_radius(particles.size(), radius)},
          first_(static_cast<std::size_t>(grid_.cells()), none),
          next_(particles.size()) {
        for (unsigned i = 0; i < particles.size(); ++i) {
            unsigned& first =
                first_[static_cast<std::size_t>(grid_.cell_of(particles[i].position))];
            next_[i] = first;
            first = i;
        }
    }

    /// Visits the particles in the 27 cells around `position`.
    template <class Visit>
    void for_each(float3 position, Visit visit) const {
        const int own_cell = grid_.cell_of(position);
        for (int row = 0; row < 9; ++row) {
            const auto middle = static_cast<std::size_t>(grid_.in_neighbour_row(own_cell, row));
            for (std::size_t cell = middle - 1; cell <= middle + 1; ++cell) {
                for (unsigned i = first_[cell]; i != none; i = next_[i]) visit(particles_[i]);
            }
        }
    }

private:
    static constexpr unsigned none = ~0U;

    /// Use wider cells when there are few particles, because clearing a fine grid would take longer
    /// than the step.
    static float sparse_radius(std::size_t count, float radius) {
        return std::max(radius, 0.2F / std::cbrt(static_cast<float>(count + 1)));
    }

    std::span<const Particle> particles_;
    Grid grid_;
    std::vector<unsigned> first_;
    std::vector<unsigned> next_;
};

}  // namespace

Reference::Reference(std::size_t capacity, const Parameters& parameters)
    : capacity_{capacity}, max_radius_{parameters.radius} {
    check_capacity(capacity);
    set_parameters(parameters);
}

void Reference::set_parameters(const Parameters& parameters) {
    check_parameters(parameters, max_radius_);
    parameters_ = parameters;
}

void Reference::append(std::span<const Particle> particles) {
    for (const Particle& particle :
         particles.first(std::min(particles.size(), capacity_ - count())))
        particles_.push_back(physics::admitted(parameters_, particle));
}

void Reference::step() {
    std::erase_if(particles_, [](const Particle& each) { return !physics::alive(each.lifetime); });
    const std::vector<Particle> before = particles_;
    const Neighbours neighbours{before, parameters_.radius};
    const float reach = 2 * parameters_.radius;
    for (Particle& particle : particles_) {
        float3 pushes{};
        neighbours.for_each(particle.position, [&](const Particle& other) {
            const float3 offset = other.position - particle.position;
            if (!physics::touches(offset, reach)) return;
            const float3 relative = other.velocity - particle.velocity;
            pushes = pushes + physics::push(parameters_, offset, relative, reach);
        });
        particle = physics::advanced(parameters_, particle, pushes);
    }
}

void Reference::write(std::span<float4> positions, std::span<uchar4> colours) const {
    for (std::size_t i = 0; i < std::min({count(), positions.size(), colours.size()}); ++i) {
        const auto& [position, lifetime, velocity, colour] = particles_[i];
        positions[i] = {position.x, position.y, position.z, lifetime};
        colours[i] = colour;
    }
}

}  // namespace demo::particles
