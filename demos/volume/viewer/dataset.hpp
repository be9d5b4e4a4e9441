#pragma once

#include "readers/scan.hpp"
#include "viewer/volume/slices.hpp"
#include "volume/data/filter_chain.hpp"
#include "volume/render/ray_marcher.hpp"
#include "volume/render/renderer.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace demo::volume {

using glcu::viewer::Slices;

/// What the viewer shows: the nebula or a scan.
class Dataset {
public:
    Dataset() = default;
    Dataset(const Dataset&) = delete;
    Dataset& operator=(const Dataset&) = delete;
    virtual ~Dataset() = default;

    [[nodiscard]] virtual std::string title() const = 0;
    [[nodiscard]] virtual Camera initial_camera() const = 0;

    /// Updates the textures, and returns the parameters of the frame.
    virtual Scene prepare(const Framing& framing, double seconds) = 0;

    /// Whether `prepare` would give the same picture again for the same framing.
    [[nodiscard]] virtual bool is_unchanged() const = 0;

    /// The planes of the last frame, if it showed slices.
    [[nodiscard]] virtual std::optional<Slices> slices() const { return std::nullopt; }

    /// Moves the point where the slices cross.
    virtual void set_focus(glm::vec3 /*point*/) {}

    /// Every texture that this has ever returned lives as long as the dataset.
    [[nodiscard]] virtual VolumeTextures textures() const = 0;

    /// Makes the ImGui calls for the dataset's part of the panel.
    virtual void show_widgets() = 0;
};

struct NebulaOptions {
    std::optional<int> resolution;
    std::optional<float> start_seconds;
};

std::unique_ptr<Dataset> make_nebula(const NebulaOptions& options, std::optional<Gpu> gpu);

/// The command-line options for a scan's appearance. Whatever is unset is chosen from the voxels.
struct ScanOptions {
    std::vector<FilterStep> filters;
    std::optional<View> view;
    std::optional<Preset> preset;
    std::optional<Clip> clip;
    std::optional<float> clip_depth;
    std::optional<float> level;  ///< In the file's values.
    std::optional<float> sampling;
    bool unlit = false;
    bool no_skipping = false;

    [[nodiscard]] bool any() const {
        return !filters.empty() || view || preset || clip || clip_depth || level || sampling ||
               unlit || no_skipping;
    }
};

/// Throws `BadInput` if the GPU cannot hold the scan.
std::unique_ptr<Dataset> make_scan_dataset(const std::string& name, const Scan& scan,
                                           const ScanOptions& options, std::optional<Gpu> gpu);

}  // namespace demo::volume
