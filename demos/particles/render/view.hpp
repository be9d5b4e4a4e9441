#pragma once

#include "common/options.hpp"

#include <vector_types.h>

namespace demo {
struct Camera;
}  // namespace demo

namespace demo::particles {

/// How particles appear in the picture. Kernels take it as an argument and shaders as the start of
/// a uniform block (particles_view.glsl).
struct View {
    /// The camera's axes: a point's coordinate along each is `dot(xyz, point) + w`.
    float4 right;
    float4 up;
    float4 forward;
    int2 size;     ///< In pixels.
    float focal;   ///< The pixels that a unit covers at a depth of one.
    float radius;  ///< Of a particle.
};

View make_view(const Camera& camera, Size size, float radius);

/// The point that appears at `pointer` (normalised device coordinates) and is as deep as `anchor`.
float3 point_under(const View& view, float2 pointer, float3 anchor);

}  // namespace demo::particles
