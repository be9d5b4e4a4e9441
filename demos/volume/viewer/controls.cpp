#include "volume/viewer/controls.hpp"

#include <algorithm>
#include <cmath>

namespace demo::volume {
namespace {

constexpr std::size_t most_filters = 6;

/// Keeps typed values within a slider's limits too.
constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;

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

/// A slider for `value` that shows, and lets the user type, `lerp(units.low, units.high, value)`.
bool slider_in_units(const char* label, float& value, glm::vec2 limits, ValueRange units) {
    const auto to_units = [units](double x) {
        constexpr double widest = 1e300;  // ImGui asserts on limits near the largest double.
        return std::clamp(std::lerp(units.low, units.high, x), -widest, widest);
    };
    const double least = to_units(limits.x);
    const double most = to_units(limits.y);
    double shown = to_units(value);
    if (!ImGui::SliderScalar(label, ImGuiDataType_Double, &shown, &least, &most, "%.4g",
                             ImGuiSliderFlags_NoRoundToFormat)) {
        return false;
    }
    const double edited = (shown - units.low) / (units.high - units.low);
    if (std::isnan(edited)) return false;
    value = static_cast<float>(std::clamp<double>(edited, limits.x, limits.y));
    return true;
}

void edit_window(Appearance& appearance, const VoxelSample& sample, ValueRange units) {
    // Outliers in a float volume can be so extreme that a slider which reached them would be
    // useless.
    const glm::vec2 limits{std::clamp(sample.extremes.low, -1.0, 0.0),
                           std::clamp(sample.extremes.high, 1.0, 2.0)};
    glm::vec2 window = appearance.window;
    slider_in_units("low", window.x, limits, units);
    slider_in_units("high", window.y, limits, units);
    if (std::abs(window.y - window.x) > 1e-5F) appearance.window = window;
    const ValueRange window_units{std::lerp(units.low, units.high, appearance.window.x),
                                  std::lerp(units.low, units.high, appearance.window.y)};
    if (!appearance.is_flat() &&
        slider_in_units("level", appearance.level, {Appearance::min_level, 1.0F}, window_units)) {
        appearance.apply_preset(appearance.preset);
    }
}

void edit_slicing_and_clipping(Appearance& appearance) {
    if (appearance.view == View::slices)
        ImGui::SliderFloat3("position", &appearance.focus.x, -1.0F, 1.0F, "%.2f", clamped);
    choose("clip", appearance.clip, clip_names);
    if (appearance.clip != Clip::none)
        ImGui::SliderFloat("depth", &appearance.clip_depth, 0.0F, 1.0F, "%.2f", clamped);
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
                           clamped | ImGuiSliderFlags_Logarithmic);
        ImGui::Checkbox("lighting", &appearance.lighting);
    }
    ImGui::Separator();
    edit_slicing_and_clipping(appearance);
    ImGui::SliderFloat("sampling", &appearance.sampling, 0.25F, 4.0F, "%.2f x",
                       clamped | ImGuiSliderFlags_Logarithmic);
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
            changed |= ImGui::SliderFloat("##sigma", &step.sigma, 0.3F, filters::max_sigma,
                                          "blur %.1f", clamped);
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
