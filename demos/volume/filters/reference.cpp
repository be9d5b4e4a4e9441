// The filters as plain loops, one voxel at a time.

#include <algorithm>
#include <stdexcept>

#include "volume/filters/maths.hpp"

namespace demo::volume::filters {
namespace {

template <Voxel T, class Stencil>
void sweep(int3 extent, std::span<const T> source, std::span<T> target, const Stencil& stencil) {
    const auto clamped = [](int i, int size) { return std::ptrdiff_t{std::clamp(i, 0, size - 1)}; };
    auto output = target.begin();
    for (int z = 0; z < extent.z; ++z) {
        for (int y = 0; y < extent.y; ++y) {
            for (int x = 0; x < extent.x; ++x) {
                *output++ = stencil([&](int dx, int dy, int dz) {
                    const auto row =
                        clamped(z + dz, extent.z) * extent.y + clamped(y + dy, extent.y);
                    return number(source.begin()[row * extent.x + clamped(x + dx, extent.x)]);
                });
            }
        }
    }
}

/// A branch-free median by forgetful selection. The minimum and maximum of any 15 of the 27 values
/// can be dropped without changing the median. So it holds 15, and keeps replacing those two with
/// one new value until three are left.
template <Voxel T>
struct MedianStencil {
    template <class At>
    T operator()(At at) const {
        constexpr int held = 15;
        const auto neighbour = [&](int i) { return at(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1); };
        Number<T> values[held];
        for (int i = 0; i < held; ++i) values[i] = neighbour(i);
        for (int first = 0; first < held - 2; ++first) {
            if (first > 0) values[held - 1] = neighbour(held - 1 + first);
            // After sorting pairs, the minimum is in the lower half and the maximum in the upper
            // half.
            const int half = (held - first + 1) / 2;
            for (int i = 0; i < (held - first) / 2; ++i)
                order(values[first + i], values[held - 1 - i]);
            for (int i = 1; i < half; ++i) order(values[first], values[first + i]);
            for (int i = 1; i < half; ++i) order(values[held - 1 - i], values[held - 1]);
        }
        return static_cast<T>(values[held - 2]);
    }

private:
    static void order(Number<T>& low, Number<T>& high) {
        const Number<T> a = low;
        if constexpr (is_float<T>) {
            low = fminf(a, high);
            high = fmaxf(a, high);
        } else {
            low = a < high ? a : high;
            high = a < high ? high : a;
        }
    }
};

template <Voxel T, class At>
T blurred(const BlurPass<T>& pass, At at) {
    const auto along = [&](int i) {
        return at(pass.axis == Axis::x ? i : 0, pass.axis == Axis::y ? i : 0,
                  pass.axis == Axis::z ? i : 0);
    };
    constexpr int bits = BlurPass<T>::fraction_bits;
    constexpr Number<T> rounding = is_float<T> ? 0 : 1U << (bits - 1);
    const Number<T> sum = pass.reach == short_reach
                              ? pass.template weigh<short_reach>(rounding, along)
                              : pass.template weigh<long_reach>(rounding, along);
    if constexpr (is_float<T>) {
        return sum;
    } else {
        return static_cast<T>(sum >> bits);
    }
}

template <Voxel T>
void blur(const Blur& settings, int3 extent, std::span<const T> source, std::span<T> target) {
    std::vector<T> previous;
    for (const BlurPass<T>& pass : passes_of<T>(settings)) {
        if (source.data() == target.data()) {
            previous.assign(target.begin(), target.end());
            source = previous;
        }
        sweep(extent, source, target, [&](auto at) { return blurred(pass, at); });
        source = target;
    }
}

}  // namespace

template <Voxel T>
void apply_on_host(const Filter& filter, int3 extent, std::span<const T> source,
                   std::span<T> target) {
    validate(filter);
    if (std::min({extent.x, extent.y, extent.z}) < 1 || source.size() != target.size() ||
        std::ssize(source) != std::ptrdiff_t{extent.x} * extent.y * extent.z) {
        throw std::invalid_argument{"a filter's arrays must each hold the extent's voxels"};
    }
    if (source.data() == target.data())
        throw std::invalid_argument{"a filter cannot work in place"};

    if (const auto* window = std::get_if<WindowLevel>(&filter)) {
        sweep(extent, source, target, WindowStencil<T>{*window});
    } else if (const auto* gradient = std::get_if<Gradient>(&filter)) {
        sweep(extent, source, target, GradientStencil<T>{*gradient});
    } else if (const auto* settings = std::get_if<Blur>(&filter)) {
        blur(*settings, extent, source, target);
    } else {
        sweep(extent, source, target, MedianStencil<T>{});
    }
}

template void apply_on_host(const Filter&, int3, std::span<const unsigned char>,
                            std::span<unsigned char>);
template void apply_on_host(const Filter&, int3, std::span<const unsigned short>,
                            std::span<unsigned short>);
template void apply_on_host(const Filter&, int3, std::span<const float>, std::span<float>);

}  // namespace demo::volume::filters
