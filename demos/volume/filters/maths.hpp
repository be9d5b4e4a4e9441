#pragma once

// The arithmetic of the filters, shared by the kernels and the host reference. Every fused
// multiply-add is explicit, so that they agree bit for bit.

#include <cfloat>
#include <cmath>
#include <limits>
#include <type_traits>
#include <vector>

#include <glcu/convert.hpp>

#include "volume/filters/filters.hpp"

// Arrays stay in registers only if their loops are unrolled. Host compilers lack the pragma.
#if defined(__CUDA_ARCH__)
#define FILTERS_UNROLL _Pragma("unroll")
#else
#define FILTERS_UNROLL
#endif

namespace demo::volume::filters {

template <Voxel T>
inline constexpr bool is_float = std::is_same_v<T, float>;

/// The stored number that a shader samples as 1.
template <Voxel T>
inline constexpr float full_scale = is_float<T> ? 1 : std::numeric_limits<T>::max();

/// The type in which voxels are summed and compared.
template <Voxel T>
using Number = std::conditional_t<is_float<T>, float, unsigned>;

template <Voxel T>
GLCU_HOST_DEVICE Number<T> number(T voxel) {
    if constexpr (is_float<T>) {
        return fabsf(voxel) > 0 && fabsf(voxel) <= FLT_MAX ? voxel : 0;  // -0 becomes 0 too.
    } else {
        return voxel;
    }
}

/// Rounds a non-negative sampled value to the nearest voxel.
template <Voxel T>
GLCU_HOST_DEVICE T nearest_voxel(float value) {
    if constexpr (is_float<T>) {
        return fminf(value, FLT_MAX);
    } else if constexpr (sizeof(T) == 1) {
        return glcu::to_unorm8(value);
    } else {
        return glcu::to_unorm16(value);
    }
}

/// The whole number nearest to the root of `square`, which is at most 2^32, in the result's low 23
/// bits. The GPU's approximate root gives a whole part that is off only next to a whole number, so
/// an exact comparison with the next half settles the result alike on the host and the device.
GLCU_HOST_DEVICE inline unsigned rounded_root(float square) {
#if defined(__CUDA_ARCH__)
    float root = 0;
    asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(square));
    const float offset_whole = __fadd_rd(root, 0x1p23F);
    const unsigned whole = __float_as_uint(offset_whole);
    const float half = offset_whole - (0x1p23F - 0.5F);
#else
    const auto whole = static_cast<unsigned>(sqrtf(square));
    const float half = static_cast<float>(whole) + 0.5F;
#endif
    return whole + (fmaf(-half, half, square) >= 0 ? 1 : 0);
}

// A stencil computes one voxel from `at(dx, dy, dz)`, which returns the voxel at that offset.

template <Voxel T>
class WindowStencil {
public:
    explicit WindowStencil(WindowLevel window)
        : low_{(window.level - window.width / 2) * full_scale<T>},
          scale_{1 / (window.width * full_scale<T>)} {}

    template <class At>
    GLCU_HOST_DEVICE T operator()(At at) const {
        const float value = (static_cast<float>(at(0, 0, 0)) - low_) * scale_;
        return nearest_voxel<T>(value > 0 ? fminf(value, 1) : 0);
    }

private:
    float low_;
    float scale_;
};

template <Voxel T>
class GradientStencil {
public:
    explicit GradientStencil(Gradient gradient) {
        // An infinite scale would turn a difference of 0 into NaN.
        const auto scale = [&](float spacing) {
            return fminf(gradient.gain / 2 / spacing, FLT_MAX);
        };
        scale_ = {scale(gradient.spacing.x), scale(gradient.spacing.y), scale(gradient.spacing.z)};
    }

    template <class At>
    GLCU_HOST_DEVICE T operator()(At at) const {
        const auto rise = [&](int dx, int dy, int dz) {
            return static_cast<float>(at(dx, dy, dz)) - static_cast<float>(at(-dx, -dy, -dz));
        };
        const float x = rise(1, 0, 0) * scale_.x;
        const float y = rise(0, 1, 0) * scale_.y;
        const float z = rise(0, 0, 1) * scale_.z;
        const float square = fmaf(x, x, fmaf(y, y, z * z));
        if constexpr (is_float<T>) {
            return nearest_voxel<T>(sqrtf(square));
        } else {
            return static_cast<T>(rounded_root(fminf(square, full_scale<T> * full_scale<T>)));
        }
    }

private:
    float3 scale_{};
};

enum class Axis { x, y, z };

// The radii of the blur kernels, in voxels. Measured to the far face of the last voxel, the one
// that is chosen covers at least three sigmas.
inline constexpr int short_reach = 4;
inline constexpr int long_reach = 12;

/// One pass of a blur. The weights of integer voxels are fixed-point, with as many fraction bits as
/// a voxel has bits. Over both sides the weights add up to exactly 1.
template <Voxel T>
struct BlurPass {
    static constexpr int fraction_bits = is_float<T> ? 24 : 8 * static_cast<int>(sizeof(T));

    Axis axis = Axis::x;
    int reach = short_reach;
    Number<T> weights[long_reach + 1]{};  ///< Indexed by the distance from the centre.

    /// Returns `sum` plus the weighted sum of `at(-Reach)` to `at(Reach)`.
    template <int Reach, class At>
    GLCU_HOST_DEVICE Number<T> weigh(Number<T> sum, At at) const {
        if constexpr (is_float<T>) {
            FILTERS_UNROLL
            for (int i = -Reach; i <= Reach; ++i) sum = fmaf(weights[i < 0 ? -i : i], at(i), sum);
            return fmaxf(fminf(sum, FLT_MAX), -FLT_MAX);
        } else {
            FILTERS_UNROLL
            for (int i = 1; i <= Reach; ++i) sum += weights[i] * (at(-i) + at(i));
            return sum + weights[0] * at(0);
        }
    }
};

/// Returns one pass for each axis whose sigma is above 0. If there is none, it returns one pass
/// that copies the finite voxels.
template <Voxel T>
std::vector<BlurPass<T>> passes_of(const Blur& blur);

}  // namespace demo::volume::filters
