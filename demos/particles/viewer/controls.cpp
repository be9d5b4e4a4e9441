#include "particles/viewer/controls.hpp"

#include <imgui.h>

#include <array>
#include <cstdio>
#include <initializer_list>

namespace demo::particles {
namespace {

/// Shows a row of radio buttons, one for each enumerator. Returns true if one was clicked.
template <class Choice>
bool choose(Choice& choice, std::initializer_list<const char*> names) {
    bool clicked = false;
    for (int index = 0; const char* name : names) {
        if (index > 0) ImGui::SameLine();
        const auto value = static_cast<Choice>(index++);
        if (ImGui::RadioButton(name, choice == value)) {
            choice = value;
            clicked = true;
        }
    }
    return clicked;
}

void slide(const char* name, float& value, float least, float most) {
    ImGui::SliderFloat(name, &value, least, most, "%.2f", ImGuiSliderFlags_AlwaysClamp);
}

void plot(const char* name, const History& history) {
    const std::vector<float> samples = history.latest(120);
    if (samples.empty()) return;
    std::array<char, 32> newest{};
    std::snprintf(newest.data(), newest.size(), "%.2f ms", static_cast<double>(samples.back()));
    ImGui::PlotLines(name, samples.data(), static_cast<int>(samples.size()), 0, newest.data(), 0.0F,
                     1.6F * std::ranges::max(samples), {0.0F, 44.0F});
}

}  // namespace

void show_widgets(Controls& controls, const Setup& setup, const Progress& progress,
                  const Timings& timings) {
    FrameRequest& request = controls.request;
    const bool new_scene = choose(request.scene, {"fountain", "block", "pour"});
    choose(controls.renderer, {"sprites", "splat"});
    ImGui::Checkbox("pause", &controls.paused);
    ImGui::SameLine();
    if (ImGui::Button("reset") || new_scene) {
        ++request.restart_count;
        request.ball_target.reset();
    }
    ImGui::Separator();

    Parameters& parameters = request.parameters;
    const float default_gravity = setup.parameters().gravity;
    float gravity = parameters.gravity / default_gravity;
    slide("gravity", gravity, 0.0F, 3.0F);
    if (ImGui::IsItemEdited()) parameters.gravity = gravity * default_gravity;
    slide("spring", parameters.spring, 0.1F, 0.8F);
    slide("damping", parameters.damping, 0.0F, 0.12F);
    slide("shear", parameters.shear, 0.0F, 0.12F);
    slide("bounce", parameters.restitution, 0.0F, 1.0F);
    slide("ball", parameters.sphere.radius, 0.0F, 0.5F);
    ImGui::SliderInt("steps", &request.steps, 1, 32, "%d a frame", ImGuiSliderFlags_AlwaysClamp);
    ImGui::Separator();

    plot("draw", timings.draw);
    plot("step", timings.step);
    ImGui::Text("%zu of %zu particles", progress.count, setup.count);
    ImGui::TextDisabled("Right-drag moves the ball.");
}

}  // namespace demo::particles
