#pragma once

#include "volume/render/scene.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace demo::volume {

enum class View { emission, maximum, isosurface, slices };
enum class ColorMap { tissue, bone, ember, ocean, spectrum, diverging, grey };
enum class Preset { solid, glass, bone, ember, labels, diverging };
enum class Clip { none, sagittal, coronal, axial, facing };

/// The words for an enumeration's values, on the command line and in the panel.
template <class Choice>
using Names = std::vector<std::pair<std::string, Choice>>;

inline const Names<View> view_names{{"emission", View::emission},
                                    {"mip", View::maximum},
                                    {"isosurface", View::isosurface},
                                    {"slices", View::slices}};
inline const Names<ColorMap> color_map_names{
    {"tissue", ColorMap::tissue},     {"bone", ColorMap::bone},
    {"ember", ColorMap::ember},       {"ocean", ColorMap::ocean},
    {"spectrum", ColorMap::spectrum}, {"diverging", ColorMap::diverging},
    {"grey", ColorMap::grey}};
inline const Names<Preset> preset_names{
    {"solid", Preset::solid}, {"glass", Preset::glass},   {"bone", Preset::bone},
    {"ember", Preset::ember}, {"labels", Preset::labels}, {"diverging", Preset::diverging}};
inline const Names<Clip> clip_names{{"none", Clip::none},
                                    {"sagittal", Clip::sagittal},
                                    {"coronal", Clip::coronal},
                                    {"axial", Clip::axial},
                                    {"facing", Clip::facing}};

template <class Choice>
const std::string& name_of(const Names<Choice>& names, Choice choice) {
    return std::ranges::find(names, choice, &Names<Choice>::value_type::second)->first;
}

/// How a volume is shown: all that the panel edits.
struct Appearance {
    static constexpr float min_level = 0.002F;

    View view = View::emission;
    glm::vec2 window{0.0F, 1.0F};  ///< The texture's values at the two ends of the table.
    float level = 0.3F;            ///< Within the window: parts the subject from its background.
    Preset preset = Preset::solid;
    ColorMap colors = ColorMap::tissue;     ///< For emission and the isosurface.
    ColorMap flat_colors = ColorMap::grey;  ///< For the maximum and the slices.
    std::vector<glm::vec2> opacity{
        {0.0F, 0.0F}, {1.0F, 1.0F}};  ///< A curve over the window, by rising x from 0 to 1.
    float density = 1.0F;             ///< Extinction a world unit, where the curve is 1.
    bool lighting = true;
    Clip clip = Clip::none;
    float clip_depth = 0.5F;  ///< The part of the volume that is cut away.
    glm::vec3 focus{0.0F};    ///< Where the slices cross, in the world.
    float sampling = 1.0F;    ///< Multiplies the number of samples.
    bool skipping = true;

    bool operator==(const Appearance&) const = default;

    /// Sets the colours, the curve, the density and the lighting, to suit `level`.
    void apply_preset(Preset wanted);

    [[nodiscard]] bool is_flat() const { return view == View::maximum || view == View::slices; }
    [[nodiscard]] float opacity_at(float place) const;
};

/// Colour and opacity for each of the window's values.
using TransferTable = std::array<glm::vec4, glsl::table_size>;

/// The strip of assets/colormaps, in a display's encoding.
const TransferTable& colors_of(ColorMap map);

/// The table for the look's view. Opacities are those of a step of `stride` world units.
TransferTable make_table(const Appearance& appearance, float stride);

}  // namespace demo::volume
