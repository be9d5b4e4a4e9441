#pragma once

// Mip samplers read all the mip levels of a texture from a kernel, like GLSL's textureLod().
//
//     const auto sky = mapped.mip_sampler(cube);
//     ...
//     const float4 reflection = sky.sample(direction.x, direction.y, direction.z, roughness * 8);
//
// The last argument of sample() is the level of detail, which is clamped to the levels that exist.
// The other coordinates are normalised, and the result is that of the samplers in sampler.hpp. A
// mip sampler is trivially copyable and valid until the unmap. No member throws or waits.

#include "glcu/detail/base/view_handles.hpp"
#include "glcu/texel.hpp"

namespace glcu {

namespace detail {
namespace no_adl {
template <class T, Shape S>
class MipSampler;
}
using no_adl::MipSampler;
}  // namespace detail

/// A mip sampler of a 2D texture: sample(u, v, lod).
template <class T>
using MipSampler2D = detail::MipSampler<T, detail::Shape::flat>;

/// A mip sampler of a 3D texture: sample(u, v, w, lod).
template <class T>
using MipSampler3D = detail::MipSampler<T, detail::Shape::volume>;

/// A mip sampler of an array texture: sample(u, v, layer, lod).
template <class T>
using MipSamplerLayered = detail::MipSampler<T, detail::Shape::layered>;

/// A mip sampler of a cube map: sample(x, y, z, lod), with a direction.
template <class T>
using MipSamplerCube = detail::MipSampler<T, detail::Shape::cube>;

/// The members of all four.
template <class T, detail::Shape S>
class detail::no_adl::MipSampler {
    static_assert(RequireTexel<T>::satisfied);

public:
    /// A placeholder, which must not be sampled.
    constexpr MipSampler() = default;
    GLCU_HOST_DEVICE constexpr explicit MipSampler(const MipSamplerTarget<S>& target)
        : target_{target} {}

    /// Mip samplers of T and of const T convert to each other.
    template <class From, EnableIf<adds_const<From, T> || adds_const<T, From>> = 0>
    GLCU_HOST_DEVICE constexpr MipSampler(const MipSampler<From, S>& other)
        : target_{other.target_} {}

    /// The size of level 0, in texels.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr int3 extent() const { return target_.extent; }

    [[nodiscard]] GLCU_HOST_DEVICE constexpr int levels() const { return target_.levels; }

    /// The CUDA texture object, for tex2DLod, tex2DGrad and the like. For a cube map it is that of
    /// level 0 of the first face.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr cudaTextureObject_t handle() const {
        return target_.handles[0];
    }

#if defined(__CUDACC__)
    template <Shape Is = S, EnableIf<Is == Shape::flat> = 0>
    [[nodiscard]] __device__ Floats<T> sample(float u, float v, float lod) const {
        return tex2DLod<Floats<T>>(handle(), u, v, lod);
    }

    template <Shape Is = S, EnableIf<Is == Shape::volume> = 0>
    [[nodiscard]] __device__ Floats<T> sample(float u, float v, float w, float lod) const {
        return tex3DLod<Floats<T>>(handle(), u, v, w, lod);
    }

    /// A layer outside the array is clamped, as in GLSL.
    template <Shape Is = S, EnableIf<Is == Shape::layered> = 0>
    [[nodiscard]] __device__ Floats<T> sample(float u, float v, int layer, float lod) const {
        return tex2DLayeredLod<Floats<T>>(handle(), u, v, max(0, min(layer, extent().z - 1)), lod);
    }

    /// GLSL would round a fractional layer and C++ would truncate it, so convert it yourself.
    template <class Layer, EnableIf<S == Shape::layered && is_fractional<Layer>> = 0>
    __device__ void sample(float u, float v, Layer layer, float lod) const = delete;

    /// Each face of each level has its own texture object, so this blends two levels itself.
    template <Shape Is = S, EnableIf<Is == Shape::cube> = 0>
    [[nodiscard]] __device__ Floats<T> sample(float x, float y, float z, float lod) const {
        const FacePoint point = point_on_cube(x, y, z);
        const auto fetch = [&](int level) {
            return tex2D<Floats<T>>(target_.handles[level * cube_faces + point.face], point.u,
                                    point.v);
        };
        lod = fminf(fmaxf(lod, 0.0F), static_cast<float>(levels() - 1));
        const float finer = target_.blends_levels ? floorf(lod) : ceilf(lod - 0.5F);
        const Floats<T> near_texel = fetch(static_cast<int>(finer));
        if (!target_.blends_levels || lod == finer) return near_texel;
        return blend(near_texel, fetch(static_cast<int>(finer) + 1), lod - finer);
    }
#endif

private:
    template <class, Shape>
    friend class MipSampler;

#if defined(__CUDACC__)
    __device__ static float blend(float a, float b, float t) { return a + (b - a) * t; }
    __device__ static float2 blend(float2 a, float2 b, float t) {
        return {blend(a.x, b.x, t), blend(a.y, b.y, t)};
    }
    __device__ static float4 blend(float4 a, float4 b, float t) {
        return {blend(a.x, b.x, t), blend(a.y, b.y, t), blend(a.z, b.z, t), blend(a.w, b.w, t)};
    }
#endif

    MipSamplerTarget<S> target_;
};

}  // namespace glcu
