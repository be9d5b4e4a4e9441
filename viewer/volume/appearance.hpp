#pragma once

#include "viewer/volume/scene.hpp"

#include <glcu/viewer_options.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace glcu::viewer {

enum class Preset { solid, glass, bone, ember, labels, diverging };
enum class Clip { none, sagittal, coronal, axial, facing };

/// The names of an enumeration's values, for the command line and the panel.
template <class Choice>
using Names = std::vector<std::pair<std::string, Choice>>;

inline const Names<VolumeView> view_names{{"emission", VolumeView::emission},
                                          {"mip", VolumeView::maximum},
                                          {"isosurface", VolumeView::isosurface},
                                          {"slices", VolumeView::slices}};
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

/// The display settings of a volume, as edited in the panel.
struct Appearance {
    static constexpr float min_level = 0.002F;

    VolumeView view = VolumeView::emission;
    glm::vec2 window{0.0F, 1.0F};  ///< The texture's values at the two ends of the table.
    float level = 0.3F;            ///< The foreground threshold, from 0 to 1 within the window.
    Preset preset = Preset::solid;
    ColorMap colors = ColorMap::tissue;     ///< For the emission and isosurface views.
    ColorMap flat_colors = ColorMap::grey;  ///< For the MIP and slice views.
    /// The opacity curve over the window, sorted by x from 0 to 1.
    std::vector<glm::vec2> opacity{{0.0F, 0.0F}, {1.0F, 1.0F}};
    float density = 1.0F;  ///< The extinction per world unit where the curve is 1.
    bool lighting = true;
    Clip clip = Clip::none;
    float clip_depth = 0.5F;  ///< The fraction of the volume that is cut away.
    glm::vec3 focus{0.0F};    ///< The point where the slices cross, in world space.
    float sampling = 1.0F;    ///< Multiplies the number of samples.
    bool skipping = true;

    bool operator==(const Appearance&) const = default;

    /// Sets the colours, the opacity curve, the density and the lighting from a preset, fitted to
    /// `level`.
    void apply_preset(Preset wanted);

    [[nodiscard]] bool is_flat() const {
        return view == VolumeView::maximum || view == VolumeView::slices;
    }
    [[nodiscard]] float opacity_at(float place) const;
};

/// The transfer function: a colour and an opacity for each position in the window.
using TransferTable = std::array<glm::vec4, glsl::table_size>;

/// Returns a colour map from assets/colormaps. The colours are gamma-encoded.
const TransferTable& colors_of(ColorMap map);

/// Builds the transfer function for the appearance's view. Opacities are corrected for a step of
/// `stride` world units.
TransferTable make_table(const Appearance& appearance, float stride);

}  // namespace glcu::viewer
