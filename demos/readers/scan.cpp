#include "readers/scan.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace demo::volume {
namespace {

/// Returns a sorted sample of the finite values, taken from all over the volume.
std::vector<double> sorted_sample(const Voxels& voxels) {
    constexpr std::size_t wanted = 200'000;
    const std::size_t count = voxel_count(voxels.size);
    // A stride that shared a factor with a side would always hit the same columns.
    std::size_t stride = (count / wanted) + 1;
    while (std::gcd(stride, count) != 1) ++stride;

    std::vector<double> sample;
    for (std::size_t index = 0; index < count; index += stride) {
        if (const double value = voxels[index]; std::isfinite(value)) sample.push_back(value);
    }
    std::ranges::sort(sample);
    return sample;
}

/// Clusters sorted values into a dark and a bright class by k-means, and returns a threshold
/// between the two means. It is biased towards the dark class, because skin is fainter than the
/// tissue beneath it.
float surface_level(std::span<const double> values, ValueRange range) {
    const auto normalize = [range](double value) -> double { return range.normalize(value); };
    const auto mean = [&](std::span<const double> part) {
        return std::transform_reduce(part.begin(), part.end(), 0.0, std::plus{}, normalize) /
               static_cast<double>(part.size());
    };
    double dark = 0.0;
    double bright = 1.0;
    for (int round = 0; round < 16; ++round) {
        const auto split = std::ranges::lower_bound(values, (dark + bright) / 2.0, {}, normalize);
        dark = mean({values.begin(), split});
        bright = mean({split, values.end()});
    }
    return static_cast<float>(std::lerp(dark, bright, 0.3));
}

}  // namespace

glm::dvec3 Scan::spacing() const {
    return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
}

std::optional<Contrast> choose_contrast(const Voxels& voxels) {
    const std::vector<double> sample = sorted_sample(voxels);
    if (!sample.empty()) {
        const std::size_t strays = sample.size() / 1000;
        const ValueRange range{sample[strays], sample[sample.size() - 1 - strays]};
        if (range.low < range.high) return Contrast{range, surface_level(sample, range)};
    }
    // Nearly all voxels are equal, so the few others must be the foreground.
    const Statistics all = measure(voxels);
    if (all.min < all.max) return Contrast{{all.min, all.max}, 0.3F};
    return std::nullopt;
}

glm::mat3 world_from_texture(const Scan& scan) {
    // A subject who faces the viewer has their right hand on the viewer's left.
    const glm::dmat3 world_from_subject{{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    const glm::dmat3 edges{scan.axes[0] * static_cast<double>(scan.size.x),
                           scan.axes[1] * static_cast<double>(scan.size.y),
                           scan.axes[2] * static_cast<double>(scan.size.z)};
    const double longest =
        std::max({glm::length(edges[0]), glm::length(edges[1]), glm::length(edges[2])});
    return glm::mat3{world_from_subject * edges * (2.0 / longest)};
}

}  // namespace demo::volume
