#include "common/panel.hpp"

#include <imgui.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <utility>

namespace demo {
namespace {

constexpr float margin = 12.0F;
constexpr float widget_width = 170.0F;

gl::Texture make_font() {
    unsigned char* pixels = nullptr;
    Size size;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &size.width, &size.height);
    Image image = Image::blank(size);
    std::memcpy(static_cast<void*>(image.pixels.data()), pixels,
                image.pixels.size() * sizeof(Rgba));
    return gl::make_texture(image, GL_RGBA8);
}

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

template <class T>
void upload(const gl::Buffer& buffer, const ImVector<T>& items) {
    glNamedBufferData(buffer.name(), items.size_in_bytes(), items.Data, GL_STREAM_DRAW);
}

}  // namespace

void Panel::DestroyContext::operator()(ImGuiContext* context) const noexcept {
    ImGui::DestroyContext(context);
}

Panel::Panel(Window& window, std::string title)
    : window_{&window},
      title_{std::move(title)},
      context_{ImGui::CreateContext()},
      font_{make_font()} {
    ImGui::GetIO().IniFilename = nullptr;
    set_style();

    const GLuint layout = layout_.name();
    glVertexArrayElementBuffer(layout, indices_.name());
    glVertexArrayVertexBuffer(layout, 0, vertices_.name(), 0, sizeof(ImDrawVert));
    glVertexArrayAttribFormat(layout, 0, 2, GL_FLOAT, GL_FALSE, offsetof(ImDrawVert, pos));
    glVertexArrayAttribFormat(layout, 1, 2, GL_FLOAT, GL_FALSE, offsetof(ImDrawVert, uv));
    glVertexArrayAttribFormat(layout, 2, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(ImDrawVert, col));
    for (const GLuint attribute : {0U, 1U, 2U}) {
        glVertexArrayAttribBinding(layout, attribute, 0);
        glEnableVertexArrayAttrib(layout, attribute);
    }
    window_->set_overlay(this);
}

Panel::~Panel() { window_->set_overlay(nullptr); }

bool Panel::covers(glm::vec2 position) const {
    return popup_open_ || (position.x >= margin && position.x < far_corner_.x &&
                           position.y >= margin && position.y < far_corner_.y);
}

void Panel::point(glm::vec2 position, bool pressed) {
    const bool only_moved = pressed == std::exchange(pressed_, pressed);
    if (only_moved && !pending_.empty() && pending_.back().only_moved) pending_.pop_back();
    pending_.push_back({position, pressed, only_moved});
}

void Panel::feed_input(const Frame& frame) {
    ImGuiIO& io = ImGui::GetIO();
    const auto [width, height] = frame.canvas.size();
    io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
    const double elapsed = frame.seconds - std::exchange(last_seconds_, frame.seconds);
    io.DeltaTime = std::max(static_cast<float>(elapsed), 1e-4F);
    io.MouseWheel = std::exchange(scrolled_, 0.0F);
    if (pending_.empty()) return;
    const PointerState state = pending_.front();
    pending_.pop_front();
    io.MousePos = {state.position.x, state.position.y};
    io.MouseDown[0] = state.pressed;
}

void Panel::draw(const Frame& frame, const std::function<void()>& widgets) {
    feed_input(frame);
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({margin, margin});
    if (ImGui::Begin(title_.c_str(), nullptr,
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) {
        ImGui::PushItemWidth(widget_width);
        widgets();
        ImGui::PopItemWidth();
    }
    far_corner_ = margin + glm::vec2{ImGui::GetWindowWidth(), ImGui::GetWindowHeight()};
    popup_open_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    ImGui::End();
    ImGui::Render();
    frame.canvas.bind();
    render(*ImGui::GetDrawData(), frame.canvas.size());
}

void Panel::render(const ImDrawData& data, Size size) const {
    static_assert(sizeof(ImDrawIdx) == sizeof(GLushort));
    glUseProgram(program_.name());
    glUniform2f(0, data.DisplaySize.x, data.DisplaySize.y);
    glBindTextureUnit(0, font_.name());
    glBindVertexArray(layout_.name());
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        upload(vertices_, list.VtxBuffer);
        upload(indices_, list.IdxBuffer);
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const glm::ivec2 first{command.ClipRect.x, command.ClipRect.y};
            const glm::ivec2 last{command.ClipRect.z, command.ClipRect.w};
            if (last.x <= first.x || last.y <= first.y) continue;
            glScissor(first.x, size.height - last.y, last.x - first.x, last.y - first.y);
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount), GL_UNSIGNED_SHORT,
                           reinterpret_cast<const void*>(command.IdxOffset * sizeof(ImDrawIdx)));
        }
    }
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glBindVertexArray(0);
}

}  // namespace demo
