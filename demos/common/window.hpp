#pragma once

#include "common/camera.hpp"
#include "common/options.hpp"

#include <memory>
#include <string>

struct GLFWwindow;

namespace demo {

/// The program's one window, with a current OpenGL 4.5 context. Dragging orbits `camera`, the
/// wheel zooms it, and Escape closes the window.
class Window {
public:
    /// Throws `Unavailable` if there is no display, or no OpenGL 4.5 on it.
    Window(const std::string& title, Size size, Camera& camera);
    Window(const Window&) = delete;
    Window(Window&&) = delete;
    Window& operator=(const Window&) = delete;
    Window& operator=(Window&&) = delete;
    ~Window() = default;

    /// Handles pending input, and waits while the window is minimised. False once it is closed.
    [[nodiscard]] bool poll() const;

    void swap_buffers() const;

    /// In pixels, and never empty.
    [[nodiscard]] Size size() const;

    [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }

private:
    void listen();
    void move_pointer(double x, double y);

    struct Terminate {
        void operator()(GLFWwindow* window) const noexcept;
    };
    std::unique_ptr<GLFWwindow, Terminate> window_;
    Camera* camera_;
    double pointer_x_ = 0.0;
    double pointer_y_ = 0.0;
};

}  // namespace demo
