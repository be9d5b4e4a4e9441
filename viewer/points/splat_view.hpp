#pragma once

#include "viewer/base/size.hpp"

#include <vector_types.h>

namespace glcu::viewer {

struct Camera;

/// The camera and projection for the particles. Kernels take it as an argument, and it is the start
/// of the uniform block in particles_view.glsl.
struct SplatView {
    /// The camera's axes. A point's coordinate along an axis is `dot(axis.xyz, point) + axis.w`.
    float4 right;
    float4 up;
    float4 forward;
    int2 size;     ///< The picture's size in pixels.
    float focal;   ///< The focal length in pixels.
    float radius;  ///< The radius of a particle.
};

SplatView make_splat_view(const Camera& camera, Size size, float radius);

/// Unprojects `pointer`, in normalised device coordinates, to the depth of `anchor`.
float3 point_under(const SplatView& view, float2 pointer, float3 anchor);

}  // namespace glcu::viewer
