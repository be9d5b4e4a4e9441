#pragma once

#include "glcu/detail/base/config.hpp"

namespace glcu::detail {

/// Maps 0..1 to the whole numbers from 0 to `steps`. It clamps, rounds ties to even, and gives 0
/// for NaN.
GLCU_HOST_DEVICE inline unsigned quantise(float value, float steps) {
#if defined(__CUDA_ARCH__)
    return __float2uint_rn(__saturatef(value) * steps);
#else
    if (!(value > 0)) return 0;
    const float scaled = value < 1 ? value * steps : steps;
    const auto whole = static_cast<unsigned>(scaled);
    const float rest = scaled - static_cast<float>(whole);
    return rest > 0.5F || (rest == 0.5F && whole % 2 == 1) ? whole + 1 : whole;
#endif
}

}  // namespace glcu::detail
