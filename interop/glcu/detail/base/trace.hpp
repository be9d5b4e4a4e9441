#pragma once

#include "glcu/detail/base/non_movable.hpp"

#if defined(GLCU_NVTX)
#include <nvtx3/nvToolsExt.h>
#endif

namespace glcu::detail {

/// Shows a named range in a profiler's timeline if GLCU_NVTX is defined, and otherwise does
/// nothing.
class TraceRange : NonMovable {
public:
#if defined(GLCU_NVTX)
    explicit TraceRange(const char* name) noexcept { nvtxRangePushA(name); }
    ~TraceRange() { nvtxRangePop(); }
#else
    explicit TraceRange(const char* /*name*/) noexcept {}
#endif
};

}  // namespace glcu::detail
