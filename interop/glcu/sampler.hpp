#pragma once

#include "glcu/texel.hpp"

namespace glcu {

namespace detail {

/// The class behind Sampler2D, Sampler3D, SamplerLayered and SamplerCube.
template <Texel T, Shape S>
class Sampler {
public:
    constexpr Sampler() = default;
    GLCU_HOST_DEVICE constexpr Sampler(cudaTextureObject_t handle, int3 extent)
        : handle_{handle}, extent_{extent} {}

    /// A sampler never writes, so those of T and const T convert both ways.
    template <class From>
        requires AddsConst<From, T> || AddsConst<T, From>
    GLCU_HOST_DEVICE constexpr Sampler(const Sampler<From, S>& other)
        : handle_{other.handle()}, extent_{other.extent()} {}

    /// Of the sampled level, in texels.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr int3 extent() const { return extent_; }

    /// The CUDA texture object, which takes normalised coordinates.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr cudaTextureObject_t handle() const { return handle_; }

#if defined(__CUDACC__)
    [[nodiscard]] __device__ Floats<T> sample(float u, float v) const
        requires(S == Shape::flat)
    {
        return tex2D<Floats<T>>(handle_, u, v);
    }

    [[nodiscard]] __device__ Floats<T> sample(float u, float v, float w) const
        requires(S == Shape::volume)
    {
        return tex3D<Floats<T>>(handle_, u, v, w);
    }

    /// A layer outside the array is clamped to it, as in GLSL.
    [[nodiscard]] __device__ Floats<T> sample(float u, float v, int layer) const
        requires(S == Shape::layered)
    {
        return tex2DLayered<Floats<T>>(handle_, u, v, max(0, min(layer, extent_.z - 1)));
    }

    /// Takes a direction. Filtering stays within a face, as in GL without seamless cube maps.
    [[nodiscard]] __device__ Floats<T> sample(float x, float y, float z) const
        requires(S == Shape::cube)
    {
        return texCubemap<Floats<T>>(handle_, x, y, z);
    }
#endif

private:
    cudaTextureObject_t handle_ = 0;
    int3 extent_{};
};

}  // namespace detail

// Samplers filter one mip level from a kernel. They are trivially copyable and valid until the
// unmap. sample() takes coordinates in 0..1 and gives what GLSL's texture() would, with sRGB
// decoded: a float, float2 or float4, by the number of channels. The GL texture's own filter, wrap
// and swizzle settings play no part.

template <class T>
using Sampler2D = detail::Sampler<T, detail::Shape::flat>;

template <class T>
using Sampler3D = detail::Sampler<T, detail::Shape::volume>;

template <class T>
using SamplerLayered = detail::Sampler<T, detail::Shape::layered>;

template <class T>
using SamplerCube = detail::Sampler<T, detail::Shape::cube>;

}  // namespace glcu
