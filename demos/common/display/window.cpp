#include "common/display/window.hpp"

#include "common/errors.hpp"
#include "common/monitor/fence.hpp"
#include "common/monitor/watchdog.hpp"

#include <glad/gl.h>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

namespace demo {
namespace {

/// Dear ImGui takes this many frames to lay itself out after a change.
constexpr int settling_frames = 3;

[[noreturn]] void give_up() {
    const char* description = nullptr;
    glfwGetError(&description);
    const std::string cause = description != nullptr ? description : "GLFW gives no cause";
    glfwTerminate();
    throw Unavailable{cause};
}

GLFWwindow* open_window(const std::string& title, Size size) {
    if (glfwInit() != GLFW_TRUE) give_up();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(size.width, size.height, title.c_str(), nullptr, nullptr);
    if (window == nullptr) give_up();
    glfwMakeContextCurrent(window);
    if (gladLoadGL(glfwGetProcAddress) == 0) give_up();
    glfwSwapInterval(1);
    return window;
}

Window& owner(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

}  // namespace

bool KeyEvent::is_escape() const { return key == GLFW_KEY_ESCAPE && action == GLFW_PRESS; }

void Window::Terminate::operator()(GLFWwindow* window) const noexcept {
    glfwDestroyWindow(window);
    glfwTerminate();
}

Window::Window(const std::string& title, Size size, Camera& camera)
    : window_{open_window(title, size)}, camera_{&camera} {
    double x = 0.0;
    double y = 0.0;
    glfwGetCursorPos(handle(), &x, &y);
    pointer_ = to_pixels(x, y);
    listen();
}

void Window::listen() {
    glfwSetWindowUserPointer(handle(), this);
    glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
        owner(window).move_pointer(owner(window).to_pixels(x, y));
    });
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int) {
        owner(window).press(button, action == GLFW_PRESS);
    });
    glfwSetScrollCallback(handle(), [](GLFWwindow* window, double /*right*/, double up) {
        owner(window).scroll(static_cast<float>(up));
    });
    glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) owner(window).dropped_ = paths[0];
    });
    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int code, int action, int mods) {
        if (action != GLFW_REPEAT) owner(window).press_key({key, code, action, mods});
    });
    glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned code_point) {
        if (Overlay* overlay = owner(window).overlay_) overlay->add_input(TextEvent{code_point});
    });
}

glm::vec2 Window::to_pixels(double x, double y) const {
    int height = 0;
    glfwGetWindowSize(handle(), nullptr, &height);
    const double scale = static_cast<double>(size().height) / std::max(height, 1);
    return {x * scale, y * scale};
}

bool Window::on_overlay() const { return overlay_ != nullptr && overlay_->covers(pointer_); }

bool Window::hands_over_drag(glm::vec2 position) const {
    return drag_handler_ && drag_handler_(pressed_, position);
}

void Window::move_pointer(glm::vec2 position) {
    if (dragging_ && !hands_over_drag(position)) {
        const glm::vec2 moved = (position - pointer_) / static_cast<float>(size().height);
        camera_->orbit(moved.x, moved.y);
    }
    pointer_ = position;
    report_pointer(true);
}

void Window::press(int button, bool down) {
    if (button == GLFW_MOUSE_BUTTON_LEFT) {
        left_down_ = down;
        dragging_ = down && !on_overlay();
        pressed_ = pointer_;
        if (dragging_) std::ignore = hands_over_drag(pointer_);
    } else if (button == GLFW_MOUSE_BUTTON_RIGHT) {
        right_dragging_ = down && !on_overlay();
    }
    report_pointer(button != GLFW_MOUSE_BUTTON_LEFT);
}

void Window::scroll(float clicks) {
    if (on_overlay()) {
        overlay_->add_input(ScrollEvent{clicks});
    } else {
        camera_->zoom(clicks);
    }
}

void Window::press_key(const KeyEvent& event) {
    if (overlay_ != nullptr) {
        overlay_->add_input(event);
    } else if (event.is_escape()) {
        close();
    }
}

void Window::close() const { glfwSetWindowShouldClose(handle(), GLFW_TRUE); }

void Window::report_pointer(bool is_motion) {
    if (overlay_ != nullptr) overlay_->add_input(PointerEvent{pointer_, left_down_, is_motion});
    if (right_dragging_) {
        const auto [width, height] = size();
        const glm::vec2 share = pointer_ / glm::vec2{width, height};
        right_drag_ = {(2.0F * share.x) - 1.0F, 1.0F - (2.0F * share.y)};
    }
}

bool Window::poll(bool is_still) {
    if (!right_dragging_) right_drag_.reset();
    if (glfwWindowShouldClose(handle()) == GLFW_FALSE) {
        if (is_still && calm_frames_ >= settling_frames) {
            const Watchdog::Pause while_idle;
            glfwWaitEvents();
        } else {
            glfwPollEvents();
        }
    }
    const bool is_calm = is_still && (overlay_ == nullptr || !overlay_->has_queued_input());
    calm_frames_ = is_calm ? std::min(calm_frames_ + 1, settling_frames) : 0;
    while (glfwWindowShouldClose(handle()) == GLFW_FALSE) {
        if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_FALSE) return true;
        const Watchdog::Pause while_minimised;
        glfwWaitEvents();
    }
    return overlay_ != nullptr && overlay_->has_queued_input();
}

void Window::swap_buffers() {
    if (!std::exchange(shown_, true)) {
        gl::finish();
        glfwShowWindow(handle());
    }
    // A Wayland compositor holds back the swap for as long as the window is hidden.
    std::optional<Watchdog::Pause> while_hidden;
    if (std::getenv("WAYLAND_DISPLAY") != nullptr &&
        glfwGetWindowAttrib(handle(), GLFW_FOCUSED) == GLFW_FALSE) {
        while_hidden.emplace();
    }
    glfwSwapBuffers(handle());
}

Size Window::size() const {
    Size size;
    glfwGetFramebufferSize(handle(), &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

}  // namespace demo
