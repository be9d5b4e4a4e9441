#pragma once

#include <cstdio>
#include <exception>
#include <mutex>
#include <string_view>
#include <utility>

#include "glcu/detail/base/settings.hpp"

namespace glcu {

/// Takes a callable of one std::string_view, which receives what cannot be thrown: failures in
/// destructors, and the notice of a fallback to the copy route. It may be called on any thread, and
/// what it throws is dropped. `nullptr` restores the default, which prints to standard error. Each
/// shared library built with -fvisibility=hidden has its own handler. It throws no Error, and does
/// not wait for a call of the old handler on another thread.
GLCU_LOCAL inline void set_message_handler(detail::MessageHandler handler) {
    detail::Settings& settings = detail::settings();
    const std::lock_guard lock{settings.mutex};
    std::swap(settings.message_handler, handler);
    settings.last_notice = 0;
}

namespace detail {

GLCU_LOCAL inline void report(std::string_view message) noexcept {
    try {
        std::unique_lock lock{settings().mutex};
        const MessageHandler handler = settings().message_handler;
        lock.unlock();
        if (handler) {
            handler(message);
        } else {
            std::fprintf(stderr, "glcu: %.*s\n", static_cast<int>(message.size()), message.data());
        }
    } catch (...) {  // NOLINT(bugprone-empty-catch): there is nobody left to tell
    }
}

/// Reports a notice unless it repeats the last one.
GLCU_LOCAL inline void report_once(std::string_view notice) {
    const size_t hash = std::hash<std::string_view>{}(notice);
    std::unique_lock lock{settings().mutex};
    const bool heard = std::exchange(settings().last_notice, hash) == hash;
    lock.unlock();
    if (!heard) report(notice);
}

/// Calls `work` where nothing may be thrown, and reports what it throws.
template <class Work>
void or_report(const Work& work) noexcept {
    try {
        work();
    } catch (const std::exception& error) {
        report(error.what());
    }
}

}  // namespace detail

}  // namespace glcu
