#pragma once

#include <atomic>

#include "glcu/detail/base/config.hpp"

namespace glcu::detail {

GLCU_LOCAL inline std::atomic<bool>& shutdown_flag() noexcept {
    static std::atomic<bool> flag{false};
    return flag;
}

/// Whether the drivers may have shut down. NVIDIA's GL then still names a current context, but
/// crashes in any call, so an owner that is destroyed this late must leave both APIs alone.
inline bool drivers_are_gone() noexcept { return shutdown_flag().load(std::memory_order_relaxed); }

/// To be called once both drivers have started. Statics end in reverse order, so this one ends
/// after every owner that is itself a static, and before the drivers and any static that is older
/// than them.
GLCU_LOCAL inline void watch_for_shutdown() noexcept {
    struct Watch {
        ~Watch() { shutdown_flag().store(true, std::memory_order_relaxed); }
    };
    static const Watch watch;
}

}  // namespace glcu::detail
