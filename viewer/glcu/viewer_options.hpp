#pragma once

// The plain values that glcu::Viewer takes and returns.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "glcu/detail/base/config.hpp"

namespace glcu {

enum class ColorMap { tissue, bone, ember, ocean, spectrum, diverging, grey };

enum class VolumeView {
    emission,    ///< Emission and absorption, with lighting and shadows.
    maximum,     ///< The highest value along each ray.
    isosurface,  ///< The surface at the level.
    slices,      ///< Three planes through a crosshair, and the maximum view.
};

enum class WindowMode {
    automatic,  ///< Opens a window if it can. Otherwise it tells the message handler why not.
    required,   ///< Throws Reason::no_display if it cannot open one.
    none,       ///< Opens no window, and draws only for png() and save_png().
};

struct ViewerOptions {
    int width = 1280;  ///< In pixels, from 64 to 8192.
    int height = 720;
    WindowMode window = WindowMode::automatic;
    /// The most pictures a second that the window draws, from 1 to 1000. Lower it to leave more of
    /// the GPU to the program.
    double frame_rate = 60.0;
};

/// The values at the two ends of the colour map. `low` may be above `high`, which reverses it.
struct ValueRange {
    double low = 0.0;
    double high = 1.0;
};

/// How to show one array. A setting takes effect in the first call that gives it and whenever it
/// changes, so passing the same options in every frame does not undo what the user did in the
/// window. Settings that do not apply to the kind of array are ignored.
struct ShowOptions {
    /// Each name has a pane of its own. A call replaces what the pane of that name shows.
    std::string name{};
    std::optional<ValueRange> range{};  ///< If unset, the range follows the data.
    std::optional<ColorMap> colors{};   ///< For arrays of one channel.

    std::optional<VolumeView> view{};
    /// The isovalue, and the value near which a volume becomes opaque. If unset, it follows the
    /// histogram.
    std::optional<double> level{};
    float3 spacing{1.0F, 1.0F, 1.0F};  ///< The sides of a voxel, in any unit.
    /// For a scan, the side of the subject that x, y and z each run towards, such as "RAS" or
    /// "LPS". The volume then stands upright, and its slices are labelled with those sides.
    std::string orientation{};

    std::optional<float> point_size{};  ///< A point's diameter, as a fraction of the cloud's size.

    std::optional<float> yaw{};    ///< In degrees. It moves the camera from +z towards +x.
    std::optional<float> pitch{};  ///< In degrees. It moves the camera towards +y.
    std::optional<float> zoom{};   ///< 1 fits the array into its pane.

    /// Copies this frame even if the window has not drawn the one before it.
    bool force = false;
};

/// What the viewer found in the frame that a pane shows. For points it describes their colours or
/// values, or their positions if they have neither. Alpha is not part of the range or histogram.
struct ArrayStatistics {
    std::uint64_t frame = 0;  ///< Which call for this name gave the frame, counted from 1.
    double min = 0.0;         ///< Of the finite values; 0 if there are none.
    double max = 0.0;
    std::uint64_t nans = 0;  ///< The counts cover every channel, and the positions of points.
    std::uint64_t infinities = 0;
    ValueRange range;  ///< The range of the colour map.
    /// The number of values in each of 256 equal parts of `range`.
    std::vector<std::uint64_t> histogram;
};

struct ViewerStatus {
    std::uint64_t window_updates = 0;  ///< How often the window has been drawn.
    std::uint64_t renders = 0;         ///< How often an array has been rendered, in any pane.
    bool paused = false;
    std::string readout;  ///< The coordinate and value under the pointer, as the window shows them.
};

}  // namespace glcu
