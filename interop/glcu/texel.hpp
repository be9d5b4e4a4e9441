#pragma once

#include <cuda_fp16.h>

#include "glcu/detail/base/channels.hpp"

namespace glcu {

/// The texel of GL_RGBA16F.
struct alignas(8) Half4 {
    __half x, y, z, w;
};

/// Specialise this to use your own type as a texel, most simply by deriving from TexelOf:
///
///     template <> struct glcu::TexelTraits<Colour> : glcu::TexelOf<float, 4> {};
template <class T>
struct TexelTraits {};

/// A texel of 1, 2 or 4 channels, each a float, a __half or an integer of up to 32 bits.
template <class ChannelType, int Channels>
struct TexelOf {
    using Channel = ChannelType;
    static constexpr int channels = Channels;
};

// clang-format off
template <> struct TexelTraits<unsigned char>  : TexelOf<unsigned char, 1> {};
template <> struct TexelTraits<uchar1>         : TexelOf<unsigned char, 1> {};
template <> struct TexelTraits<uchar2>         : TexelOf<unsigned char, 2> {};
template <> struct TexelTraits<uchar4>         : TexelOf<unsigned char, 4> {};
template <> struct TexelTraits<char>           : TexelOf<detail::PlainChar, 1> {};
template <> struct TexelTraits<signed char>    : TexelOf<signed char, 1> {};
template <> struct TexelTraits<char1>          : TexelOf<signed char, 1> {};
template <> struct TexelTraits<char2>          : TexelOf<signed char, 2> {};
template <> struct TexelTraits<char4>          : TexelOf<signed char, 4> {};
template <> struct TexelTraits<unsigned short> : TexelOf<unsigned short, 1> {};
template <> struct TexelTraits<ushort1>        : TexelOf<unsigned short, 1> {};
template <> struct TexelTraits<ushort2>        : TexelOf<unsigned short, 2> {};
template <> struct TexelTraits<ushort4>        : TexelOf<unsigned short, 4> {};
template <> struct TexelTraits<short>          : TexelOf<short, 1> {};
template <> struct TexelTraits<short1>         : TexelOf<short, 1> {};
template <> struct TexelTraits<short2>         : TexelOf<short, 2> {};
template <> struct TexelTraits<short4>         : TexelOf<short, 4> {};
template <> struct TexelTraits<unsigned>       : TexelOf<unsigned, 1> {};
template <> struct TexelTraits<uint1>          : TexelOf<unsigned, 1> {};
template <> struct TexelTraits<uint2>          : TexelOf<unsigned, 2> {};
template <> struct TexelTraits<uint4>          : TexelOf<unsigned, 4> {};
template <> struct TexelTraits<int>            : TexelOf<int, 1> {};
template <> struct TexelTraits<int1>           : TexelOf<int, 1> {};
template <> struct TexelTraits<int2>           : TexelOf<int, 2> {};
template <> struct TexelTraits<int4>           : TexelOf<int, 4> {};
template <> struct TexelTraits<__half>         : TexelOf<__half, 1> {};
template <> struct TexelTraits<__half2>        : TexelOf<__half, 2> {};
template <> struct TexelTraits<Half4>          : TexelOf<__half, 4> {};
template <> struct TexelTraits<float>          : TexelOf<float, 1> {};
template <> struct TexelTraits<float1>         : TexelOf<float, 1> {};
template <> struct TexelTraits<float2>         : TexelOf<float, 2> {};
template <> struct TexelTraits<float4>         : TexelOf<float, 4> {};
// clang-format on

namespace detail {

template <class T>
using ChannelOf = typename TexelTraits<Mutable<T>>::Channel;

/// float, float2 or float4: as many floats as T has channels.
template <class T>
using Floats = typename FloatVector<TexelTraits<Mutable<T>>::channels>::Type;

template <class T, class = int>
constexpr bool has_texel_layout = false;

template <class T>
constexpr bool has_texel_layout<
    T, EnableIf<sizeof(Floats<T>) != 0 && sizeof(ChannelTraits<ChannelOf<T>>::kind) != 0>> =
    sizeof(T) == sizeof(ChannelOf<T>) * TexelTraits<Mutable<T>>::channels;

/// Every class template that takes a texel type asserts this, so that they share one message.
template <class T>
struct RequireTexel {
    static_assert(has_texel_layout<T>,
                  "glcu: this is not a texel type. A texel has 1, 2 or 4 channels and no padding, "
                  "like float or uchar4; specialise glcu::TexelTraits for a type of your own");
    static constexpr bool satisfied = true;
};

}  // namespace detail

/// Whether T, const or not, is a texel type: it has TexelTraits, 1, 2 or 4 channels, and no
/// padding. CUDA has no texels of three channels.
template <class T>
constexpr bool is_texel = detail::has_texel_layout<T>;

#if GLCU_CXX20
/// is_texel as a concept.
template <class T>
concept Texel = is_texel<T>;
#endif

}  // namespace glcu
