#include "particles/simulation/parameters.hpp"

#include "common/errors.hpp"

#include <sstream>
#include <string>

namespace demo::particles {
namespace {

void check_range(const char* name, float value, float least, float most) {
    if (value >= least && value <= most) return;
    std::ostringstream message;
    message << "the " << name << " must be from " << least << " to " << most << ", not " << value;
    throw BadInput{message.str()};
}

}  // namespace

void check_capacity(std::size_t capacity) {
    if (capacity >= 1 && capacity <= max_capacity) return;
    throw BadInput{"the number of particles must be from 1 to " + std::to_string(max_capacity) +
                   ", not " + std::to_string(capacity)};
}

void check_parameters(const Parameters& parameters, float max_radius) {
    constexpr float large = 1000;
    for (const float most : {0.5F, max_radius})
        check_range("radius", parameters.radius, 1e-5F, most);
    check_range("time step", parameters.time_step, 0, large);
    check_range("gravity", parameters.gravity, -large, large);
    check_range("spring", parameters.spring, 0, large);
    check_range("damping", parameters.damping, 0, 1);
    check_range("shear", parameters.shear, 0, 1);
    check_range("restitution", parameters.restitution, 0, 1);
    check_range("maximum speed", parameters.max_speed, 0, large);
    check_range("sphere's radius", parameters.sphere.radius, 0, large);
    const auto check_vector = [](const char* name, float3 vector) {
        for (const float x : {vector.x, vector.y, vector.z}) check_range(name, x, -1e6F, 1e6F);
    };
    check_vector("sphere's centre", parameters.sphere.centre);
    check_vector("sphere's velocity", parameters.sphere.velocity);
}

}  // namespace demo::particles
