#pragma once

#include "glcu/texel.hpp"

namespace glcu {

namespace detail {

template <class Number>
constexpr bool is_fractional = false;
template <>
inline constexpr bool is_fractional<float> = true;
template <>
inline constexpr bool is_fractional<double> = true;

/// One texture object, or for a cube map one a face.
template <Shape S>
struct SamplerTarget {
    static constexpr int parts = S == Shape::cube ? cube_faces : 1;

    cudaTextureObject_t handles[parts]{};
    int3 extent{};
};

namespace no_adl {

/// The class behind Sampler2D, Sampler3D, SamplerLayered and SamplerCube.
template <Texel T, Shape S>
class Sampler {
public:
    /// A placeholder, which must not be sampled.
    constexpr Sampler() = default;
    GLCU_HOST_DEVICE constexpr explicit Sampler(const SamplerTarget<S>& target) : target_{target} {}

    /// A sampler never writes, so those of T and const T convert both ways.
    template <class From>
        requires AddsConst<From, T> || AddsConst<T, From>
    GLCU_HOST_DEVICE constexpr Sampler(const Sampler<From, S>& other) : target_{other.target_} {}

    /// Of the sampled level, in texels.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr int3 extent() const { return target_.extent; }

    /// The CUDA texture object, which takes normalised coordinates. A cube map's is its first
    /// face's.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr cudaTextureObject_t handle() const {
        return target_.handles[0];
    }

#if defined(__CUDACC__)
    [[nodiscard]] __device__ Floats<T> sample(float u, float v) const
        requires(S == Shape::flat)
    {
        return tex2D<Floats<T>>(handle(), u, v);
    }

    [[nodiscard]] __device__ Floats<T> sample(float u, float v, float w) const
        requires(S == Shape::volume)
    {
        return tex3D<Floats<T>>(handle(), u, v, w);
    }

    /// A layer outside the array is clamped to it, as in GLSL.
    [[nodiscard]] __device__ Floats<T> sample(float u, float v, int layer) const
        requires(S == Shape::layered)
    {
        return tex2DLayered<Floats<T>>(handle(), u, v, max(0, min(layer, extent().z - 1)));
    }

    /// GLSL would round such a layer, and C++ truncate it. Convert it yourself.
    template <class Layer>
        requires(S == Shape::layered && is_fractional<Layer>)
    __device__ void sample(float u, float v, Layer layer) const = delete;

    /// Takes a direction. Filtering stays within a face, as in GL without seamless cube maps.
    [[nodiscard]] __device__ Floats<T> sample(float x, float y, float z) const
        requires(S == Shape::cube)
    {
        // The longest component picks the face, and the other two are turned as GL defines.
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
        return tex2D<Floats<T>>(pick(target_.handles, face), local.x * scale + 0.5F,
                                local.y * scale + 0.5F);
    }
#endif

private:
    template <Texel, Shape>
    friend class Sampler;

    SamplerTarget<S> target_;
};

}  // namespace no_adl

using no_adl::Sampler;

}  // namespace detail

// Samplers filter one mip level from a kernel. They are trivially copyable and valid until the
// unmap. sample() takes coordinates in 0..1 and gives what GLSL's texture() would, with sRGB
// decoded: a float, float2 or float4, by the number of channels. The GL texture's own filter, wrap
// and swizzle settings play no part. No member throws or waits.

/// Of a 2D texture or a renderbuffer: sample(u, v).
template <class T>
using Sampler2D = detail::Sampler<T, detail::Shape::flat>;

/// Of a 3D texture: sample(u, v, w).
template <class T>
using Sampler3D = detail::Sampler<T, detail::Shape::volume>;

/// Of an array: sample(u, v, layer).
template <class T>
using SamplerLayered = detail::Sampler<T, detail::Shape::layered>;

/// Of a cube map: sample(x, y, z), with a direction.
template <class T>
using SamplerCube = detail::Sampler<T, detail::Shape::cube>;

}  // namespace glcu
