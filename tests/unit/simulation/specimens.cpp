#include "unit/simulation/specimens.hpp"

#include "particles/simulation/reference.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>
#include <sstream>

namespace demo::particles::test {
namespace {

constexpr float float3::* axes[]{&float3::x, &float3::y, &float3::z};

std::string describe(const Particle& particle) {
    const auto& [p, lifetime, v, colour] = particle;
    std::ostringstream text;
    text.precision(8);
    text << "particle " << number_of(particle) << " at (" << p.x << ", " << p.y << ", " << p.z
         << ") with velocity (" << v.x << ", " << v.y << ", " << v.z << ") and lifetime "
         << lifetime;
    return text.str();
}

bool agree(const Particle& actual, const Particle& expected, const Parameters& parameters) {
    const float tolerance = 1e-4F * parameters.radius + 1e-7F;
    const auto near = [tolerance](float a, float b) { return std::abs(a - b) <= tolerance; };
    const auto agree_along = [&](float float3::* axis) {
        const float got = actual.velocity.*axis;
        const float wanted = expected.velocity.*axis;
        // Rounding decides whether a particle that ends exactly on a wall has bounced yet.
        const bool grazes = near(std::abs(expected.position.*axis), 1 - parameters.radius) &&
                            (near(got, -parameters.restitution * wanted) ||
                             near(wanted, -parameters.restitution * got));
        return near(actual.position.*axis, expected.position.*axis) &&
               (near(got, wanted) || grazes);
    };
    return actual.lifetime == expected.lifetime && std::ranges::all_of(axes, agree_along);
}

}  // namespace

unsigned number_of(const Particle& particle) { return std::bit_cast<unsigned>(particle.colour); }

Particles lattice(std::size_t count, unsigned side, float radius) {
    std::minstd_rand random;
    std::uniform_real_distribution<float> jitter{-radius / 100, radius / 100};
    const auto place = [&](unsigned index) {
        return static_cast<float>(2 * index + 1) * radius - 1 + jitter(random);
    };
    Particles particles(count);
    for (unsigned i = 0; i < count; ++i) {
        particles[i] = {
            .position = {place(i % side), place(i / side % side), place(i / side / side)},
            .colour = std::bit_cast<uchar4>(i)};
    }
    return particles;
}

Particles cloud(std::size_t count, float extent, unsigned first_number) {
    std::mt19937 random{first_number};
    const auto vector = [&random](float limit) {
        std::uniform_real_distribution<float> any{-limit, limit};
        return float3{any(random), any(random), any(random)};
    };
    Particles particles(count);
    for (unsigned i = 0; i < count; ++i) {
        particles[i] = {vector(extent), forever, vector(0.02F),
                        std::bit_cast<uchar4>(first_number + i)};
    }
    return particles;
}

std::string fault_in_census(std::span<const Particle> particles, std::size_t count, float radius) {
    if (particles.size() != count) {
        return std::to_string(particles.size()) + " particles, not " + std::to_string(count);
    }
    std::vector<bool> seen(count);
    for (const Particle& particle : particles) {
        const unsigned number = number_of(particle);
        if (number >= count || seen[number]) return describe(particle) + " is one too many";
        seen[number] = true;
        for (const auto axis : axes) {
            if (!(std::abs(particle.position.*axis) <= 1 - radius) ||
                !std::isfinite(particle.velocity.*axis)) {
                return describe(particle) + " has escaped";
            }
        }
    }
    return {};
}

std::string fault_in_step(std::span<const Particle> before, std::span<const Particle> after,
                          const Parameters& parameters, float depth) {
    Particles nearby;
    std::size_t living = 0;
    for (const Particle& particle : before) {
        if (!(particle.lifetime > 0)) continue;
        ++living;
        if (particle.position.z < depth + 3 * parameters.radius) nearby.push_back(particle);
    }
    if (after.size() != living) {
        return std::to_string(after.size()) + " particles, not " + std::to_string(living);
    }
    std::ranges::sort(nearby, {}, number_of);
    Reference reference{nearby.size() + 1, parameters};
    reference.append(nearby);
    reference.step();

    std::vector<const Particle*> by_number(nearby.empty() ? 0 : number_of(nearby.back()) + 1);
    for (const Particle& particle : after) {
        if (number_of(particle) < by_number.size()) by_number[number_of(particle)] = &particle;
    }
    for (std::size_t i = 0; i < nearby.size(); ++i) {
        if (nearby[i].position.z >= depth) continue;
        const Particle& expected = reference.particles()[i];
        const Particle* actual = by_number[number_of(expected)];
        if (actual == nullptr) return describe(expected) + " is missing";
        if (!agree(*actual, expected, parameters)) {
            return describe(*actual) + " should be " + describe(expected) + ", from " +
                   describe(nearby[i]);
        }
    }
    return {};
}

}  // namespace demo::particles::test
