#pragma once

#include <vector_types.h>

#include <memory>

namespace glcu::test {

/// A visible window on the X server that DISPLAY names, with a current GLX context. Xlib's macros
/// stay inside its source file.
class GlxWindow {
public:
    struct Config {
        int2 size{37, 21};
        /// GLFW draws into a GLXWindow. SDL and GLUT draw into the X window itself.
        bool glx_drawable = true;
        bool double_buffered = true;
        bool depth = true;
        int samples = 0;
    };

    /// Throws `std::runtime_error` if the server has no such window.
    explicit GlxWindow(const Config& config);
    GlxWindow(const GlxWindow&) = delete;
    GlxWindow& operator=(const GlxWindow&) = delete;
    ~GlxWindow();

    void swap_buffers() const;

    /// Returns once the server has resized the window.
    void resize(int2 size) const;

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace glcu::test
