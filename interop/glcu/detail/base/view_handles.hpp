#pragma once

// The CUDA handles inside surfaces and samplers. They do not depend on the texel type. Kernels that
// were compiled with an earlier release take these as arguments, so their layouts must not change.

#include "glcu/detail/base/config.hpp"

struct cudaArray;

namespace glcu::detail {

/// How a shader interprets the stored bits.
enum class Encoding : unsigned char { normalised, srgb, floating, integer };

/// A surface has one array. That of a cube map has one for each face, because the driver gives no
/// usable array for a whole GL cube map.
template <Shape S>
struct SurfaceTarget {
    static constexpr int most_parts = S == Shape::layered ? cube_faces : 1;

    cudaSurfaceObject_t handles[most_parts]{};
    cudaArray* arrays[most_parts]{};
    int3 extent{};
    int layer = -1;  ///< The index, if this 2D surface is one layer of a layered array.
    bool by_face = false;
    Encoding encoding = Encoding::normalised;
};

/// Surface instructions move bytes without converting them, so one type serves each texel size.
// clang-format off
template <size_t Bytes> struct WordOfSize {};
template <> struct WordOfSize<1>  { using Type = unsigned char; };
template <> struct WordOfSize<2>  { using Type = unsigned short; };
template <> struct WordOfSize<4>  { using Type = unsigned; };
template <> struct WordOfSize<8>  { using Type = uint2; };
template <> struct WordOfSize<16> { using Type = uint4; };
// clang-format on

/// A layered sampler is made from a mipmapped array, for which CUDA takes only normalised
/// coordinates. This says whether sample() must convert texel coordinates, and for which filter.
enum class Rescale { none, linear, nearest };

/// A sampler has one texture object, or for a cube map one for each face.
template <Shape S>
struct SamplerTarget {
    static constexpr int parts = S == Shape::cube ? cube_faces : 1;

    cudaTextureObject_t handles[parts]{};
    int3 extent{};
    Rescale rescale = Rescale::none;
};

/// A mip sampler has one texture object, or for a cube map one for each face of each level.
template <Shape S>
struct MipSamplerTarget {
    static constexpr int most_levels = 16;
    static constexpr int parts = S == Shape::cube ? cube_faces * most_levels : 1;

    cudaTextureObject_t handles[parts]{};
    int3 extent{};
    int levels = 0;
    bool blends_levels = false;
};

/// What a sampler returns: floats as from GLSL's sampler2D, or integers as from its usampler2D.
enum class Sampled { floats, integers };

/// Chooses a type by the kind of sampler.
// clang-format off
template <Sampled, class Floats, class Integers> struct BySampled                             { using Type = Floats; };
template <class Floats, class Integers> struct BySampled<Sampled::integers, Floats, Integers> { using Type = Integers; };
// clang-format on

template <class Number>
constexpr bool is_fractional = false;
template <>
inline constexpr bool is_fractional<float> = true;
template <>
inline constexpr bool is_fractional<double> = true;

#if defined(__CUDACC__)

/// A face of a cube map, and normalised coordinates on it.
struct FacePoint {
    int face;
    float u, v;
};

/// The longest component of the direction picks the face, and the other two are oriented as GL
/// defines.
__device__ inline FacePoint point_on_cube(float x, float y, float z) {
    int face = 0;
    float3 local{};
    if (fabsf(z) >= fabsf(x) && fabsf(z) >= fabsf(y)) {
        face = z < 0 ? 5 : 4;
        local = {z < 0 ? -x : x, -y, z};
    } else if (fabsf(y) >= fabsf(x)) {
        face = y < 0 ? 3 : 2;
        local = {x, y < 0 ? -z : z, y};
    } else {
        face = x < 0 ? 1 : 0;
        local = {x < 0 ? z : -z, -y, x};
    }
    const float scale = 0.5F / fabsf(local.z);
    return {face, local.x * scale + 0.5F, local.y * scale + 0.5F};
}

#endif

}  // namespace glcu::detail
