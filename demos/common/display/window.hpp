#pragma once

#include "common/display/camera.hpp"
#include "common/options.hpp"

#include <glm/vec2.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>

struct GLFWwindow;

namespace demo {

struct PointerEvent {
    glm::vec2 position{-1.0F};  ///< In pixels from the top left corner.
    bool left_down = false;
    bool is_motion = false;  ///< False if the left button changed.
};

/// The arguments of GLFW's key callback.
struct KeyEvent {
    int key;
    int scancode;
    int action;
    int mods;

    /// Whether this is a press of Escape.
    [[nodiscard]] bool is_escape() const;
};

struct ScrollEvent {
    float clicks;
};

struct TextEvent {
    unsigned code_point;
};

using InputEvent = std::variant<PointerEvent, KeyEvent, ScrollEvent, TextEvent>;

/// A user interface that is drawn over the picture, and gets input ahead of the camera.
class Overlay {
public:
    Overlay() = default;
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    virtual ~Overlay() = default;

    /// `position` is in pixels from the top left corner.
    [[nodiscard]] virtual bool covers(glm::vec2 position) const = 0;

    /// The overlay gets every key, and must call `Window::close` for an Escape that it does not
    /// use.
    virtual void add_input(const InputEvent& event) = 0;

    /// Whether it needs more frames to handle the input that it has received.
    [[nodiscard]] virtual bool has_queued_input() const = 0;
};

/// The program's only window, with a current OpenGL 4.5 context. Dragging orbits `camera`, the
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

    /// Handles pending input, and blocks while the window is minimised. Returns false once the
    /// window is closed and the overlay has no queued input left. If the picture `is_still`, it
    /// also blocks until there is input.
    [[nodiscard]] bool poll(bool is_still = false);

    /// Presents a frame. The window stays hidden until the first one, so it gets no input during
    /// start-up.
    void swap_buffers();

    /// Has the same effect as the window's close button.
    void close() const;

    /// The framebuffer's size in pixels, at least 1x1.
    [[nodiscard]] Size size() const;

    /// Clicks and scrolling that start on `overlay` do not move the camera. Null removes the
    /// overlay.
    void set_overlay(Overlay* overlay) { overlay_ = overlay; }

    /// Gets a drag of the left button, as its start and its present position in pixels from the top
    /// left corner, and returns whether it used it. If not, the drag orbits the camera.
    using DragHandler = std::function<bool(glm::vec2 start, glm::vec2 position)>;
    void set_drag_handler(DragHandler handler) { drag_handler_ = std::move(handler); }

    /// Where the right button was held during the last poll, in normalised device coordinates.
    [[nodiscard]] std::optional<glm::vec2> right_drag() const { return right_drag_; }

    /// The file or folder that was dropped on the window since the last call, if any.
    [[nodiscard]] std::optional<std::filesystem::path> take_dropped() {
        return std::exchange(dropped_, std::nullopt);
    }

    [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }

private:
    void listen();
    void move_pointer(glm::vec2 position);
    void press(int button, bool down);
    void scroll(float clicks);
    void press_key(const KeyEvent& event);

    /// Passes the pointer's state on to the overlay and to `right_drag`.
    void report_pointer(bool is_motion);
    [[nodiscard]] bool on_overlay() const;
    [[nodiscard]] bool hands_over_drag(glm::vec2 position) const;
    [[nodiscard]] glm::vec2 to_pixels(double x, double y) const;

    struct Terminate {
        void operator()(GLFWwindow* window) const noexcept;
    };
    std::unique_ptr<GLFWwindow, Terminate> window_;
    Camera* camera_;
    Overlay* overlay_ = nullptr;
    DragHandler drag_handler_;
    glm::vec2 pointer_{};
    glm::vec2 pressed_{};
    int calm_frames_ = 0;  ///< The frames in a row without input or any other change.
    bool left_down_ = false;
    bool shown_ = false;
    bool dragging_ = false;
    bool right_dragging_ = false;
    std::optional<glm::vec2> right_drag_;
    std::optional<std::filesystem::path> dropped_;
};

}  // namespace demo
