#pragma once

#include <vector_types.h>

#include <cstddef>

namespace demo::particles {

/// An obstacle that pushes particles as another particle would.
struct Sphere {
    float3 centre{};
    float radius = 0;   ///< Zero for no obstacle.
    float3 velocity{};  ///< Used only for damping and shear. The caller moves the centre.
};

/// The settings that may change between steps. Spring, damping and shear yield a velocity change
/// per step, so the same values suit any radius. A pile of n layers stays stiff while n * gravity *
/// time_step is well below spring * radius.
struct Parameters {
    float radius = 1.0F / 64;  ///< Must not exceed the simulation's initial radius.
    float time_step = 0.5F;
    float gravity = 0.0003F;   ///< Acts along -y.
    float spring = 0.5F;       ///< Multiplies the overlap.
    float damping = 0.02F;     ///< Multiplies the relative velocity.
    float shear = 0.1F;        ///< Multiplies the tangential part of the relative velocity.
    float restitution = 0.5F;  ///< The fraction of its speed that a particle keeps at a wall.
    float max_speed = 0.25F;   ///< A limit for each axis, which keeps unstable settings finite.
    Sphere sphere;
};

inline constexpr std::size_t max_capacity = std::size_t{1} << 30;

/// Throws `BadInput` unless `capacity` is from 1 to `max_capacity`.
void check_capacity(std::size_t capacity);

/// Throws `BadInput`, naming the first parameter that is outside its range.
void check_parameters(const Parameters& parameters, float max_radius);

}  // namespace demo::particles
