#include "volume/viewer/controls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace demo::volume {
namespace {

constexpr std::size_t most_filters = 6;

template <class Choice>
bool choose(const char* label, Choice& choice, const Names<Choice>& names) {
    if (!ImGui::BeginCombo(label, name_of(names, choice).c_str())) return false;
    bool clicked = false;
    for (const auto& [name, value] : names) {
        if (ImGui::Selectable(name.c_str(), value == choice)) {
            choice = value;
            clicked = true;
        }
    }
    ImGui::EndCombo();
    return clicked;
}

/// A slider over `value` that shows the number `shown`.
bool slide_as(const char* label, float& value, glm::vec2 limits, double shown) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.4g", shown);
    return ImGui::SliderFloat(label, &value, limits.x, limits.y, text.data(),
                              ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_NoInput);
}

void edit_window(Appearance& appearance, const VoxelSample& sample, ValueRange units) {
    const auto in_units = [units](float value) { return std::lerp(units.low, units.high, value); };
    // Stray floats may lie so far out that a slider which reached them would be useless.
    const glm::vec2 limits{std::clamp(sample.extremes.low, -1.0, 0.0),
                           std::clamp(sample.extremes.high, 1.0, 2.0)};
    glm::vec2 window = appearance.window;
    slide_as("low", window.x, limits, in_units(window.x));
    slide_as("high", window.y, limits, in_units(window.y));
    if (std::abs(window.y - window.x) > 1e-5F) appearance.window = window;
    if (!appearance.is_flat() &&
        slide_as("level", appearance.level, {Appearance::min_level, 1.0F},
                 in_units(std::lerp(window.x, window.y, appearance.level)))) {
        appearance.apply_preset(appearance.preset);
    }
}

void edit_slicing_and_clipping(Appearance& appearance) {
    if (appearance.view == View::slices)
        ImGui::SliderFloat3("position", &appearance.focus.x, -1.0F, 1.0F, "%.2f");
    choose("clip", appearance.clip, clip_names);
    if (appearance.clip != Clip::none)
        ImGui::SliderFloat("depth", &appearance.clip_depth, 0.0F, 1.0F, "%.2f");
}

}  // namespace

void edit_appearance(Appearance& appearance, const VoxelSample& sample, ValueRange units) {
    choose_button(appearance.view, view_names);
    edit_transfer_function(appearance, sample);
    if (appearance.view == View::emission && choose("preset", appearance.preset, preset_names)) {
        appearance.apply_preset(appearance.preset);
    }
    choose("colours", appearance.is_flat() ? appearance.flat_colors : appearance.colors,
           color_map_names);
    edit_window(appearance, sample, units);
    if (appearance.view == View::emission) {
        ImGui::SliderFloat("density", &appearance.density, 1.0F, 1000.0F, "%.0f",
                           ImGuiSliderFlags_Logarithmic);
        ImGui::Checkbox("lighting", &appearance.lighting);
    }
    ImGui::Separator();
    edit_slicing_and_clipping(appearance);
    ImGui::SliderFloat("sampling", &appearance.sampling, 0.25F, 4.0F, "%.2f x",
                       ImGuiSliderFlags_Logarithmic);
    ImGui::Checkbox("skip empty space", &appearance.skipping);
    ImGui::Separator();
}

bool edit_filters(std::vector<FilterStep>& steps) {
    bool changed = false;
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("+");
    for (const auto& [name, kind] : filter_names) {
        ImGui::SameLine();
        if (ImGui::Button(name.c_str()) && steps.size() < most_filters) {
            steps.push_back({.kind = kind});
            changed = true;
        }
    }
    for (std::size_t index = 0; index < steps.size(); ++index) {
        FilterStep& step = steps[index];
        ImGui::PushID(static_cast<int>(index));
        const bool removed = ImGui::Button("x");
        ImGui::SameLine();
        if (step.kind == FilterStep::Kind::blur) {
            changed |=
                ImGui::SliderFloat("##sigma", &step.sigma, 0.3F, filters::max_sigma, "blur %.1f");
        } else {
            ImGui::TextUnformatted(name_of(filter_names, step.kind).c_str());
        }
        ImGui::PopID();
        if (removed) {
            steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(index));
            return true;
        }
    }
    return changed;
}

}  // namespace demo::volume
