#pragma once

#include "common/display.hpp"
#include "common/gl.hpp"
#include "common/window.hpp"

#include <glm/vec2.hpp>

#include <deque>
#include <functional>
#include <memory>
#include <string>

struct ImDrawData;
struct ImGuiContext;

namespace demo {

/// The program's one Dear ImGui panel, in the top left corner of the window and worked with the
/// pointer alone. The camera ignores the input that it takes. Link `glcu_demo_panel`.
///
/// It feeds and draws Dear ImGui itself: Debian ships the usual back ends only as documentation,
/// which container images strip.
class Panel final : private Overlay {
public:
    Panel(Window& window, std::string title);
    ~Panel() override;

    /// Calls `widgets`, which makes ImGui calls, and draws them over the frame. It leaves blending,
    /// the depth test and the scissor test off.
    void draw(const Frame& frame, const std::function<void()>& widgets);

private:
    struct PointerState {
        glm::vec2 position;
        bool pressed;
        bool only_moved;
    };
    struct DestroyContext {
        void operator()(ImGuiContext* context) const noexcept;
    };

    [[nodiscard]] bool covers(glm::vec2 position) const override;
    void point(glm::vec2 position, bool pressed) override;
    void scroll(float clicks) override { scrolled_ += clicks; }
    [[nodiscard]] bool is_behind() const override { return !pending_.empty(); }

    void feed_input(const Frame& frame);
    void render(const ImDrawData& data, Size size) const;

    Window* window_;
    std::string title_;
    std::unique_ptr<ImGuiContext, DestroyContext> context_;
    gl::Texture font_;
    gl::Program program_ = gl::make_program({"panel.vert", "panel.frag"});
    gl::Buffer vertices_ = gl::make_buffer();
    gl::Buffer indices_ = gl::make_buffer();
    gl::VertexArray layout_ = gl::make_vertex_array();

    /// ImGui sees one state a frame, so a click that is shorter than a frame waits here.
    std::deque<PointerState> pending_;
    bool pressed_ = false;
    float scrolled_ = 0.0F;
    double last_seconds_ = 0.0;
    glm::vec2 far_corner_{};
    bool popup_open_ = false;
};

}  // namespace demo
