#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <glcu/glcu.hpp>

namespace glcu::test {

/// Collects glcu's messages from any thread, until it is destroyed. Only one may exist at a time.
class MessageLog {
public:
    MessageLog() {
        set_message_handler([this](std::string_view message) {
            const std::scoped_lock lock{mutex_};
            messages_.emplace_back(message);
        });
    }
    MessageLog(const MessageLog&) = delete;
    MessageLog& operator=(const MessageLog&) = delete;
    ~MessageLog() { set_message_handler({}); }

    /// The messages since the last call.
    std::vector<std::string> take() {
        const std::scoped_lock lock{mutex_};
        return std::exchange(messages_, {});
    }

private:
    std::mutex mutex_;
    std::vector<std::string> messages_;
};

}  // namespace glcu::test
