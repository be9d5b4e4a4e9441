#include "common/display/panel.hpp"

#include "common/errors.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <utility>

namespace demo {
namespace {

constexpr float margin = 12.0F;
constexpr float widget_width = 170.0F;

void set_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 6.0F;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3.0F;
    style.WindowBorderSize = 0.0F;
    style.WindowPadding = {10.0F, 10.0F};
    style.Colors[ImGuiCol_WindowBg] = {0.05F, 0.06F, 0.09F, 0.88F};
    style.Colors[ImGuiCol_TitleBg] = style.Colors[ImGuiCol_TitleBgActive];
    style.Colors[ImGuiCol_PlotLines] = {1.0F, 0.72F, 0.3F, 1.0F};
}

bool is_motion(const InputEvent& event) {
    const auto* pointer = std::get_if<PointerEvent>(&event);
    return pointer != nullptr && pointer->is_motion;
}

}  // namespace

Panel::Panel(Window& window, std::string title) : window_{&window}, title_{std::move(title)} {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    set_style();
    if (!ImGui_ImplOpenGL3_Init("#version 450")) {
        ImGui::DestroyContext();
        throw Unavailable{"Dear ImGui cannot load OpenGL; install libgl1"};
    }
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), /*install_callbacks=*/false);
    window_->set_overlay(this);
}

Panel::~Panel() {
    window_->set_overlay(nullptr);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

bool Panel::covers(glm::vec2 position) const {
    return popup_open_ || (position.x >= margin && position.x < bottom_right_.x &&
                           position.y >= margin && position.y < bottom_right_.y);
}

void Panel::add_input(const InputEvent& event) {
    if (is_motion(event) && !queue_.empty() && is_motion(queue_.back())) queue_.pop_back();
    queue_.push_back(event);
}

void Panel::replay_input() {
    GLFWwindow* const handle = window_->handle();
    ImGuiIO& io = ImGui::GetIO();
    for (bool frame_is_full = false; !frame_is_full && !queue_.empty(); queue_.pop_front()) {
        const InputEvent& event = queue_.front();
        if (const auto* pointer = std::get_if<PointerEvent>(&event)) {
            pointer_ = *pointer;
            frame_is_full = true;
        } else if (const auto* key = std::get_if<KeyEvent>(&event)) {
            ImGui_ImplGlfw_KeyCallback(handle, key->key, key->scancode, key->action, key->mods);
            // While a value is being typed, Escape only cancels that. WantTextInput alone would
            // stay set for a frame after the typing has ended.
            const bool typing = io.WantTextInput && ImGui::IsAnyItemActive();
            if (key->is_escape() && !typing) window_->close();
            frame_is_full = true;
        } else if (const auto* scroll = std::get_if<ScrollEvent>(&event)) {
            ImGui_ImplGlfw_ScrollCallback(handle, 0.0, scroll->clicks);
        } else {
            ImGui_ImplGlfw_CharCallback(handle, std::get<TextEvent>(event).code_point);
        }
    }
    // The back end has polled the pointer's present state, which may be ahead of the queue.
    io.MousePos = {pointer_.position.x, pointer_.position.y};
    io.MouseDown[0] = pointer_.left_down;
}

void Panel::draw(const Frame& frame, const std::function<void()>& widgets) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    replay_input();
    // The panel is drawn into the canvas, so it is measured in the canvas's pixels.
    const auto [width, height] = frame.canvas.size();
    ImGui::GetIO().DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
    ImGui::GetIO().DisplayFramebufferScale = {1.0F, 1.0F};

    ImGui::NewFrame();
    ImGui::SetNextWindowPos({margin, margin});
    if (ImGui::Begin(title_.c_str(), nullptr,
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) {
        ImGui::PushItemWidth(widget_width);
        widgets();
        ImGui::PopItemWidth();
    }
    bottom_right_ = margin + glm::vec2{ImGui::GetWindowWidth(), ImGui::GetWindowHeight()};
    popup_open_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    ImGui::End();
    ImGui::Render();
    frame.canvas.bind();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace demo
