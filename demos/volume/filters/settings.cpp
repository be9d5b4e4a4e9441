#include <array>
#include <sstream>

#include "common/errors.hpp"
#include "volume/filters/maths.hpp"

namespace demo::volume::filters {
namespace {

void require(bool holds, const char* setting, const std::string& rule, float value) {
    if (holds) return;
    std::ostringstream message;
    message << setting << " must be " << rule << ", not " << value;
    throw BadInput{message.str()};
}

void require_positive(const char* setting, float value) {
    require(std::isfinite(value) && value > 0, setting, "finite and above 0", value);
}

void validate_settings(const WindowLevel& window) {
    require(std::isfinite(window.level), "the window's level", "finite", window.level);
    require_positive("the window's width", window.width);
}

void validate_settings(const Blur& blur) {
    const std::string range = "from 0 to " + std::to_string(std::lround(max_sigma)) + " voxels";
    for (const float sigma : {blur.sigma.x, blur.sigma.y, blur.sigma.z})
        require(sigma >= 0 && sigma <= max_sigma, "the blur's sigma", range, sigma);
}

void validate_settings(const Median& /*median*/) {}

void validate_settings(const Gradient& gradient) {
    for (const float spacing : {gradient.spacing.x, gradient.spacing.y, gradient.spacing.z})
        require_positive("the voxel spacing", spacing);
    require_positive("the gradient's gain", gradient.gain);
}

template <Voxel T>
BlurPass<T> gaussian_pass(Axis axis, double sigma) {
    BlurPass<T> pass{axis, 3 * sigma <= short_reach + 0.5 ? short_reach : long_reach};
    const auto reach = static_cast<std::size_t>(pass.reach);

    std::array<double, long_reach + 2> tails{};  // The Gaussian's sum from each distance outwards.
    for (std::size_t i = reach; i > 0 && sigma > 0; --i)
        tails[i] = tails[i + 1] + std::exp(-static_cast<double>(i * i) / (2 * sigma * sigma));
    const double total = 1 + 2 * tails[1];

    // Rounding the cumulative sums instead of the weights keeps the errors from adding up across an
    // edge.
    constexpr double one = 1U << BlurPass<T>::fraction_bits;
    for (double& tail : tails) tail = std::round(tail / total * one);
    tails[0] = one - tails[1];
    for (std::size_t i = 0; i <= reach; ++i)
        pass.weights[i] =
            static_cast<Number<T>>((tails[i] - tails[i + 1]) / (is_float<T> ? one : 1));
    return pass;
}

}  // namespace

void validate(const Filter& filter) {
    std::visit([](const auto& settings) { validate_settings(settings); }, filter);
}

template <Voxel T>
std::vector<BlurPass<T>> passes_of(const Blur& blur) {
    std::vector<BlurPass<T>> passes;
    if (blur.sigma.x > 0) passes.push_back(gaussian_pass<T>(Axis::x, blur.sigma.x));
    if (blur.sigma.y > 0) passes.push_back(gaussian_pass<T>(Axis::y, blur.sigma.y));
    if (blur.sigma.z > 0) passes.push_back(gaussian_pass<T>(Axis::z, blur.sigma.z));
    if (passes.empty()) passes.push_back(gaussian_pass<T>(Axis::x, 0));
    return passes;
}

template std::vector<BlurPass<unsigned char>> passes_of(const Blur&);
template std::vector<BlurPass<unsigned short>> passes_of(const Blur&);
template std::vector<BlurPass<float>> passes_of(const Blur&);

}  // namespace demo::volume::filters
