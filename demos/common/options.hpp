#pragma once

#include <glcu/options.hpp>

#include <filesystem>
#include <optional>

namespace demo {

/// A size in pixels.
struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
};

enum class Device { automatic, cuda, cpu };

/// What every demo takes on its command line.
struct Options {
    bool headless = false;
    std::optional<Size> size;
    /// Without it a window stays until it is closed, and a headless run draws one frame.
    std::optional<int> frames;
    /// Receives the last frame. Without it a headless run writes PROGRAM.png, and a window nothing.
    std::optional<std::filesystem::path> output;
    Device device = Device::automatic;
    glcu::Route route = glcu::Route::automatic;
};

}  // namespace demo
