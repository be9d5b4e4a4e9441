#pragma once

#include "viewer/base/size.hpp"

#include <glcu/options.hpp>

#include <filesystem>
#include <optional>
#include <vector>

namespace demo {

using glcu::viewer::Size;

enum class Device { automatic, cuda, cpu };

/// The command-line options that all demos share.
struct Options {
    bool headless = false;
    std::optional<Size> size;
    /// If unset, a window stays open until it is closed, and a headless run draws the demo's
    /// default number of frames.
    std::optional<int> frames;
    /// The file for the last frame. If unset, a headless run writes PROGRAM.png and a window
    /// writes nothing.
    std::optional<std::filesystem::path> output;
    Device device = Device::automatic;
    glcu::Route route = glcu::Route::automatic;
    /// The files that the program has read. The picture is never written over one of them.
    std::vector<std::filesystem::path> inputs;
};

}  // namespace demo
