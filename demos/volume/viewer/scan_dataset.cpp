#include "common/errors.hpp"
#include "volume/data/volume.hpp"
#include "volume/viewer/controls.hpp"
#include "volume/viewer/subject.hpp"

#include <algorithm>
#include <sstream>

namespace demo::volume {
namespace {

/// The look's level for one of the file's values. The window grows to take it in.
void set_level(Look& look, float value, const Volume& volume) {
    const auto [low, high] = volume.units();
    const auto texel = static_cast<float>((value - low) / (high - low));
    if (const ValueRange held = volume.survey().extremes; texel <= held.low || texel > held.high) {
        std::ostringstream message;
        message << "--level: " << value << " is not within the volume's values, from "
                << std::lerp(low, high, held.low) << " to " << std::lerp(low, high, held.high);
        throw BadInput{message.str()};
    }
    const auto place = [&] { return (texel - look.window.x) / (look.window.y - look.window.x); };
    const glm::vec2 extremes{volume.survey().extremes.low, volume.survey().extremes.high};
    if (place() <= 0.0F || place() > 1.0F) look.window = extremes;
    look.level = std::max(place(), Look::least_level);
}

Look look_for(const Volume& volume, const ScanOptions& options) {
    Look look = volume.suggest_look();
    if (options.level) set_level(look, *options.level, volume);
    if (options.level || options.preset) look.adopt(options.preset.value_or(look.preset));
    look.view = options.view.value_or(options.preset ? View::emission : look.view);
    look.clip = options.clip.value_or(options.clip_depth ? Clip::facing : Clip::none);
    look.clip_depth = options.clip_depth.value_or(look.clip_depth);
    look.sampling = options.sampling.value_or(look.sampling);
    look.lighting = look.lighting && !options.unlit;
    look.skipping = !options.no_skipping;
    return look;
}

/// Blurs and medians leave the values' meaning as it is, and so the look still suits them.
std::vector<FilterStep::Kind> reinterpreting(const std::vector<FilterStep>& steps) {
    std::vector<FilterStep::Kind> kinds(steps.size());
    std::ranges::transform(steps, kinds.begin(), &FilterStep::kind);
    std::erase(kinds, FilterStep::Kind::blur);
    std::erase(kinds, FilterStep::Kind::median);
    return kinds;
}

class ScanSubject final : public Subject {
public:
    ScanSubject(const std::string& name, const Scan& scan, const ScanOptions& options,
                std::optional<Gpu> gpu)
        : title_{name + ": " + to_string(scan.size) + " voxels"},
          volume_{scan, gpu},
          filters_{options.filters} {
        if (!filters_.empty()) volume_.filter(filters_);
        look_ = look_for(volume_, options);
    }

    [[nodiscard]] std::string title() const override { return title_; }

    [[nodiscard]] Camera first_camera() const override {
        const float yaw = look_.clip == Clip::sagittal ? 1.0F : 0.6F;
        return {.yaw = yaw,
                .pitch = look_.clip == Clip::axial ? 0.7F : 0.1F,
                .distance = std::clamp(3.6F * volume_.radius(look_), 2.8F, 6.2F)};
    }

    Scene prepare(const Framing& framing, double /*seconds*/) override {
        return volume_.prepare(look_, framing);
    }

    [[nodiscard]] Sources sources() const override { return volume_.sources(); }

    void show_widgets() override {
        edit_look(look_, volume_.survey(), volume_.units());
        std::vector<FilterStep> wanted = filters_;
        if (!edit_filters(wanted)) return;
        volume_.filter(wanted);
        if (reinterpreting(wanted) != reinterpreting(filters_)) {
            const Look suggested = volume_.suggest_look();
            look_.window = suggested.window;
            look_.level = suggested.level;
            look_.adopt(suggested.preset);
        }
        filters_ = std::move(wanted);
    }

private:
    std::string title_;
    Volume volume_;
    std::vector<FilterStep> filters_;
    Look look_;
};

}  // namespace

std::unique_ptr<Subject> make_scan_subject(const std::string& name, const Scan& scan,
                                           const ScanOptions& options, std::optional<Gpu> gpu) {
    return std::make_unique<ScanSubject>(name, scan, options, gpu);
}

}  // namespace demo::volume
