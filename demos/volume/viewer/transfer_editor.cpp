#include "volume/viewer/controls.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace demo::volume {
namespace {

constexpr int bins = 54;
constexpr float plot_height = 110.0F;
constexpr float strip_height = 10.0F;
constexpr float grip = 8.0F;  // How near the pointer must be to grab a point, in pixels.
constexpr ImU32 curve_color = IM_COL32(255, 190, 90, 255);

/// Converts between screen pixels and plot coordinates, which run from 0 to 1, to the right and up.
struct Plot {
    glm::vec2 corner;
    glm::vec2 scale{panel_width, -plot_height};

    [[nodiscard]] ImVec2 at(glm::vec2 point) const {
        const glm::vec2 pixel = corner + (point * scale);
        return {pixel.x, pixel.y};
    }
    [[nodiscard]] glm::vec2 pointer() const {
        return (glm::vec2{ImGui::GetMousePos().x, ImGui::GetMousePos().y} - corner) / scale;
    }
};

void draw_histogram(const Plot& plot, const Appearance& appearance, const VoxelSample& sample) {
    std::array<float, bins> heights{};
    for (std::size_t bin = 0; bin < heights.size(); ++bin) {
        const auto edge = [&](std::size_t index) {
            return std::lerp(appearance.window.x, appearance.window.y,
                             1.0001F * static_cast<float>(index) / bins);
        };
        heights[bin] = std::sqrt(std::abs(sample.share(edge(bin), edge(bin + 1))));
    }
    // Scale to the second tallest bar, because the background's bar would flatten all the others.
    std::array ranked = heights;
    std::ranges::sort(ranked, std::greater{});
    const float top = std::max(1.15F * ranked[1], 1e-3F);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(plot.at({0, 1}), plot.at({1, 0}), IM_COL32(8, 10, 16, 255));
    const TransferTable& colors =
        colors_of(appearance.is_flat() ? appearance.flat_colors : appearance.colors);
    for (std::size_t bin = 0; bin < heights.size(); ++bin) {
        const float left = static_cast<float>(bin) / bins;
        const float right = left + (1.0F / bins);
        const glm::vec4 color = colors[((2 * bin) + 1) * colors.size() / (2 * heights.size())];
        list.AddRectFilled(plot.at({left, std::min(heights[bin] / top, 1.0F)}),
                           plot.at({right - (1.0F / panel_width), 0}), IM_COL32(70, 90, 125, 255));
        list.AddRectFilled(plot.at({left, -0.02F}), plot.at({right, -strip_height / plot_height}),
                           ImColor{color.r, color.g, color.b});
    }
}

void draw_curve(const Plot& plot, const std::vector<glm::vec2>& points) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const glm::vec2 point : points) list.PathLineTo(plot.at(point));
    list.PathStroke(curve_color, ImDrawFlags_None, 2.0F);
    for (const glm::vec2 point : points) list.AddCircleFilled(plot.at(point), 4.0F, IM_COL32_WHITE);
}

/// A press grabs the point under the pointer, or adds one. Releasing a point far outside the plot
/// removes it.
void drag_curve(const Plot& plot, std::vector<glm::vec2>& points) {
    int& held = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("held point"));
    const glm::vec2 pointer = plot.pointer();
    const glm::vec2 inside = glm::clamp(pointer, 0.0F, 1.0F);
    if (ImGui::IsItemActivated()) {
        const auto away = [&](glm::vec2 point) {
            return glm::length((point - inside) * plot.scale);
        };
        auto point = std::ranges::min_element(points, {}, away);
        if (away(*point) > grip) {
            const auto after = std::find_if(points.begin() + 1, points.end() - 1,
                                            [&](glm::vec2 other) { return other.x > inside.x; });
            point = points.insert(after, inside);
        }
        held = static_cast<int>(point - points.begin());
    }
    if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) return;
    const auto point = points.begin() + held;
    point->y = inside.y;
    if (point == points.begin() || point + 1 == points.end()) return;
    point->x = std::clamp(inside.x, point[-1].x, point[1].x);
    if (ImGui::IsItemDeactivated() && std::abs(pointer.y - inside.y) > 0.4F) points.erase(point);
}

}  // namespace

void edit_transfer_function(Appearance& appearance, const VoxelSample& sample) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const Plot plot{{start.x, start.y + plot_height}};
    ImGui::InvisibleButton("transfer function", {panel_width, plot_height + strip_height});
    draw_histogram(plot, appearance, sample);
    if (appearance.view == View::emission) {
        if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
            ImGui::SetTooltip("Click to add a point.\nDrag it out to remove it.");
        }
        drag_curve(plot, appearance.opacity);
        draw_curve(plot, appearance.opacity);
    } else if (appearance.view == View::isosurface) {
        if (ImGui::IsItemActive())
            appearance.level = std::clamp(plot.pointer().x, Appearance::min_level, 1.0F);
        draw_curve(plot, {{appearance.level, 0.0F}, {appearance.level, 1.0F}});
    }
}

}  // namespace demo::volume
