#pragma once

#include "common/image.hpp"
#include "unit/common/scratch_folder.hpp"

#include <gtest/gtest.h>
#include <netinet/in.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <stdexcept>
#include <string>
#include <thread>

namespace glcu::test {

/// Waits at least 20 seconds for something that the window does on its own thread.
inline bool eventually(const std::function<bool()>& holds) {
    for (int attempt = 0; attempt < 2000; ++attempt) {
        if (holds()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    return false;
}

/// Performs the actions on the screen that DISPLAY names.
inline void xdotool(const std::string& actions) {
    // NOLINTNEXTLINE(bugprone-command-processor)
    ASSERT_EQ(std::system(("timeout 30 xdotool " + actions).c_str()), 0) << actions;
}

/// An Xvfb server, which DISPLAY names while this lives. It has no window manager, so windows open
/// in its top left corner, and keys go to the one under the pointer.
class VirtualScreen {
public:
    VirtualScreen() {
        const std::string command =
            "echo $$; exec setpriv --pdeathsig TERM Xvfb -displayfd 1 -noreset -nocursor "
            "-nolisten tcp -screen 0 800x600x24 -fbdir " +
            (folder_ / "").string();
        server_ = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
        int display = 0;
        // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
        if (server_ == nullptr || std::fscanf(server_, "%d %d", &process_, &display) != 2) {
            throw std::runtime_error{"cannot start Xvfb"};
        }
        setenv("DISPLAY", (":" + std::to_string(display)).c_str(), 1);
    }
    VirtualScreen(const VirtualScreen&) = delete;
    VirtualScreen& operator=(const VirtualScreen&) = delete;

    ~VirtualScreen() {
        unsetenv("DISPLAY");
        kill(process_, SIGTERM);
        pclose(server_);
    }

    /// Reads the top left part of the server's framebuffer, which is an XWD file.
    [[nodiscard]] demo::Image screenshot(demo::Size size) const {
        const std::string file = folder_.read("Xvfb_screen0");
        const auto field = [&](std::size_t index) {
            std::uint32_t word = 0;
            std::memcpy(&word, &file.at(4 * index), sizeof word);
            return ntohl(word);
        };
        const std::size_t start = field(0) + (12 * field(19));  // The header and the colour table.
        const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(file.at(at)); };
        demo::Image image{size, {}};
        for (int y = size.height - 1; y >= 0; --y) {
            std::size_t at = start + (static_cast<std::size_t>(y) * field(12));
            for (int x = 0; x < size.width; ++x, at += 4) {
                image.pixels.push_back({byte(at + 2), byte(at + 1), byte(at), 255});
            }
        }
        return image;
    }

    /// `y` counts from the top.
    [[nodiscard]] demo::Rgba pixel(int x, int y) const {
        return screenshot({x + 1, y + 1}).pixels.at(static_cast<std::size_t>(x));
    }

private:
    demo::test::ScratchFolder folder_;
    std::FILE* server_ = nullptr;
    pid_t process_ = 0;
};

}  // namespace glcu::test
