#pragma once

// What glcu::transfer does to one value: it decodes the stored bits, adjusts the number and encodes
// it again. All the kernels use these functions, so they give the same bits, and the tests also run
// them on the host.

#include <cmath>
#include <type_traits>

#include "glcu/convert.hpp"
#include "glcu/transfer_options.hpp"

#if defined(__CUDA_ARCH__)
#define GLCU_UNROLL _Pragma("unroll")
#define GLCU_NO_UNROLL _Pragma("unroll 1")
#else
#define GLCU_UNROLL
#define GLCU_NO_UNROLL
#endif

namespace glcu::detail {

/// How a value is stored, and what number its bits stand for.
enum class Scalar {
    unorm8,
    unorm16,
    uint8,
    uint16,
    uint32,
    int8,
    int16,
    int32,
    float16,
    bfloat16,
    float32,
    float64,
};

GLCU_HOST_DEVICE constexpr int size_of(Scalar scalar) {
    if (scalar == Scalar::unorm8 || scalar == Scalar::uint8 || scalar == Scalar::int8) return 1;
    if (scalar == Scalar::uint32 || scalar == Scalar::int32 || scalar == Scalar::float32) return 4;
    return scalar == Scalar::float64 ? 8 : 2;
}

/// Whether a float cannot hold every value of this type.
GLCU_HOST_DEVICE constexpr bool needs_double(Scalar scalar) {
    return scalar == Scalar::uint32 || scalar == Scalar::int32 || scalar == Scalar::float64;
}

/// The bits of one value of any type, in the low bytes.
using ScalarBits = unsigned long long;

/// How one channel of the destination is made.
struct ChannelRule {
    int source = -1;          ///< The index of the source's channel, or -1 for `constant`.
    ScalarBits constant = 0;  ///< Already in the destination's type.
    bool adjusts = false;     ///< Whether any of the next three has an effect.
    Srgb srgb = Srgb::keep;
    float scale = 1;
    float bias = 0;
    float4 yuv{};  ///< For video: the weights of the stored Y, Cb and Cr, and a constant term.
};

// Floats from 2^23 to 2^24 are whole numbers that sit in the low bits of the mantissa. Converting
// through them takes one addition, where the GPU's conversion instructions run at an eighth of the
// rate.
constexpr float two_to_23 = 8388608.0F;
constexpr unsigned two_to_23_bits = 0x4B000000U;

/// `value` is less than 2^23.
GLCU_HOST_DEVICE inline float small_to_float(unsigned value) {
    return detail::same_bytes<float>(value | two_to_23_bits) - two_to_23;
}

/// Clamps to 0..1. NaN becomes 0.
GLCU_HOST_DEVICE inline float saturate(float value) {
#if defined(__CUDA_ARCH__)
    return __saturatef(value);
#else
    return value > 0 ? fminf(value, 1) : 0;
#endif
}

/// Gives the same as `value / float(Steps)`, with the reciprocal split into two floats.
template <unsigned Steps>
GLCU_HOST_DEVICE float from_unorm(unsigned value) {
    constexpr auto high = static_cast<float>(1.0 / Steps);
    constexpr auto low = static_cast<float>(1.0 / Steps - static_cast<double>(high));
    const float number = small_to_float(value);
    return fmaf(number, high, number * low);
}

/// Gives the same as to_unorm8() and to_unorm16().
template <unsigned Steps>
GLCU_HOST_DEVICE unsigned to_unorm(float value) {
#if defined(__CUDA_ARCH__)
    return __float_as_uint(__fadd_rn(__fmul_rn(__saturatef(value), Steps), two_to_23)) & Steps;
#else
    return quantise(value, Steps);
#endif
}

template <unsigned Steps>
GLCU_HOST_DEVICE unsigned to_unorm(double value) {
    return value > 0 ? static_cast<unsigned>(rint(fmin(value, 1.0) * Steps)) : 0;
}

/// Rounds to the nearest integer from `low` to `high`. NaN becomes 0.
GLCU_HOST_DEVICE inline unsigned to_integer(float value, float low, float high) {
    if (value != value) return 0;  // NOLINT(misc-redundant-expression)
    return static_cast<unsigned>(static_cast<int>(rintf(fminf(fmaxf(value, low), high))));
}

GLCU_HOST_DEVICE inline unsigned to_integer(double value, double low, double high) {
    if (value != value) return 0;  // NOLINT(misc-redundant-expression)
    return static_cast<unsigned>(static_cast<long long>(rint(fmin(fmax(value, low), high))));
}

/// Narrows to a float that will be rounded again. An inexact result gets an odd mantissa, which
/// keeps the second rounding from mistaking it for a tie.
GLCU_HOST_DEVICE inline float round_to_odd(double value) {
    const auto nearest = static_cast<float>(value);
    const double error = fabs(static_cast<double>(nearest)) - fabs(value);
    auto bits = detail::same_bytes<unsigned>(nearest);
    if (error > 0) bits = (bits - 1) | 1U;
    if (error < 0) bits |= 1U;
    return detail::same_bytes<float>(bits);
}

GLCU_HOST_DEVICE inline float round_to_odd(float value) { return value; }

GLCU_HOST_DEVICE inline unsigned to_bfloat16(float value) {
    const auto bits = detail::same_bytes<unsigned>(value);
    if ((bits & 0x7FFFFFFFU) > 0x7F800000U) return 0x7FFFU;
    return (bits + 0x7FFFU + (bits >> 16U & 1U)) >> 16U;
}

/// The number that `bits` stand for. Where `scalar` is a constant, only its case is compiled.
template <class Real>
GLCU_HOST_DEVICE Real decode(Scalar scalar, ScalarBits bits) {
    const auto word = static_cast<unsigned>(bits);
    if constexpr (std::is_same_v<Real, double>) {
        switch (scalar) {
            case Scalar::unorm8: return word * (1.0 / 255);
            case Scalar::unorm16: return word * (1.0 / 65535);
            case Scalar::uint32: return word;
            case Scalar::int32: return static_cast<int>(word);
            case Scalar::float64: return detail::same_bytes<double>(bits);
            default: return static_cast<double>(decode<float>(scalar, bits));
        }
    } else {
        switch (scalar) {
            case Scalar::unorm8: return from_unorm<255>(word);
            case Scalar::unorm16: return from_unorm<65535>(word);
            case Scalar::int8: return small_to_float(word ^ 0x80U) - 128;
            case Scalar::int16: return small_to_float(word ^ 0x8000U) - 32768;
            case Scalar::float16:
                return __half2float(detail::same_bytes<__half>(static_cast<unsigned short>(word)));
            case Scalar::bfloat16: return detail::same_bytes<float>(word << 16U);
            case Scalar::float32: return detail::same_bytes<float>(word);
            default: return small_to_float(word);
        }
    }
}

/// The bits of the value of type `scalar` that is nearest to `value`.
template <class Real>
GLCU_HOST_DEVICE ScalarBits encode(Scalar scalar, Real value) {
    if constexpr (std::is_same_v<Real, double>) {
        if (scalar == Scalar::float64) return detail::same_bytes<ScalarBits>(value);
        if (scalar == Scalar::uint32) return to_integer(value, 0.0, 4294967295.0);
        if (scalar == Scalar::int32) return to_integer(value, -2147483648.0, 2147483647.0);
    }
    switch (scalar) {
        case Scalar::unorm8: return to_unorm<255>(value);
        case Scalar::unorm16: return to_unorm<65535>(value);
        case Scalar::uint8: return to_integer(value, Real{0}, Real{255});
        case Scalar::uint16: return to_integer(value, Real{0}, Real{65535});
        case Scalar::int8: return to_integer(value, Real{-128}, Real{127}) & 0xFFU;
        case Scalar::int16: return to_integer(value, Real{-32768}, Real{32767}) & 0xFFFFU;
        case Scalar::float16:
            return detail::same_bytes<unsigned short>(__float2half_rn(round_to_odd(value)));
        case Scalar::bfloat16: return to_bfloat16(round_to_odd(value));
        default: return detail::same_bytes<unsigned>(static_cast<float>(value));
    }
}

GLCU_HOST_DEVICE inline float fast_power(float base, float exponent) {
#if defined(__CUDA_ARCH__)
    // __powf does the same, but its handling of denormals triples the code. sRGB has no use for it.
    float result = 0;
    asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(base));
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(result * exponent));
    return result;
