#include "common/display/display.hpp"

#include "common/errors.hpp"
#include "common/output_file.hpp"

#include <chrono>
#include <cstdint>
#include <iostream>
#include <utility>

namespace demo {
namespace {

constexpr Size gpu_size{1280, 720};
constexpr Size host_size{640, 360};
constexpr double headless_rate = 60.0;

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>{Clock::now() - start}.count();
}

}  // namespace

Display::Display(const std::string& name, Options options, std::optional<int> cuda_device)
    : options_{std::move(options)}, canvas_{open(name, cuda_device)} {
    std::cout << "OpenGL: " << glGetString(GL_RENDERER) << '\n';
}

Size Display::open(const std::string& name, std::optional<int> cuda_device) {
    Size size = options_.size.value_or(cuda_device ? gpu_size : host_size);
    if (!options_.headless) {
        try {
            size = window_.emplace(name, size, camera_).size();
        } catch (const Unavailable& error) {
            std::cout << "No window (" << error.what() << "): drawing headless.\n";
        }
    }
    if (!window_) options_.output = options_.output.value_or(name + ".png");
    if (options_.output) check_output(*options_.output, options_.inputs);
    if (!window_) headless_.emplace(EglOptions{.cuda_device = cuda_device});
    monitor_.emplace(cuda_device, size);
    return size;
}

void Display::run(const std::function<void(const Frame&)>& draw, int headless_frames) {
    if (!window_) options_.frames = options_.frames.value_or(headless_frames);
    std::cout.flush();
    const Clock::time_point start = Clock::now();
    std::int64_t drawn = 0;
    // One more frame is drawn after the window is closed, so the saved picture reflects all input.
    for (bool closed = false; !closed && drawn != options_.frames; ++drawn) {
        if (window_) {
            closed = !window_->poll(std::exchange(is_still_, false));
            canvas_.resize(window_->size());
        }
        canvas_.bind();
        draw({canvas_, camera_,
              window_ ? seconds_since(start) : static_cast<double>(drawn) / headless_rate});
        monitor_->end_frame();
        gl::check("draw a frame");
        if (window_) {
            canvas_.blit_to_window();
            window_->swap_buffers();
        }
    }
    monitor_->verify();
    if (drawn > 1) {
        const double milliseconds = 1000.0 * seconds_since(start) / static_cast<double>(drawn);
        std::cout << drawn << " frames, " << milliseconds << " ms each\n";
    }
    if (options_.output) {
        const Image image = canvas_.read();
        monitor_->verify();
        const Watchdog::Pause while_encoding;
        write_image(*options_.output, image);
        std::cout << "Wrote " << std::filesystem::absolute(*options_.output).string() << '\n';
    }
}

}  // namespace demo
