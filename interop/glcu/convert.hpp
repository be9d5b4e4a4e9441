#pragma once

// Converts between floats and the values that normalised and half-float textures store:
//
//     surface.write(x, y, glcu::to_unorm8(float4{r, g, b, 1}));
//
// The functions work on the host and the device, and round to the nearest value as GL does. For
// normalised storage they first clamp to 0..1, and NaN becomes 0. None of them throws or waits.

#include "glcu/detail/base/quantise.hpp"
#include "glcu/texel.hpp"

namespace glcu {

/// The storage of GL_R8, GL_RG8 and GL_RGBA8.
GLCU_HOST_DEVICE inline unsigned char to_unorm8(float v) {
    return static_cast<unsigned char>(detail::quantise(v, 255.0F));
}
GLCU_HOST_DEVICE inline uchar2 to_unorm8(float2 v) { return {to_unorm8(v.x), to_unorm8(v.y)}; }
GLCU_HOST_DEVICE inline uchar4 to_unorm8(float4 v) {
    return {to_unorm8(v.x), to_unorm8(v.y), to_unorm8(v.z), to_unorm8(v.w)};
}

/// The storage of GL_R16, GL_RG16 and GL_RGBA16.
GLCU_HOST_DEVICE inline unsigned short to_unorm16(float v) {
    return static_cast<unsigned short>(detail::quantise(v, 65535.0F));
}
GLCU_HOST_DEVICE inline ushort2 to_unorm16(float2 v) { return {to_unorm16(v.x), to_unorm16(v.y)}; }
GLCU_HOST_DEVICE inline ushort4 to_unorm16(float4 v) {
    return {to_unorm16(v.x), to_unorm16(v.y), to_unorm16(v.z), to_unorm16(v.w)};
}

/// The storage of GL_R16F, GL_RG16F and GL_RGBA16F.
GLCU_HOST_DEVICE inline __half to_half(float v) { return __float2half_rn(v); }
GLCU_HOST_DEVICE inline __half2 to_half(float2 v) { return __floats2half2_rn(v.x, v.y); }
GLCU_HOST_DEVICE inline Half4 to_half(float4 v) {
    return {to_half(v.x), to_half(v.y), to_half(v.z), to_half(v.w)};
}

/// The floats that GL reads from this storage. Bytes and shorts count as normalised.
GLCU_HOST_DEVICE inline float to_float(unsigned char v) { return static_cast<float>(v) / 255.0F; }
GLCU_HOST_DEVICE inline float to_float(unsigned short v) {
    return static_cast<float>(v) / 65535.0F;
}
GLCU_HOST_DEVICE inline float to_float(__half v) { return __half2float(v); }
GLCU_HOST_DEVICE inline float to_float(float v) { return v; }

template <class T, detail::EnableIf<is_texel<T> && TexelTraits<T>::channels == 2> = 0>
GLCU_HOST_DEVICE float2 to_float(const T& v) {
    return {glcu::to_float(v.x), glcu::to_float(v.y)};
}

template <class T, detail::EnableIf<is_texel<T> && TexelTraits<T>::channels == 4> = 0>
GLCU_HOST_DEVICE float4 to_float(const T& v) {
    return {glcu::to_float(v.x), glcu::to_float(v.y), glcu::to_float(v.z), glcu::to_float(v.w)};
}

}  // namespace glcu
