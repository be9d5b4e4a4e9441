#pragma once

#include <cuda_fp16.h>

#include "glcu/detail/base/config.hpp"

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
template <> struct TexelTraits<char>           : TexelOf<signed char, 1> {};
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

enum class ChannelKind { unsigned_integer, signed_integer, floating };

template <ChannelKind Kind>
struct ChannelOfKind {
    static constexpr ChannelKind kind = Kind;
};

// clang-format off
template <class> struct ChannelTraits {};
template <> struct ChannelTraits<unsigned char>  : ChannelOfKind<ChannelKind::unsigned_integer> {};
template <> struct ChannelTraits<unsigned short> : ChannelOfKind<ChannelKind::unsigned_integer> {};
template <> struct ChannelTraits<unsigned>       : ChannelOfKind<ChannelKind::unsigned_integer> {};
template <> struct ChannelTraits<signed char>    : ChannelOfKind<ChannelKind::signed_integer> {};
template <> struct ChannelTraits<short>          : ChannelOfKind<ChannelKind::signed_integer> {};
template <> struct ChannelTraits<int>            : ChannelOfKind<ChannelKind::signed_integer> {};
template <> struct ChannelTraits<__half>         : ChannelOfKind<ChannelKind::floating> {};
template <> struct ChannelTraits<float>          : ChannelOfKind<ChannelKind::floating> {};

template <int Channels> struct FloatVector {};
template <> struct FloatVector<1> { using Type = float; };
template <> struct FloatVector<2> { using Type = float2; };
template <> struct FloatVector<4> { using Type = float4; };
// clang-format on

template <class T>
using ChannelOf = typename TexelTraits<Mutable<T>>::Channel;

/// float, float2 or float4: as many floats as T has channels.
template <class T>
using Floats = typename FloatVector<TexelTraits<Mutable<T>>::channels>::Type;

}  // namespace detail

/// A type, const or not, with TexelTraits: 1, 2 or 4 channels and no padding. CUDA has no texels of
/// three channels.
template <class T>
concept Texel = requires {
    typename detail::Floats<T>;
    detail::ChannelTraits<detail::ChannelOf<T>>::kind;
} && sizeof(T) == sizeof(detail::ChannelOf<T>) * TexelTraits<detail::Mutable<T>>::channels;

}  // namespace glcu
