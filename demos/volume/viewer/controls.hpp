#pragma once

// The panel's widgets.

#include "volume/data/filter_chain.hpp"
#include "volume/data/voxel_sample.hpp"
#include "volume/render/ray_marcher.hpp"

#include <imgui.h>

#include <vector>

namespace demo::volume {

inline constexpr float panel_width = 270.0F;

/// Shows a row of buttons with the current choice highlighted. Returns true if one was clicked.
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

/// Shows the histogram, with the opacity curve or the level on top of it and the colour map below.
void edit_transfer_function(Appearance& appearance, const VoxelSample& sample);

/// `units` are the values that the texture's 0 and 1 stand for.
void edit_appearance(Appearance& appearance, const VoxelSample& sample, ValueRange units);

/// Returns true if the user changed the steps.
bool edit_filters(std::vector<FilterStep>& steps);

}  // namespace demo::volume
