#pragma once

#include "glcu/detail/base/config.hpp"

#if GLCU_CXX20
#include <compare>
#endif

namespace glcu {

/// A GPU architecture: {9, 0} is sm_90. Later architectures compare greater.
///
///     const bool has_bfloat16 = device.compute_capability() >= glcu::ComputeCapability{8, 0};
struct ComputeCapability {
    int major = 0;
    int minor = 0;

#if GLCU_CXX20
    auto operator<=>(const ComputeCapability&) const = default;
#else
    constexpr bool operator==(const ComputeCapability& other) const noexcept {
        return major == other.major && minor == other.minor;
    }
    constexpr bool operator<(const ComputeCapability& other) const noexcept {
        return major != other.major ? major < other.major : minor < other.minor;
    }
    constexpr bool operator!=(const ComputeCapability& other) const noexcept {
        return !(*this == other);
    }
    constexpr bool operator>(const ComputeCapability& other) const noexcept {
        return other < *this;
    }
    constexpr bool operator<=(const ComputeCapability& other) const noexcept {
        return !(other < *this);
    }
    constexpr bool operator>=(const ComputeCapability& other) const noexcept {
        return !(*this < other);
    }
#endif
};

}  // namespace glcu
