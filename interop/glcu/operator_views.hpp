#pragma once

// The C++ types of an operator's attributes. Each one has the same layout as its C type in
// operator.h, which never changes, and adds the element type. The element type of an input is
// const. Nothing in this header throws or waits for the GPU.

#include "glcu/convert.hpp"
#include "glcu/operator.h"
#include "glcu/sampler.hpp"
#include "glcu/span.hpp"
#include "glcu/surface.hpp"

namespace glcu::detail {

namespace no_adl {

/// The members that all views of an image or a volume share.
struct OperatorImage : GlcuImage {
    [[nodiscard]] GLCU_HOST_DEVICE int3 extent() const { return {width, height, depth}; }
    [[nodiscard]] GLCU_HOST_DEVICE bool empty() const { return width == 0; }
    [[nodiscard]] GLCU_HOST_DEVICE bool contains(int x, int y, int z = 0) const {
        return x >= 0 && x < width && y >= 0 && y < height && z >= 0 && z < depth;
    }
};

/// An image or a volume as a surface. view() returns the equivalent glcu::Surface2D or
/// glcu::Surface3D, and read() and write() forward to it.
template <class T, Shape S>
struct OperatorSurface : OperatorImage {
    [[nodiscard]] GLCU_HOST_DEVICE Surface<T, S> view() const {
        SurfaceTarget<S> target;
        target.handles[0] = handle;
        target.extent = extent();
        return Surface<T, S>{target};
    }

#if defined(__CUDACC__)
    using Value = Mutable<T>;
    [[nodiscard]] __device__ Value read(int x, int y) const { return view().read(x, y); }
    [[nodiscard]] __device__ Value read(int x, int y, int z) const { return view().read(x, y, z); }
    __device__ void write(int x, int y, Value value) const { view().write(x, y, value); }
    __device__ void write(int x, int y, int z, Value value) const { view().write(x, y, z, value); }
#endif
};

/// An image or a volume as a sampler. view() returns the equivalent glcu::Sampler2D or
/// glcu::Sampler3D, and sample() forwards to it. An empty sampler returns zero.
template <class T, Shape S>
struct OperatorSampler : OperatorImage {
    [[nodiscard]] GLCU_HOST_DEVICE Sampler<T, S> view() const {
        SamplerTarget<S> target;
        target.handles[0] = handle;
        target.extent = extent();
        return Sampler<T, S>{target};
    }

#if defined(__CUDACC__)
    template <class... Coordinates>
    [[nodiscard]] __device__ Floats<T> sample(Coordinates... coordinates) const {
        return empty() ? Floats<T>{} : view().sample(coordinates...);
    }
#endif
};

}  // namespace no_adl

using no_adl::OperatorImage;
using no_adl::OperatorSampler;
using no_adl::OperatorSurface;

}  // namespace glcu::detail

namespace glcu::op {

/// N numbers with no padding. Access them as x, y, z and w, or by index.
template <class T, int N>
struct Tuple;

template <class T>
struct Tuple<T, 2> {
    T x, y;
    GLCU_HOST_DEVICE T& operator[](int i) { return i == 0 ? x : y; }
    GLCU_HOST_DEVICE T operator[](int i) const { return i == 0 ? x : y; }
};

template <class T>
struct Tuple<T, 3> {
    T x, y, z;
    GLCU_HOST_DEVICE T& operator[](int i) { return i == 0 ? x : i == 1 ? y : z; }
    GLCU_HOST_DEVICE T operator[](int i) const { return i == 0 ? x : i == 1 ? y : z; }
};

template <class T>
struct Tuple<T, 4> {
    T x, y, z, w;
    GLCU_HOST_DEVICE T& operator[](int i) { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
    GLCU_HOST_DEVICE T operator[](int i) const { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
};

/// An N x N matrix. m[row][column] matches the order in which the manifest lists the numbers.
template <class T, int N>
struct Matrix {
    T m[N][N];
};

/// Transforms a point by the matrix, including the perspective divide.
GLCU_HOST_DEVICE inline float3 transform_point(const GlcuTransform& transform, float3 p) {
    const auto row = [&](int i) {
        return transform.m[i] * p.x + transform.m[4 + i] * p.y + transform.m[8 + i] * p.z +
               transform.m[12 + i];
    };
    const float w = row(3);
    return {row(0) / w, row(1) / w, row(2) / w};
}

/// An image as a surface. It has extent(), empty(), contains(), read(), write() and view().
template <class T>
using Surface2D = detail::OperatorSurface<T, detail::Shape::flat>;

/// A volume as a surface, with the same members as Surface2D.
template <class T>
using Surface3D = detail::OperatorSurface<T, detail::Shape::volume>;

/// An image as a sampler. It has extent(), empty(), contains(), sample() and view().
template <class T>
using Sampler2D = detail::OperatorSampler<T, detail::Shape::flat>;

/// A volume as a sampler, with the same members as Sampler2D.
template <class T>
using Sampler3D = detail::OperatorSampler<T, detail::Shape::volume>;

/// An image or a volume in linear memory.
template <class T>
struct Linear : detail::OperatorImage {
    /// All texels, with x varying fastest.
    [[nodiscard]] GLCU_HOST_DEVICE Span<T> texels() const {
        return {static_cast<T*>(data), offset(0, 0, depth)};
    }
    /// The texel at these coordinates, which must be inside the extent.
    [[nodiscard]] GLCU_HOST_DEVICE T& at(int x, int y, int z = 0) const {
        return texels()[offset(x, y, z)];
    }

private:
    [[nodiscard]] GLCU_HOST_DEVICE size_t offset(int x, int y, int z) const {
        return static_cast<size_t>((static_cast<long long>(z) * height + y) * width + x);
    }
};

/// Named tracks of float samples, all of the same length.
template <class T>
struct Channels : GlcuChannels {
    /// The samples of one track, or an empty span if `index` is out of range.
    [[nodiscard]] GLCU_HOST_DEVICE Span<T> track(int index) const {
        if (index < 0 || index >= count) return {};
        return {data + static_cast<long long>(index) * length, static_cast<size_t>(length)};
    }
};

#if defined(__CUDACC__)
/// The calling thread's position in the whole grid.
__device__ inline int3 thread_position() {
    return {static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x),
            static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y),
            static_cast<int>(blockIdx.z * blockDim.z + threadIdx.z)};
}
#endif

}  // namespace glcu::op
