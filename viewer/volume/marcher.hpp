#pragma once

// The shaders' ray marcher, compiled as C++ for CUDA and for the host.

#include "viewer/volume/scene.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <cmath>

#if defined(__CUDACC__)
#define FUNCTION __device__ __forceinline__
#define UNROLLED _Pragma("unroll")
#else
#define FUNCTION inline
#define UNROLLED
#endif

namespace glcu::viewer::glsl {

using glm::abs;
using glm::clamp;
using glm::ivec2;
using glm::ivec3;
using glm::mat3;
using glm::max;
using glm::min;
using glm::mix;
using glm::uint;
using std::ceil;
using std::cos;
using std::exp;
using std::floor;
using std::pow;
using std::sin;
using std::sqrt;

// Each of these is one GPU instruction, whereas GLM's versions take two.
FUNCTION float min(float a, float b) { return fminf(a, b); }
FUNCTION float max(float a, float b) { return fmaxf(a, b); }
FUNCTION float clamp(float x, float low, float high) { return min(max(x, low), high); }

/// `Textures` samples as GL does, through `voxel(vec3)`, `table(float)` and `clearance(vec3)`.
template <class Textures>
struct Marcher {
    const Scene& scene;
    const Textures& textures;

    FUNCTION vec4 voxel(vec3 at) { return textures.voxel(at); }
    FUNCTION vec4 table(float at) { return textures.table(at); }
    FUNCTION float clearance(vec3 at) { return textures.clearance(at); }

#include "volume_march.glsl"
};

}  // namespace glcu::viewer::glsl

#undef FUNCTION
#undef UNROLLED
