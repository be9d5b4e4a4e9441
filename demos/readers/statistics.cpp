#include "readers/scan.hpp"
#include "readers/voxel_type.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace demo::volume {
namespace {

template <class Stored>
Stored stored_at(const Voxels& voxels, std::size_t index) {
    Stored value{};
    std::memcpy(&value, voxels.data + (index * sizeof value), sizeof value);
    return value;
}

double scale(const Voxels& voxels, double stored) {
    return (voxels.slope * stored) + voxels.intercept;
}

template <class Stored>
Statistics measure_each(const Voxels& voxels) {
    Statistics found{.min = HUGE_VAL, .max = -HUGE_VAL};
    long double sum = 0.0;  // Wide enough that a sum of doubles cannot overflow.
    for (std::size_t index = 0, count = voxel_count(voxels.size); index < count; ++index) {
        const double value = scale(voxels, static_cast<double>(stored_at<Stored>(voxels, index)));
        if (!std::isfinite(value)) continue;
        found.min = std::min(found.min, value);
        found.max = std::max(found.max, value);
        sum += value;
        ++found.finite;
    }
    if (found.finite == 0) return {};
    found.mean = static_cast<double>(sum / static_cast<long double>(found.finite));
    return found;
}

/// Scales the results instead of each voxel, so that the loop vectorises.
template <class Stored>
Statistics measure_integers(const Voxels& voxels) {
    constexpr std::size_t block = std::size_t{1} << 20U;
    const std::size_t count = voxel_count(voxels.size);
    Stored least = std::numeric_limits<Stored>::max();
    Stored most = std::numeric_limits<Stored>::lowest();
    double sum = 0.0;
    for (std::size_t first = 0; first < count; first += block) {
        std::int64_t block_sum = 0;
        for (std::size_t index = first, end = std::min(count, first + block); index < end;
             ++index) {
            const auto value = stored_at<Stored>(voxels, index);
            least = std::min(least, value);
            most = std::max(most, value);
            block_sum += value;
        }
        sum += static_cast<double>(block_sum);
    }
    const double a = scale(voxels, least);
    const double b = scale(voxels, most);
    if (count == 0 || !std::isfinite(a) || !std::isfinite(b)) return measure_each<Stored>(voxels);
    return {std::min(a, b), std::max(a, b), scale(voxels, sum / static_cast<double>(count)), count};
}

}  // namespace

Statistics measure(const Voxels& voxels) {
    return with_stored_type(voxels.type, [&]<class Stored>(Stored) {
        if constexpr (std::is_integral_v<Stored> && sizeof(Stored) < sizeof(std::int64_t)) {
            return measure_integers<Stored>(voxels);
        } else {
            return measure_each<Stored>(voxels);
        }
    });
}

}  // namespace demo::volume
