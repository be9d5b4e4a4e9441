#include "viewer/volume/appearance.hpp"

#include "viewer/base/png.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include <algorithm>
#include <cmath>

namespace glcu::viewer {
namespace {

struct StripFile {
    /// Takes the length from the literal's size, because a PNG file contains zero bytes.
    template <std::size_t Length>
    constexpr StripFile(std::string_view file, const char (&literal)[Length])
        : name{file}, bytes{literal, Length - 1} {}

    std::string_view name;
    std::string_view bytes;
};

constexpr StripFile strip_files[]{
#include "color_maps.inc"
};

TransferTable read_strip(const std::string& name) {
    const std::vector<uchar4> strip =
        decode_png(std::ranges::find(strip_files, name + ".png", &StripFile::name)->bytes);
    TransferTable table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
        const uchar4 color = strip.at(i);
        table[i] = glm::vec4{color.x, color.y, color.z, 255} / 255.0F;
    }
    return table;
}

glm::vec4 table_entry(const Appearance& appearance, glm::vec3 encoded, float place, float stride) {
    const glm::vec3 linear = glm::pow(encoded, glm::vec3{2.2F});
    // The lowest values are transparent, so that rays can skip the background.
    if (appearance.is_flat()) return {encoded, glm::smoothstep(0.02F, 0.15F, place)};
    if (appearance.view == VolumeView::isosurface) {
        // Here the opacity is used for shadows. It is above zero wherever the surface can be.
        return {linear, glm::smoothstep(0.5F * appearance.level, 1.3F * appearance.level, place)};
    }
    // Cubing devotes the lower half of the editor to faint opacities, to which the eye is most
    // sensitive.
    const float extinction = appearance.density * std::pow(appearance.opacity_at(place), 3.0F);
    const float opacity = -std::expm1(-extinction * stride);
    return {opacity * (appearance.lighting ? linear : encoded), opacity};
}

}  // namespace

void Appearance::apply_preset(Preset wanted) {
    // Interpolates between the level and the top of the window.
    const auto above = [this](float part) { return std::lerp(level, 1.0F, part); };
    const auto set = [this](ColorMap map, float extinction, std::vector<glm::vec2> inner) {
        colors = map;
        density = extinction;
        opacity = std::move(inner);
        if (opacity.front().x > 0.0F) opacity.insert(opacity.begin(), {0.0F, 0.0F});
        opacity.emplace_back(1.0F, opacity.back().y);
    };
    preset = wanted;
    lighting = wanted != Preset::ember;
    switch (wanted) {
        case Preset::solid:
            set(ColorMap::tissue, 300.0F, {{0.6F * level, 0.0F}, {above(0.12F), 0.9F}});
            break;
        case Preset::glass:
            set(ColorMap::ocean, 120.0F,
                {{0.6F * level, 0.0F},
                 {level, 0.36F},
                 {above(0.15F), 0.12F},
                 {above(0.35F), 0.16F},
                 {above(0.6F), 0.5F}});
            break;
        case Preset::bone:
            set(ColorMap::bone, 300.0F,
                {{0.7F * level, 0.0F},
                 {level, 0.25F},
                 {above(0.15F), 0.0F},
                 {above(0.3F), 0.0F},
                 {above(0.45F), 0.9F}});
            break;
        case Preset::ember:
            set(ColorMap::ember, 30.0F,
                {{0.6F * level, 0.0F}, {above(0.3F), 0.3F}, {above(0.9F), 0.9F}});
            break;
        case Preset::labels:
            set(ColorMap::spectrum, 300.0F, {{0.5F * level, 0.0F}, {level, 1.0F}});
            break;
        case Preset::diverging:
            set(ColorMap::diverging, 120.0F,
                {{0.0F, 0.9F}, {0.42F, 0.0F}, {0.58F, 0.0F}, {0.98F, 0.9F}});
            break;
    }
}

float Appearance::opacity_at(float place) const {
    const auto after = std::ranges::find_if(opacity, [place](glm::vec2 p) { return p.x > place; });
    if (after == opacity.begin()) return opacity.empty() ? 0.0F : after->y;
    const glm::vec2 before = *std::prev(after);
    if (after == opacity.end()) return before.y;
    return std::lerp(before.y, after->y, (place - before.x) / (after->x - before.x));
}

const TransferTable& colors_of(ColorMap map) {
    // An array has no destructor, so a thread can still use it while the program exits.
    static const auto strips = [] {
        std::array<TransferTable, std::size(strip_files)> all{};
        for (const auto& [name, each] : color_map_names) {
            all.at(static_cast<std::size_t>(each)) = read_strip(name);
        }
        return all;
    }();
    return strips.at(static_cast<std::size_t>(map));
}

TransferTable make_table(const Appearance& appearance, float stride) {
    TransferTable table =
        colors_of(appearance.is_flat() ? appearance.flat_colors : appearance.colors);
    for (std::size_t i = 0; i < table.size(); ++i) {
        const float place = static_cast<float>(i) / static_cast<float>(table.size() - 1);
        table[i] = table_entry(appearance, glm::vec3{table[i]}, place, stride);
    }
    return table;
}

}  // namespace glcu::viewer
