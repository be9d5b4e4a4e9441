#include "volume/data/survey.hpp"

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

/// Where a value lies in a window, from 0 to 1.
float place_in(glm::vec2 window, float value) {
    return std::clamp((value - window.x) / (window.y - window.x), 0.0F, 1.0F);
}

/// Splits the values into a dark and a bright class, each nearest to its own mean, and gives a
/// level between the means. It leans to the dark one, because skin is fainter than what it covers.
float parting_level(std::span<const float> values, glm::vec2 window) {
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

Look look_of(glm::vec2 window, float level, Preset preset) {
    Look look{.window = window, .level = level};
    look.adopt(preset);
    return look;
}

/// A CT scan has much air near -1000 and much water near 0.
std::optional<Look> hounsfield_look(const Survey& survey, ValueRange units) {
    const auto at = [units](double value) {
        return static_cast<float>((value - units.low) / (units.high - units.low));
    };
    const float air = survey.share(at(-1100), at(-850));
    if (air < 0.05F || air < 2.0F * survey.share(at(-600), at(-350)) ||
        survey.share(at(-150), at(150)) < 0.03F) {
        return std::nullopt;
    }
    const bool has_bone = survey.share(at(300), at(4000)) > 0.002F;
    return look_of({at(-1000), at(1400)}, 0.23F, has_bone ? Preset::bone : Preset::solid);
}

/// The subject is the values that differ from an even background, be they few.
glm::vec2 robust_window(const Survey& survey, float background) {
    std::vector<float> subject = survey.values;
    std::erase(subject, background);
    if (subject.size() < 100) return {survey.extremes.low, survey.extremes.high};
    return {std::min(quantile(subject, 0.002), background),
            std::max(quantile(subject, 0.998), background)};
}

}  // namespace

float Survey::share(float low, float high) const {
    const auto count =
        std::ranges::lower_bound(values, high) - std::ranges::lower_bound(values, low);
    return static_cast<float>(count) / static_cast<float>(values.size());
}

Survey take_survey(GLuint volume, ValueRange extremes) {
    const int3 size = size_of(volume);
    const std::size_t area = voxel_count({size.x, size.y, 1});
    const int slices =
        std::min(size.z, static_cast<int>(std::clamp<std::size_t>(most_voxels_read / area, 8, 48)));
    // A stride that shares a factor with a side would keep to the same columns.
    std::size_t stride = (area * static_cast<std::size_t>(slices) / wanted_values) + 1;
    while (std::gcd(stride, area) != 1) ++stride;

    Survey survey{.extremes = extremes};
    float even = 0.0F;
    float subject = 1.0F;
    for (int i = 0; i < slices; ++i) {
        const auto slice = read_floats(volume, GL_RED, ((2 * i) + 1) * size.z / (2 * slices), 1);
        for (std::size_t at = 0; at < area; at += stride) {
            survey.values.push_back(slice[at]);
            if (slice[at] == slice.front()) continue;
            ++subject;
            if (slice[at] == slice[at - 1]) ++even;
        }
        for (int y = 0; y < size.y; ++y) {
            survey.rim.push_back(slice[voxel_index({y % 2 == 0 ? 0 : size.x - 1, y, 0}, size)]);
        }
    }
    survey.evenness = even / subject;
    std::ranges::sort(survey.values);
    std::ranges::sort(survey.rim);
    return survey;
}

Look first_look(const Survey& survey, std::optional<ValueRange> units) {
    if (const auto look = units ? hounsfield_look(survey, *units) : std::nullopt) return *look;
    const float background = quantile(survey.rim, 0.5);
    glm::vec2 window = robust_window(survey, background);
    if (window.x == window.y) return look_of({window.x - 1.0F, window.x}, 0.5F, Preset::solid);

    const float unrest =
        place_in(window, quantile(survey.rim, 0.8)) - place_in(window, quantile(survey.rim, 0.2));
    if (unrest > 0.2F) {
        // There is no background, as in noise or a cropped block: show the brighter part.
        const float level = place_in(window, quantile(survey.values, 0.6));
        return look_of(window, std::clamp(level, 0.1F, 0.8F), Preset::solid);
    }
    const float ground = place_in(window, background);
    if (ground > 0.25F && ground < 0.75F) {
        const float reach = std::max(background - window.x, window.y - background);
        Look look = look_of({background - reach, background + reach}, 0.62F, Preset::diverging);
        look.flat_colors = ColorMap::diverging;
        return look;
    }
    if (ground >= 0.75F) window = {window.y, window.x};

    const auto next = std::ranges::upper_bound(survey.values, background);
    const float lowest = next == survey.values.end() ? 1.0F : place_in(window, *next);
    if (survey.evenness > 0.7F && ground == 0.0F && lowest < 0.3F) {
        // Regions of one value each, as in an atlas. Blending them would invent others.
        Look look = look_of(window, std::max(0.6F * lowest, 0.004F), Preset::labels);
        look.view = View::isosurface;
        look.flat_colors = ColorMap::spectrum;
        return look;
    }
    return look_of(window, parting_level(survey.values, window), Preset::solid);
}

}  // namespace demo::volume
