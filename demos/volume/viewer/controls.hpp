#pragma once

// The panel's widgets.

#include "volume/data/filter_chain.hpp"
#include "volume/data/voxel_sample.hpp"
#include "volume/render/appearance.hpp"

#include <imgui.h>

#include <vector>

namespace demo::volume {

inline constexpr float panel_width = 270.0F;

/// A row of buttons of which one is down. True if one was clicked.
template <class Choice>
bool choose_button(Choice& choice, const Names<Choice>& names) {
    bool clicked = false;
    float text = 0.0F;
    for (const auto& name : names) text += ImGui::CalcTextSize(name.first.c_str()).x;
    const float padding = (panel_width + 2.0F - text) / static_cast<float>(names.size()) - 2.0F;
    for (const auto& [name, value] : names) {
        if (value != names.front().second) ImGui::SameLine(0.0F, 2.0F);
        ImGui::PushStyleColor(
            ImGuiCol_Button,
            ImGui::GetStyleColorVec4(value == choice ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
        if (ImGui::Button(name.c_str(), {ImGui::CalcTextSize(name.c_str()).x + padding, 0.0F})) {
            choice = value;
            clicked = true;
        }
        ImGui::PopStyleColor();
    }
    return clicked;
}

/// The histogram, with the opacity curve or the level over it, and the colours below.
void edit_transfer_function(Appearance& appearance, const VoxelSample& sample);

/// `units` are the values that the texture's 0 and 1 stand for.
void edit_appearance(Appearance& appearance, const VoxelSample& sample, ValueRange units);

/// True if the steps changed.
bool edit_filters(std::vector<FilterStep>& steps);

}  // namespace demo::volume
