#pragma once

#include <vector_types.h>

#include <cstddef>

namespace demo::particles {

/// An obstacle that pushes particles as another particle would.
struct Sphere {
    float3 centre{};
    float radius = 0;   ///< Zero for no obstacle.
    float3 velocity{};  ///< For damping and shear: only the caller moves the centre.
};

/// What may change between steps. Spring, damping and shear give a change of velocity a step, so
/// they hold for any radius. A pile of n layers stays firm while n * gravity * time_step is well
/// below spring * radius.
struct Parameters {
    float radius = 1.0F / 64;  ///< At most the radius that the simulation was made with.
    float time_step = 0.5F;
    float gravity = 0.0003F;   ///< Towards -y.
    float spring = 0.5F;       ///< Times the overlap.
    float damping = 0.02F;     ///< Times the relative velocity.
    float shear = 0.1F;        ///< Times the tangential part of the relative velocity.
    float restitution = 0.5F;  ///< The share of its speed with which a particle leaves a wall.
    float max_speed = 0.25F;   ///< Along each axis. It keeps unstable settings finite.
    Sphere sphere;
};

inline constexpr std::size_t max_capacity = std::size_t{1} << 30;

/// Throws `BadInput` unless `capacity` is from 1 to `max_capacity`.
void check_capacity(std::size_t capacity);

/// Throws `BadInput`, naming the first parameter that is outside its range.
void check_parameters(const Parameters& parameters, float max_radius);

}  // namespace demo::particles
