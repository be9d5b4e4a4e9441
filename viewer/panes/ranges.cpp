#include "viewer/panes/ranges.hpp"

#include <algorithm>

namespace glcu::viewer {

ColorMap choose_colors(Kind kind, const ShowOptions& settings) {
    if (kind == Kind::points) return ColorMap::spectrum;
    if (kind == Kind::image) return ColorMap::grey;
    if (settings.orientation.empty()) return ColorMap::ocean;
    const bool flat = settings.view == VolumeView::maximum || settings.view == VolumeView::slices;
    return flat ? ColorMap::grey : ColorMap::tissue;
}

ValueRange choose_range(const Array& array, ValueRange found, ColorMap colors) {
    const auto [low, high] = found;
    if (array.channels >= 2) {
        // Colours that are in their usual range keep their brightness.
        if (array.type == ElementType::uint8) return {0.0, 255.0};
        if (low >= 0.0 && high <= 1.0) return {0.0, 1.0};
    }
    if (array.channels == 1 && colors == ColorMap::diverging) {
        const double reach = std::max(-low, high);
        return reach > 0.0 ? ValueRange{-reach, reach} : ValueRange{-1.0, 1.0};
    }
    if (low < high) return found;
    return low == 0.0 ? ValueRange{} : ValueRange{std::min(low, 0.0), std::max(low, 0.0)};
}

float choose_level(const Histogram& histogram, ColorMap colors) {
    if (colors == ColorMap::diverging) return 0.65F;
    // Cluster the values into a dark and a bright class by k-means. The level lies nearer to the
    // dark one, so that the faint outside of the subject is seen too.
    glm::dvec2 means{0.0, 1.0};
    for (int round = 0; round < 12; ++round) {
        glm::dvec2 sums = means;
        glm::dvec2 counts{1.0};
        for (std::size_t bin = 0; bin < histogram.size(); ++bin) {
            const double place = (static_cast<double>(bin) + 0.5) / CountBins::bin_count;
            const int side = 2.0 * place < means.x + means.y ? 0 : 1;
            sums[side] += place * histogram[bin];
            counts[side] += histogram[bin];
        }
        means = sums / counts;
    }
    return static_cast<float>(std::lerp(means.x, means.y, 0.4));
}

}  // namespace glcu::viewer
