#pragma once

// Samplers read one mip level from a kernel through the texture unit, with filtering and wrapping.
//
//     __global__ void shrink(glcu::Sampler2D<const uchar4> from, glcu::Surface2D<uchar4> to) {
//         ...
//         const float4 colour = from.sample((x + 0.5F) / width, (y + 0.5F) / height);
//         to.write(x, y, glcu::to_unorm8(colour));
//     }
//
// A sampler comes from ScopedMap::sampler() or integer_sampler(), is trivially copyable, and is
// valid until the unmap. Coordinates run from 0 to 1, unless it was made with Coordinates::texels.
// The GL texture's own filter, wrap and swizzle settings are ignored. No member throws or waits.

#include "glcu/detail/base/view_handles.hpp"
#include "glcu/texel.hpp"

namespace glcu {

namespace detail {
namespace no_adl {
template <class T, Shape S, Sampled Result = Sampled::floats>
class Sampler;
}
using no_adl::Sampler;
}  // namespace detail

// These return what GLSL's texture() would, with sRGB decoded: a float, float2 or float4, according
// to the number of channels.

/// A sampler of a 2D texture or a renderbuffer: sample(u, v).
template <class T>
using Sampler2D = detail::Sampler<T, detail::Shape::flat>;

/// A sampler of a 3D texture: sample(u, v, w).
template <class T>
using Sampler3D = detail::Sampler<T, detail::Shape::volume>;

/// A sampler of an array texture: sample(u, v, layer).
template <class T>
using SamplerLayered = detail::Sampler<T, detail::Shape::layered>;

/// A sampler of a cube map: sample(x, y, z), with a direction.
template <class T>
using SamplerCube = detail::Sampler<T, detail::Shape::cube>;

// These take the same coordinates, and return the nearest texel as it is stored: a T.

template <class T>
using IntegerSampler2D = detail::Sampler<T, detail::Shape::flat, detail::Sampled::integers>;
template <class T>
using IntegerSampler3D = detail::Sampler<T, detail::Shape::volume, detail::Sampled::integers>;
template <class T>
using IntegerSamplerLayered = detail::Sampler<T, detail::Shape::layered, detail::Sampled::integers>;
template <class T>
using IntegerSamplerCube = detail::Sampler<T, detail::Shape::cube, detail::Sampled::integers>;

/// The members of all the samplers above.
template <class T, detail::Shape S, detail::Sampled Result>
class detail::no_adl::Sampler {
    static_assert(RequireTexel<T>::satisfied);
    static_assert(Result == Sampled::floats ||
                      ChannelTraits<ChannelOf<T>>::kind != ChannelKind::floating,
                  "glcu: an integer sampler needs a texel type with integer channels");

    /// What sample() returns. nvcc 12.0 would warn about a [[nodiscard]] auto function.
    using Value = typename BySampled<Result, Floats<T>, Mutable<T>>::Type;

public:
    /// A placeholder, which must not be sampled.
    constexpr Sampler() = default;
    GLCU_HOST_DEVICE constexpr explicit Sampler(const SamplerTarget<S>& target) : target_{target} {}

    /// A sampler never writes, so samplers of T and of const T convert to each other.
    template <class From, EnableIf<adds_const<From, T> || adds_const<T, From>> = 0>
    GLCU_HOST_DEVICE constexpr Sampler(const Sampler<From, S, Result>& other)
        : target_{other.target_} {}

    /// The size of the sampled level, in texels. A sampler of a 0x0 texture returns zero
    /// everywhere.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr int3 extent() const { return target_.extent; }

    /// The CUDA texture object. For a cube map it is that of the first face. That of an array
    /// texture always takes normalised coordinates.
    [[nodiscard]] GLCU_HOST_DEVICE constexpr cudaTextureObject_t handle() const {
        return target_.handles[0];
    }

#if defined(__CUDACC__)
    template <Shape Is = S, EnableIf<Is == Shape::flat> = 0>
    [[nodiscard]] __device__ Value sample(float u, float v) const {
        return result(tex2D<Fetched>(handle(), u, v));
    }

    template <Shape Is = S, EnableIf<Is == Shape::volume> = 0>
    [[nodiscard]] __device__ Value sample(float u, float v, float w) const {
        return result(tex3D<Fetched>(handle(), u, v, w));
    }

    /// A layer outside the array is clamped, as in GLSL.
    template <Shape Is = S, EnableIf<Is == Shape::layered> = 0>
    [[nodiscard]] __device__ Value sample(float u, float v, int layer) const {
        return result(tex2DLayered<Fetched>(handle(), normalised(u, extent().x),
                                            normalised(v, extent().y),
                                            max(0, min(layer, extent().z - 1))));
    }

    /// GLSL would round a fractional layer and C++ would truncate it, so convert it yourself.
    template <class Layer, EnableIf<S == Shape::layered && is_fractional<Layer>> = 0>
    __device__ void sample(float u, float v, Layer layer) const = delete;

    /// Takes a direction. Filtering stays within a face, as in GL without seamless cube maps.
    template <Shape Is = S, EnableIf<Is == Shape::cube> = 0>
    [[nodiscard]] __device__ Value sample(float x, float y, float z) const {
        const FacePoint point = point_on_cube(x, y, z);
        return result(tex2D<Fetched>(pick(target_.handles, point.face), point.u, point.v));
    }
#endif

private:
    template <class, Shape, Sampled>
    friend class Sampler;

#if defined(__CUDACC__)
    /// The type that the sampler asks the texture unit for.
    using Fetched = typename BySampled<Result, Floats<T>, uint4>::Type;

    __device__ static Floats<T> result(Floats<T> floats) { return floats; }

    /// The texture unit widens every integer channel to 32 bits.
    __device__ static Mutable<T> result(uint4 wide) {
        const unsigned all[]{wide.x, wide.y, wide.z, wide.w};
        ChannelOf<T> channels[TexelTraits<Mutable<T>>::channels];
        for (int i = 0; i < TexelTraits<Mutable<T>>::channels; ++i)
            channels[i] = static_cast<ChannelOf<T>>(all[i]);
        return detail::same_bytes<Mutable<T>>(channels);
    }

    /// The nearest filter aims at the texel's centre, so that rounding cannot pick its neighbour.
    [[nodiscard]] __device__ float normalised(float coordinate, int size) const {
        if (target_.rescale == Rescale::none) return coordinate;
        if (target_.rescale == Rescale::nearest) coordinate = floorf(coordinate) + 0.5F;
        return coordinate / static_cast<float>(size);
    }
#endif

    SamplerTarget<S> target_;
};

}  // namespace glcu
