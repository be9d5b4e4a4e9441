#include "common/window.hpp"

#include "common/errors.hpp"

#include <glad/gl.h>

#include <GLFW/glfw3.h>

#include <algorithm>

namespace demo {
namespace {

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

void Window::Terminate::operator()(GLFWwindow* window) const noexcept {
    glfwDestroyWindow(window);
    glfwTerminate();
}

Window::Window(const std::string& title, Size size, Camera& camera)
    : window_{open_window(title, size)}, camera_{&camera} {
    glfwGetCursorPos(handle(), &pointer_x_, &pointer_y_);
    listen();
}

void Window::listen() {
    glfwSetWindowUserPointer(handle(), this);
    glfwSetCursorPosCallback(
        handle(), [](GLFWwindow* window, double x, double y) { owner(window).move_pointer(x, y); });
    glfwSetScrollCallback(handle(), [](GLFWwindow* window, double /*right*/, double up) {
        owner(window).camera_->zoom(static_cast<float>(up));
    });
    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int, int action, int) {
        if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS) {
            glfwSetWindowShouldClose(window, GLFW_TRUE);
        }
    });
}

void Window::move_pointer(double x, double y) {
    if (glfwGetMouseButton(handle(), GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        int height = 0;
        glfwGetWindowSize(handle(), nullptr, &height);
        const double unit = std::max(height, 1);
        camera_->orbit(static_cast<float>((x - pointer_x_) / unit),
                       static_cast<float>((y - pointer_y_) / unit));
    }
    pointer_x_ = x;
    pointer_y_ = y;
}

bool Window::poll() const {
    glfwPollEvents();
    while (glfwWindowShouldClose(handle()) == GLFW_FALSE) {
        if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_FALSE) return true;
        glfwWaitEvents();
    }
    return false;
}

void Window::swap_buffers() const { glfwSwapBuffers(handle()); }

Size Window::size() const {
    Size size;
    glfwGetFramebufferSize(handle(), &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

}  // namespace demo
