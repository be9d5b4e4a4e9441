#pragma once

// Replaces the NVTX header, and records the ranges for the test to check.

#include <string>

inline std::string nvtx_log;

// NOLINTBEGIN(readability-identifier-naming)
inline void nvtxRangePushA(const char* name) noexcept { nvtx_log.append(name).append("{"); }
inline void nvtxRangePop() noexcept { nvtx_log.append("}"); }
// NOLINTEND(readability-identifier-naming)
