#pragma once

namespace glcu::viewer {

/// A size in pixels.
struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
};

}  // namespace glcu::viewer
