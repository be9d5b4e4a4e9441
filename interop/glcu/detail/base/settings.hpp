#pragma once

#include <mutex>
#include <string_view>

#include "glcu/detail/base/callback.hpp"
#include "glcu/detail/base/config.hpp"

namespace glcu::detail {

using MessageHandler = Callback<void, std::string_view>;
using GlLoader = Callback<void*, const char*>;

struct Settings {
    std::mutex mutex;
    MessageHandler message_handler;
    GlLoader gl_loader;
    size_t last_notice = 0;  ///< A hash of the last notice that was reported.
};

/// The settings are never destroyed, because a static owner may report a message after other
/// statics have been destroyed.
GLCU_LOCAL inline Settings& settings() {
    union Immortal {
        Immortal() : value{} {}
        ~Immortal() {}  // NOLINT(modernize-use-equals-default): that would be deleted
        Settings value;
    };
    static Immortal immortal;
    return immortal.value;
}

}  // namespace glcu::detail
