#include "cook/host/program/controls.hpp"

#include "cook/host/program/describe.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace demo::cook {
namespace {

bool is_integer(Scalar scalar) {
    return scalar != Scalar::float16 && scalar != Scalar::float32 && scalar != Scalar::float64;
}

bool edit_color(const char* label, std::span<double> numbers) {
    std::array<float, 4> color{};
    std::ranges::transform(numbers, color.begin(), [](double n) { return static_cast<float>(n); });
    const ImGuiColorEditFlags flags = ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR |
                                      (numbers.size() == 3 ? ImGuiColorEditFlags_NoAlpha : 0);
    if (!ImGui::ColorEdit4(label, color.data(), flags)) return false;
    std::copy_n(color.begin(), numbers.size(), numbers.begin());
    return true;
}

bool edit_row(const char* label, const Attribute& input, std::span<double> numbers) {
    const bool integer = is_integer(input.type.scalar);
    const char* format = integer ? "%.0f" : "%.3f";
    const auto count = static_cast<int>(numbers.size());
    if (!input.minimum.empty() && !input.maximum.empty()) {
        constexpr double widest = std::numeric_limits<float>::max();
        const double min = std::max(std::ranges::min(input.minimum), -widest);
        const double max = std::min(std::ranges::max(input.maximum), widest);
        return ImGui::SliderScalarN(label, ImGuiDataType_Double, numbers.data(), count, &min, &max,
                                    format);
    }
    return ImGui::DragScalarN(label, ImGuiDataType_Double, numbers.data(), count,
                              integer ? 0.2F : 0.01F, nullptr, nullptr, format);
}

bool edit_numbers(const Attribute& input, std::span<double> numbers) {
    const Type& type = input.type;
    if (type.scalar == Scalar::boolean && numbers.size() == 1) {
        bool on = numbers[0] != 0.0;
        const bool clicked = ImGui::Checkbox(input.label.c_str(), &on);
        numbers[0] = on ? 1.0 : 0.0;
        return clicked;
    }
    if (type.role == Role::color && (numbers.size() == 3 || numbers.size() == 4)) {
        return edit_color(input.label.c_str(), numbers);
    }
    const auto side = static_cast<std::size_t>(type.role == Role::matrix ? matrix_side(type) : 4);
    bool edited = false;
    for (std::size_t first = 0; first < numbers.size(); first += side) {
        ImGui::PushID(static_cast<int>(first));
        edited |= edit_row(first == 0 ? input.label.c_str() : "", input,
                           numbers.subspan(first, std::min(side, numbers.size() - first)));
        ImGui::PopID();
    }
    return edited;
}

void edit(const Attribute& input, InputSlot& input_slot) {
    Value value = input_slot.source().fetch();
    std::vector<double> numbers(static_cast<std::size_t>(input.type.components));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = read_scalar(input.type.scalar, value.bytes, i);
    }
    const bool edited = edit_numbers(input, numbers);
    if (!input.description.empty() && ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        ImGui::SetTooltip("%s", input.description.c_str());
    }
    if (!edited) return;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (!input.minimum.empty()) numbers[i] = std::max(numbers[i], input.minimum[i]);
        if (!input.maximum.empty()) numbers[i] = std::min(numbers[i], input.maximum[i]);
        write_scalar(input.type.scalar, value.bytes, i, numbers[i]);
    }
    input_slot.set(std::move(value));
}

void show_stage(Stage& stage) {
    for (std::size_t index = 0; const Attribute& input : stage.manifest().inputs) {
        InputSlot& input_slot = stage.input(index++);
        if (input_slot.linked() || input.type.kind != Kind::value) continue;
        ImGui::PushID(input.name.c_str());
        edit(input, input_slot);
        ImGui::PopID();
    }
    for (std::size_t index = 0; const Attribute& output : stage.manifest().outputs) {
        AttributeData& data = stage.output(index++);
        if (is_state(output) || (output.memory == Memory::cuda && !is_texture(output.type))) {
            continue;
        }
        ImGui::TextDisabled("%s: %s", output.label.c_str(), describe(data).c_str());
    }
    ImGui::TextDisabled("cooks: %s", std::to_string(stage.cooks()).c_str());
}

}  // namespace

void show_controls(Session& session) {
    for (std::size_t position = 0; Stage& stage : session.chain().stages()) {
        const std::string& failure = session.failure(position++);
        const std::string title = std::to_string(position) + "  " + stage.manifest().label;
        ImGui::PushID(static_cast<int>(position));
        if (ImGui::CollapsingHeader(title.c_str(), ImGuiTreeNodeFlags_DefaultOpen)) {
            show_stage(stage);
        }
        if (!failure.empty()) {
            ImGui::PushTextWrapPos(48.0F * ImGui::GetFontSize());
            ImGui::TextColored({1.0F, 0.5F, 0.4F, 1.0F}, "%.2000s", failure.c_str());
            ImGui::PopTextWrapPos();
        }
        ImGui::PopID();
    }
}

}  // namespace demo::cook