#else
    return powf(base, exponent);
#endif
}

// Both directions clamp to 0..1 first, as GL does.

GLCU_HOST_DEVICE inline float srgb_to_linear(float value) {
    const float v = saturate(value);
    const float curve = fast_power(fmaf(v - 1, 1 / 1.055F, 1), 2.4F);
    return v <= 0.04045F ? v * (1 / 12.92F) : curve;
}

GLCU_HOST_DEVICE inline float linear_to_srgb(float value) {
    const float v = saturate(value);
    const float curve = fmaf(fast_power(v, 1 / 2.4F) - 1, 1.055F, 1);
    return v < 0.0031308F ? v * 12.92F : curve;
}

/// Applies the options to `Count` values of one channel.
template <class Real, int Count>
GLCU_HOST_DEVICE void adjust(const ChannelRule& rule, Real (&values)[Count]) {
    if (!rule.adjusts) return;
    if (rule.srgb == Srgb::decode) {
        GLCU_UNROLL
        for (Real& value : values) value = srgb_to_linear(static_cast<float>(value));
    }
    GLCU_UNROLL
    for (Real& value : values) {
        if constexpr (std::is_same_v<Real, float>) {
            value = fmaf(value, rule.scale, rule.bias);
        } else {
            value = fma(value, static_cast<double>(rule.scale), static_cast<double>(rule.bias));
        }
    }
    if (rule.srgb == Srgb::encode) {
        GLCU_UNROLL
        for (Real& value : values) value = linear_to_srgb(static_cast<float>(value));
    }
}

/// One of red, green and blue, from the stored samples of a video frame.
GLCU_HOST_DEVICE inline float from_yuv(const ChannelRule& rule, float y, float cb, float cr) {
    return saturate(fmaf(y, rule.yuv.x, fmaf(cb, rule.yuv.y, fmaf(cr, rule.yuv.z, rule.yuv.w))));
}

}  // namespace glcu::detail
