#pragma once

// The physics, shared by the kernels and the host reference.

#include "particles/simulation/parameters.hpp"
#include "particles/simulation/particle.hpp"

#include <glcu/span.hpp>

#include <cmath>

namespace demo::particles::physics {

GLCU_HOST_DEVICE inline float3 operator+(float3 a, float3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

GLCU_HOST_DEVICE inline float3 operator-(float3 a, float3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

GLCU_HOST_DEVICE inline float3 operator*(float s, float3 a) { return {s * a.x, s * a.y, s * a.z}; }

/// Explicit fused multiply-adds round identically on the host and the device, so both find the same
/// contacts.
GLCU_HOST_DEVICE inline float dot(float3 a, float3 b) {
    return fmaf(a.z, b.z, fmaf(a.y, b.y, a.x * b.x));
}

GLCU_HOST_DEVICE inline float inverse_sqrt(float x) {
#if defined(__CUDA_ARCH__)
    return rsqrtf(x);
#else
    return 1 / std::sqrt(x);
#endif
}

/// Clamps `x` to the range from -limit to limit. NaN also ends up in that range.
GLCU_HOST_DEVICE inline float clamp_symmetric(float limit, float x) {
    return fminf(fmaxf(x, -limit), limit);
}

GLCU_HOST_DEVICE inline float3 clamp_symmetric(float limit, float3 a) {
    return {clamp_symmetric(limit, a.x), clamp_symmetric(limit, a.y), clamp_symmetric(limit, a.z)};
}

GLCU_HOST_DEVICE inline bool alive(float lifetime) { return lifetime > 0; }

/// Whether two spheres overlap, when their centres are `offset` apart and their radii add up to
/// `reach`.
GLCU_HOST_DEVICE inline bool touches(float3 offset, float reach) {
    return dot(offset, offset) < reach * reach;
}

/// The velocity change caused by a touching sphere at `offset` with velocity `relative`. Coincident
/// centres have no normal and hence no spring force, so a particle's push on itself is zero.
GLCU_HOST_DEVICE inline float3 push(const Parameters& parameters, float3 offset, float3 relative,
                                    float reach) {
    const float inverse_distance = inverse_sqrt(fmaxf(dot(offset, offset), 1e-30F));
    const float spring = parameters.spring * (reach * inverse_distance - 1);
    // The first term below applies shear to all of `relative`. This removes the normal component
    // again.
    const float normal_shear =
        parameters.shear * dot(relative, offset) * inverse_distance * inverse_distance;
    return (parameters.damping + parameters.shear) * relative - (spring + normal_shear) * offset;
}

/// Clamps a new particle's position and velocity to the allowed ranges.
GLCU_HOST_DEVICE inline Particle admitted(const Parameters& parameters, Particle particle) {
    particle.position = clamp_symmetric(1 - parameters.radius, particle.position);
    particle.velocity = clamp_symmetric(parameters.max_speed, particle.velocity);
    return particle;
}

GLCU_HOST_DEVICE inline void move_along_axis(const Parameters& parameters, float& position,
                                             float& velocity) {
    const float unclamped = position + velocity * parameters.time_step;
    position = clamp_symmetric(1 - parameters.radius, unclamped);
    if (position != unclamped && velocity * position > 0) velocity *= -parameters.restitution;
}

/// Returns the particle after one step, given the sum of its neighbours' pushes.
GLCU_HOST_DEVICE inline Particle advanced(const Parameters& parameters, Particle particle,
                                          float3 pushes) {
    const Sphere& sphere = parameters.sphere;
    const float3 offset = sphere.centre - particle.position;
    const float reach = sphere.radius + parameters.radius;
    if (sphere.radius > 0 && touches(offset, reach)) {
        pushes = pushes + push(parameters, offset, sphere.velocity - particle.velocity, reach);
    }
    pushes.y -= parameters.gravity * parameters.time_step;
    particle.velocity = clamp_symmetric(parameters.max_speed, particle.velocity + pushes);
    move_along_axis(parameters, particle.position.x, particle.velocity.x);
    move_along_axis(parameters, particle.position.y, particle.velocity.y);
    move_along_axis(parameters, particle.position.z, particle.velocity.z);
    particle.lifetime -= parameters.time_step;
    return particle;
}

}  // namespace demo::particles::physics
