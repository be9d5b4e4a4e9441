#pragma once

#include <mutex>
#include <string_view>
#include <utility>

#include "glcu/detail/base/settings.hpp"

namespace glcu {

/// Sets the function that receives what glcu cannot throw: failures in destructors, and the notice
/// that an owner has fallen back to a copy.
///
///     glcu::set_message_handler([](std::string_view message) { log.warn(message); });
///
/// The handler may be called on any thread, and exceptions that it throws are ignored. `nullptr`
/// restores the default, which prints to standard error. Each shared library built with
/// -fvisibility=hidden has its own handler. This function throws no Error, and it does not wait for
/// a call of the old handler that is running on another thread.
GLCU_LOCAL inline void set_message_handler(detail::MessageHandler handler) {
    detail::Settings& settings = detail::settings();
    const std::lock_guard lock{settings.mutex};
    std::swap(settings.message_handler, handler);
    settings.last_notice = 0;
}

}  // namespace glcu
