#include "volume/data/voxel_sample.hpp"

#include "volume/data/texture.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace demo::volume {
namespace {

constexpr std::size_t wanted_values = 200'000;
constexpr std::size_t most_voxels_read = std::size_t{1} << 24U;

float quantile(std::span<const float> sorted, double share) {
    return sorted[static_cast<std::size_t>(
        std::lround(share * static_cast<double>(sorted.size() - 1)))];
}

/// Returns a value's position in a window, clamped to 0..1.
float place_in(glm::vec2 window, float value) {
    return std::clamp((value - window.x) / (window.y - window.x), 0.0F, 1.0F);
}

/// Clusters the values into a dark and a bright class by k-means, and returns a threshold between
/// the two means. It is biased towards the dark class, because skin is fainter than the tissue
/// beneath it.
float foreground_threshold(std::span<const float> values, glm::vec2 window) {
    glm::dvec2 means{0.0, 1.0};
    for (int round = 0; round < 12; ++round) {
        glm::dvec2 sums = means;
        glm::dvec2 counts{1.0};
        for (const float value : values) {
            const double place = place_in(window, value);
            const int side = 2.0 * place < means.x + means.y ? 0 : 1;
            sums[side] += place;
            ++counts[side];
        }
        means = sums / counts;
    }
    return static_cast<float>(std::lerp(means.x, means.y, 0.3));
}

Appearance make_appearance(glm::vec2 window, float level, Preset preset) {
    Appearance appearance{.window = window, .level = level};
    appearance.apply_preset(preset);
    return appearance;
}

/// Recognises a CT scan by its many voxels of air (about -1000 Hounsfield units) and water (about
/// 0).
std::optional<Appearance> ct_appearance(const VoxelSample& sample, ValueRange units) {
    const auto at = [units](double value) {
        return static_cast<float>((value - units.low) / (units.high - units.low));
    };
    const float air = sample.share(at(-1100), at(-850));
    if (air < 0.05F || air < 2.0F * sample.share(at(-600), at(-350)) ||
        sample.share(at(-150), at(150)) < 0.03F) {
        return std::nullopt;
    }
    const bool has_bone = sample.share(at(300), at(4000)) > 0.002F;
    return make_appearance({at(-1000), at(1400)}, 0.23F, has_bone ? Preset::bone : Preset::solid);
}

/// Returns a window that spans the background and the foreground without outliers. The foreground
/// is every value that differs from the background, however few those are.
glm::vec2 robust_window(const VoxelSample& sample, float background) {
    std::vector<float> foreground = sample.values;
    std::erase(foreground, background);
    if (foreground.size() < 100) return {sample.extremes.low, sample.extremes.high};
    return {std::min(quantile(foreground, 0.002), background),
            std::max(quantile(foreground, 0.998), background)};
}

}  // namespace

float VoxelSample::share(float low, float high) const {
    const auto count =
        std::ranges::lower_bound(values, high) - std::ranges::lower_bound(values, low);
    return static_cast<float>(count) / static_cast<float>(values.size());
}

VoxelSample sample_voxels(GLuint volume, ValueRange extremes) {
    const int3 size = size_of(volume);
    const std::size_t area = voxel_count({size.x, size.y, 1});
    const int slices =
        std::min(size.z, static_cast<int>(std::clamp<std::size_t>(most_voxels_read / area, 8, 48)));
    // A stride that shared a factor with a side would always hit the same columns.
    std::size_t stride = (area * static_cast<std::size_t>(slices) / wanted_values) + 1;
    while (std::gcd(stride, area) != 1) ++stride;

    VoxelSample sample{.extremes = extremes};
    float flat = 0.0F;
    float foreground = 1.0F;
    for (int i = 0; i < slices; ++i) {
        const auto slice = read_floats(volume, GL_RED, ((2 * i) + 1) * size.z / (2 * slices), 1);
        for (std::size_t at = 0; at < area; at += stride) {
            sample.values.push_back(slice[at]);
            if (slice[at] == slice.front()) continue;
            ++foreground;
            if (slice[at] == slice[at - 1]) ++flat;
        }
        for (int y = 0; y < size.y; ++y) {
            sample.border.push_back(slice[voxel_index({y % 2 == 0 ? 0 : size.x - 1, y, 0}, size)]);
        }
    }
    sample.flatness = flat / foreground;
    std::ranges::sort(sample.values);
    std::ranges::sort(sample.border);
    return sample;
}

Appearance choose_appearance(const VoxelSample& sample, std::optional<ValueRange> units) {
    if (const auto appearance = units ? ct_appearance(sample, *units) : std::nullopt)
        return *appearance;
    const float background = quantile(sample.border, 0.5);
    glm::vec2 window = robust_window(sample, background);
    if (window.x == window.y)
        return make_appearance({window.x - 1.0F, window.x}, 0.5F, Preset::solid);

    const float border_spread = place_in(window, quantile(sample.border, 0.8)) -
                                place_in(window, quantile(sample.border, 0.2));
    if (border_spread > 0.2F) {
        // There is no background, as in noise or a cropped block: show the brighter part.
        const float level = place_in(window, quantile(sample.values, 0.6));
        return make_appearance(window, std::clamp(level, 0.1F, 0.8F), Preset::solid);
    }
    const float ground = place_in(window, background);
    if (ground > 0.25F && ground < 0.75F) {
        const float reach = std::max(background - window.x, window.y - background);
        Appearance appearance =
            make_appearance({background - reach, background + reach}, 0.62F, Preset::diverging);
        appearance.flat_colors = ColorMap::diverging;
        return appearance;
    }
    if (ground >= 0.75F) window = {window.y, window.x};

    const auto next = std::ranges::upper_bound(sample.values, background);
    const float lowest = next == sample.values.end() ? 1.0F : place_in(window, *next);
    if (sample.flatness > 0.7F && ground == 0.0F && lowest < 0.3F) {
        // This is a label map, such as an atlas. Blending its values would produce labels that are
        // not there.
        Appearance appearance =
            make_appearance(window, std::max(0.6F * lowest, 0.004F), Preset::labels);
        appearance.view = View::isosurface;
        appearance.flat_colors = ColorMap::spectrum;
        return appearance;
    }
    return make_appearance(window, foreground_threshold(sample.values, window), Preset::solid);
}

}  // namespace demo::volume
