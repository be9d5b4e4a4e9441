#pragma once

#include "common/display/display.hpp"
#include "common/display/window.hpp"

#include <glm/vec2.hpp>

#include <deque>
#include <functional>
#include <string>

namespace demo {

/// A Dear ImGui panel in the top left corner of the window, on ImGui's GLFW and OpenGL 3 back ends.
/// Input that goes to the panel does not move the camera. A program can have one panel, and links
/// `glcu_demo_panel` for it.
class Panel final : private Overlay {
public:
    /// Throws `Unavailable` if the OpenGL back end cannot be loaded.
    Panel(Window& window, std::string title);
    ~Panel() override;

    /// Calls `widgets`, which makes ImGui calls, and draws the result over the frame.
    void draw(const Frame& frame, const std::function<void()>& widgets);

private:
    [[nodiscard]] bool covers(glm::vec2 position) const override;
    void add_input(const InputEvent& event) override;
    [[nodiscard]] bool has_queued_input() const override { return !queue_.empty(); }

    /// Passes the next queued event to ImGui.
    void replay_input();

    Window* window_;
    std::string title_;

    /// ImGui before 1.87 samples the input once a frame, and so loses clicks and keys when frames
    /// are slow. Events therefore wait here, and it gets one pointer or key event in each frame.
    std::deque<InputEvent> queue_;
    PointerEvent pointer_;  ///< The last one that ImGui got.

    glm::vec2 bottom_right_{};
    bool popup_open_ = false;
};

}  // namespace demo
