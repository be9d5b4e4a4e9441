#pragma once

// Sends the message handler what cannot be thrown.

#include <cstdio>
#include <exception>
#include <mutex>
#include <string_view>
#include <utility>

#include "glcu/detail/base/settings.hpp"

namespace glcu::detail {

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
    } catch (...) {  // NOLINT(bugprone-empty-catch): the handler itself failed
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

/// Calls `work`, and reports any exception instead of throwing it. It is for destructors.
template <class Work>
void or_report(const Work& work) noexcept {
    try {
        work();
    } catch (const std::exception& error) {
        report(error.what());
    }
}

}  // namespace glcu::detail
