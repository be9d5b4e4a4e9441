#pragma once

#include "viewer/base/size.hpp"

#include <glm/vec2.hpp>

#include <memory>
#include <optional>
#include <string>

namespace glcu::viewer {

enum class Button { left, other };

struct Input {
    enum class Type { move, leave, press, release, scroll, key, expose, close };

    // Keys are their lower-case ASCII characters, or one of these.
    static constexpr int key_up = -1;
    static constexpr int key_down = -2;

    Type type = Type::expose;
    glm::vec2 position{};  ///< In pixels from the top left corner.
    Button button = Button::left;
    float clicks = 0.0F;  ///< Of the wheel, away from the user.
    int key = 0;
    bool shift = false;
};

/// An X11 window with an OpenGL 4.5 context, which is current on the thread that made it. Only that
/// thread may use it.
///
/// It has a connection of its own, and does without GLFW and its kin: they have one event loop for
/// the whole process, which belongs to the program's main thread.
class Window {
public:
    /// Throws Reason::no_display with the cause.
    Window(const std::string& title, Size size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Never waits. A change of size or of visibility gives an `expose`.
    [[nodiscard]] std::optional<Input> next_input();

    /// Whether input has arrived already. If not, `descriptor` becomes readable when some does.
    [[nodiscard]] bool has_input() const;
    [[nodiscard]] int descriptor() const;

    /// Does not wait for the display's refresh.
    void swap_buffers();

    /// Takes the window off the screen for good. The context stays current.
    void hide();

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] bool is_minimised() const { return minimised_; }

private:
    struct Connection;
    std::unique_ptr<Connection> x_;
    Size size_;
    bool minimised_ = false;
};

}  // namespace glcu::viewer
