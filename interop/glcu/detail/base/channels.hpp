#pragma once

// Traits of the types that a texel's channels can have.

#include <cuda_fp16.h>

#include "glcu/detail/base/config.hpp"

namespace glcu::detail {

enum class ChannelKind { unsigned_integer, signed_integer, floating };

template <ChannelKind Kind>
struct ChannelOfKind {
    static constexpr ChannelKind kind = Kind;
};

// clang-format off
template <bool Signed> struct CharOfSign { using Type = unsigned char; };
template <> struct CharOfSign<true>      { using Type = signed char; };

/// Plain char is signed on x86 and unsigned on Arm.
using PlainChar = CharOfSign<(static_cast<char>(-1) < static_cast<char>(0))>::Type;

template <class> struct ChannelTraits {};
template <> struct ChannelTraits<unsigned char>  : ChannelOfKind<ChannelKind::unsigned_integer> {};
template <> struct ChannelTraits<unsigned short> : ChannelOfKind<ChannelKind::unsigned_integer> {};
template <> struct ChannelTraits<unsigned>       : ChannelOfKind<ChannelKind::unsigned_integer> {};
template <> struct ChannelTraits<signed char>    : ChannelOfKind<ChannelKind::signed_integer> {};
template <> struct ChannelTraits<short>          : ChannelOfKind<ChannelKind::signed_integer> {};
template <> struct ChannelTraits<int>            : ChannelOfKind<ChannelKind::signed_integer> {};
template <> struct ChannelTraits<char>           : ChannelTraits<PlainChar> {};
template <> struct ChannelTraits<__half>         : ChannelOfKind<ChannelKind::floating> {};
template <> struct ChannelTraits<float>          : ChannelOfKind<ChannelKind::floating> {};

template <int Channels> struct FloatVector {};
template <> struct FloatVector<1> { using Type = float; };
template <> struct FloatVector<2> { using Type = float2; };
template <> struct FloatVector<4> { using Type = float4; };
// clang-format on

}  // namespace glcu::detail
