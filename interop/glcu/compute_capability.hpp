#pragma once

#include <compare>

namespace glcu {

/// {9, 0} is sm_90. Later architectures compare greater.
struct ComputeCapability {
    int major = 0;
    int minor = 0;

    auto operator<=>(const ComputeCapability&) const = default;
};

}  // namespace glcu
