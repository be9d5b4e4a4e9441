#include "common/errors.hpp"
#include "volume/data/volume.hpp"
#include "volume/viewer/controls.hpp"
#include "volume/viewer/dataset.hpp"

#include <algorithm>
#include <sstream>

namespace demo::volume {
namespace {

/// Sets the level from a value in the file's units. If the value is outside the window, the window
/// is widened.
void set_level(Appearance& appearance, float value, const Volume& volume) {
    const auto [low, high] = volume.units();
    const auto texel = static_cast<float>((value - low) / (high - low));
    if (const ValueRange held = volume.sample().extremes; texel <= held.low || texel > held.high) {
        std::ostringstream message;
        message << "--level: " << value << " is not within the volume's values, from "
                << std::lerp(low, high, held.low) << " to " << std::lerp(low, high, held.high);
        throw BadInput{message.str()};
    }
    const auto place = [&] {
        return (texel - appearance.window.x) / (appearance.window.y - appearance.window.x);
    };
    const glm::vec2 extremes{volume.sample().extremes.low, volume.sample().extremes.high};
    if (place() <= 0.0F || place() > 1.0F) appearance.window = extremes;
    appearance.level = std::max(place(), Appearance::min_level);
}

Appearance appearance_for(const Volume& volume, const ScanOptions& options) {
    Appearance appearance = volume.suggest_appearance();
    if (options.level) set_level(appearance, *options.level, volume);
    if (options.level || options.preset)
        appearance.apply_preset(options.preset.value_or(appearance.preset));
    appearance.view = options.view.value_or(options.preset ? View::emission : appearance.view);
    appearance.clip = options.clip.value_or(options.clip_depth ? Clip::facing : Clip::none);
    appearance.clip_depth = options.clip_depth.value_or(appearance.clip_depth);
    appearance.sampling = options.sampling.value_or(appearance.sampling);
    appearance.lighting = appearance.lighting && !options.unlit;
    appearance.skipping = !options.no_skipping;
    return appearance;
}

/// Returns the kinds of the steps that rescale the values. Blurs and medians do not, so the current
/// appearance still suits their result.
std::vector<FilterStep::Kind> value_changing_filters(const std::vector<FilterStep>& steps) {
    std::vector<FilterStep::Kind> kinds(steps.size());
    std::ranges::transform(steps, kinds.begin(), &FilterStep::kind);
    std::erase(kinds, FilterStep::Kind::blur);
    std::erase(kinds, FilterStep::Kind::median);
    return kinds;
}

class ScanDataset final : public Dataset {
public:
    ScanDataset(const std::string& name, const Scan& scan, const ScanOptions& options,
                std::optional<Gpu> gpu)
        : title_{name + ": " + to_string(scan.size) + " voxels"},
          anatomical_{scan.anatomical},
          volume_{scan, gpu},
          filters_{options.filters} {
        if (!filters_.empty()) volume_.filter(filters_);
        appearance_ = appearance_for(volume_, options);
    }

    [[nodiscard]] std::string title() const override { return title_; }

    [[nodiscard]] Camera initial_camera() const override {
        const float yaw = appearance_.clip == Clip::sagittal ? 1.0F : 0.6F;
        return {.yaw = yaw,
                .pitch = appearance_.clip == Clip::axial ? 0.7F : 0.1F,
                .distance = std::clamp(3.6F * volume_.radius(appearance_), 2.8F, 6.2F)};
    }

    Scene prepare(const Framing& framing, double /*seconds*/) override {
        return scene_ = volume_.prepare(appearance_, framing);
    }

    [[nodiscard]] bool is_unchanged() const override { return volume_.is_prepared(appearance_); }

    [[nodiscard]] std::optional<Slices> slices() const override {
        if (scene_.mode != glsl::mode_slices) return std::nullopt;
        return Slices{scene_, anatomical_};
    }

    void set_focus(glm::vec3 point) override { appearance_.focus = scene_.focus = point; }

    [[nodiscard]] VolumeTextures textures() const override { return volume_.textures(); }

    void show_widgets() override {
        edit_appearance(appearance_, volume_.sample(), volume_.units());
        std::vector<FilterStep> wanted = filters_;
        if (!edit_filters(wanted)) return;
        volume_.filter(wanted);
        if (value_changing_filters(wanted) != value_changing_filters(filters_)) {
            const Appearance suggested = volume_.suggest_appearance();
            appearance_.window = suggested.window;
            appearance_.level = suggested.level;
            appearance_.apply_preset(suggested.preset);
        }
        filters_ = std::move(wanted);
    }

private:
    std::string title_;
    bool anatomical_;
    Volume volume_;
    std::vector<FilterStep> filters_;
    Appearance appearance_;
    Scene scene_{};
};

}  // namespace

std::unique_ptr<Dataset> make_scan_dataset(const std::string& name, const Scan& scan,
                                           const ScanOptions& options, std::optional<Gpu> gpu) {
    return std::make_unique<ScanDataset>(name, scan, options, gpu);
}

}  // namespace demo::volume
