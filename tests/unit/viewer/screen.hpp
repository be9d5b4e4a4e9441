#pragma once

#include "common/image.hpp"
#include "unit/common/scratch_folder.hpp"

#include <netinet/in.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>

namespace glcu::test {

/// An Xvfb server, which DISPLAY names while this lives. It has no window manager, so windows open
/// in its top left corner, and keys go to the one under the pointer.
class VirtualScreen {
public:
    VirtualScreen() {
        const std::string command =
            "echo $$; exec setpriv --pdeathsig TERM Xvfb -displayfd 1 -noreset -nocursor -nolisten "
            "tcp "
            "-screen 0 800x600x24 -fbdir " +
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

    /// Reads a pixel from the server's framebuffer, which is an XWD file.
    [[nodiscard]] demo::Rgba pixel(unsigned x, unsigned y) const {
        const std::string file = folder_.read("Xvfb_screen0");
        const auto field = [&](std::size_t index) {
            std::uint32_t word = 0;
            std::memcpy(&word, &file.at(4 * index), sizeof word);
            return ntohl(word);
        };
        const unsigned start = field(0) + (12 * field(19));  // The header and the colour table.
        const auto byte = [&](unsigned channel) {
            return static_cast<std::uint8_t>(file.at(start + (y * field(12)) + (4 * x) + channel));
        };
        return {byte(2), byte(1), byte(0), 255};
    }

private:
    demo::test::ScratchFolder folder_;
    std::FILE* server_ = nullptr;
    pid_t process_ = 0;
};

}  // namespace glcu::test
