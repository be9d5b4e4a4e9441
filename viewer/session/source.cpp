#include "viewer/session/source.hpp"

#include <glcu/detail/cuda/check.hpp>

#include <algorithm>
#include <string_view>

namespace glcu::viewer {
namespace {

using detail::fail;
using detail::Text;

constexpr int least_picture = 64;
constexpr int most_picture = 8192;
constexpr int most_volume_side = 16384;  // The limit of a 3D texture on every CUDA device.
constexpr int most_image_side = 1 << 30;
constexpr double most_elements = 2147483648.0;

void require(bool holds, const Text& message, Reason reason = Reason::invalid_argument) {
    if (!holds) fail(reason, message);
}

bool is_empty(const AnyPixels& array) {
    return array.extent.x == 0 || array.extent.y == 0 || array.extent.z == 0;
}

void check_array(const AnyPixels& array, const char* what, Kind kind) {
    const int3 extent = array.extent;
    const Text start{"cannot show ", what, " of ", extent, ": "};
    // A particle system may well have no particles for a while.
    const int least = kind == Kind::points ? 0 : 1;
    require(std::min({extent.x, extent.y, extent.z}) >= least,
            {start, "each side must be at least ", least, "; the depth of a 2D array is 1"});
    require(array.type >= ElementType::uint8 && array.type <= ElementType::float64,
            {start, "the element type is unknown"});
    require(array.channels >= 1 && array.channels <= 4,
            {start, "it has ", array.channels, " channels, and 1 to 4 can be shown"});
    require(static_cast<double>(extent.x) * extent.y * extent.z * array.channels <= most_elements,
            {start, "it has more than 2^31 elements; show a part, or skip some with strides"},
            Reason::out_of_capacity);
    const int most = kind == Kind::volume ? most_volume_side : most_image_side;
    require(std::max({extent.x, extent.y, extent.z}) <= most,
            {start, "a side can be at most ", most, " long"}, Reason::out_of_capacity);
    if (is_empty(array)) return;
    require(array.data != nullptr, {start, "the pointer is null"});
    require(reinterpret_cast<std::uintptr_t>(array.data) % element_size(array.type) == 0,
            {start, "the pointer is not aligned to ", element_size(array.type), " bytes"},
            Reason::misaligned);
}

bool is_orientation(std::string_view letters) {
    const auto has_one_of = [letters](std::string_view pair) {
        return std::ranges::count(letters, pair[0]) + std::ranges::count(letters, pair[1]) == 1;
    };
    return letters.size() == 3 && has_one_of("RL") && has_one_of("AP") && has_one_of("SI");
}

/// What CUDA knows about an address, or nothing if it is host memory or there is no CUDA device.
std::optional<cudaPointerAttributes> find_on_device(std::uintptr_t address) {
    cudaPointerAttributes found{};
    const cudaError_t status =
        detail::cleared(cudaPointerGetAttributes(&found, reinterpret_cast<void*>(address)));
    if (status == cudaErrorInvalidValue || detail::means_no_device(status)) return std::nullopt;
    detail::check(status, "cudaPointerGetAttributes");
    // Page-locked memory counts as the device's, because work on the stream may still write it.
    if (found.type == cudaMemoryTypeUnregistered) return std::nullopt;
    if (found.type == cudaMemoryTypeHost &&
        reinterpret_cast<std::uintptr_t>(found.devicePointer) != address) {
        return std::nullopt;
    }
    return found;
}

bool is_on_device(const AnyPixels& array) {
    const auto start = reinterpret_cast<std::uintptr_t>(array.data);
    const auto found = find_on_device(start);
    if (!found) return false;
    int device = 0;
    detail::check(cudaGetDevice(&device), "cudaGetDevice");
    if (found->type == cudaMemoryTypeDevice && found->device != device) {
        fail(Reason::wrong_cuda_context,
             {"cannot show memory of CUDA device ", found->device, " while device ", device,
              " is current; call cudaSetDevice(", found->device, ") first"});
    }
    std::uintptr_t lowest = start;
    std::uintptr_t highest = start;
    const auto add_axis = [&](int length, std::ptrdiff_t stride) {
        (stride < 0 ? lowest : highest) += static_cast<std::uintptr_t>(length - 1) *
                                           static_cast<std::uintptr_t>(stride) *
                                           element_size(array.type);
    };
    add_axis(array.extent.x, array.strides.x);
    add_axis(array.extent.y, array.strides.y);
    add_axis(array.extent.z, array.strides.z);
    add_axis(array.channels, array.strides.channel);
    if ((lowest != start && !find_on_device(lowest)) || !find_on_device(highest)) {
        fail(Reason::out_of_range,
             {"cannot show an array of ", array.extent, " that reaches outside device memory; ",
              "check its extent, and that its strides count elements, not bytes"});
    }
    return true;
}

}  // namespace

std::vector<AnyPixels> Source::arrays() const {
    return second ? std::vector{first, *second} : std::vector{first};
}

void check_options(const ViewerOptions& options) {
    require(std::min(options.width, options.height) >= least_picture &&
                std::max(options.width, options.height) <= most_picture,
            {"a viewer cannot be ", options.width, "x", options.height,
             ": its width and height must be from ", least_picture, " to ", most_picture});
    require(options.frame_rate >= 1.0 && options.frame_rate <= 1000.0,
            "a viewer's frame_rate must be from 1 to 1000");
    require(options.window >= WindowMode::automatic && options.window <= WindowMode::none,
            "a viewer's window mode is unknown");
}

void check_options(const ShowOptions& options) {
    const auto must = [](bool holds, const char* message) {
        if (!holds) fail(Reason::invalid_argument, {"cannot show the array: ", message});
    };
    const ValueRange range = options.range.value_or(ValueRange{});
    must(is_finite(range.low) && is_finite(range.high) && range.low != range.high,
         "the ends of its range must be finite, and differ");
    must(is_finite(options.level.value_or(0.0)), "its level must be finite");
    const ColorMap colors = options.colors.value_or(ColorMap::grey);
    must(colors >= ColorMap::tissue && colors <= ColorMap::grey, "its colour map is unknown");
    const VolumeView view = options.view.value_or(VolumeView::emission);
    must(view >= VolumeView::emission && view <= VolumeView::slices, "its view is unknown");
    const auto [x, y, z] = options.spacing;
    must(is_finite(x) && is_finite(y) && is_finite(z) && std::min({x, y, z}) > 0.0F &&
             std::max({x, y, z}) / std::min({x, y, z}) <= 1e6F,
         "its spacing must be finite and above 0, and differ by at most a factor of a million");
    must(options.orientation.empty() || is_orientation(options.orientation),
         "its orientation must have one letter each of R or L, A or P, and S or I, such as RAS");
    const float point_size = options.point_size.value_or(1.0F);
    must(point_size > 0.0F && point_size <= 1.0F, "its point_size must be above 0 and at most 1");
    must(is_finite(options.yaw.value_or(0.0F)) && is_finite(options.pitch.value_or(0.0F)),
         "its yaw and pitch must be finite");
    const float zoom = options.zoom.value_or(1.0F);
    must(zoom > 0.0F && is_finite(zoom), "its zoom must be finite and above 0");
}

Source checked(Source source) {
    AnyPixels& first = source.first;
    if (source.kind == Kind::image) check_array(first, "an image", source.kind);
    if (source.kind == Kind::volume) {
        check_array(first, "a volume", source.kind);
        require(first.channels == 1,
                {"cannot show a volume of ", first.channels,
                 " channels; set its channels to 1, which selects the first, or show its slices "
                 "as a batch of images"});
    }
    if (source.kind != Kind::points) return source;

    check_array(first, "points", source.kind);
    require(first.channels >= 2, "cannot show points with 1 channel: a position has 2 to 4");
    first.channels = std::min(first.channels, 3);
    if (!source.second) return source;
    AnyPixels& colors = *source.second;
    check_array(colors, "the colours of points", source.kind);
    require(colors.channels != 2,
            "cannot show points with colours of 2 channels: a value has 1, and a colour 3 or 4");
    require(colors.extent.x == first.extent.x && colors.extent.y == first.extent.y &&
                colors.extent.z == first.extent.z,
            {"cannot show ", first.extent, " points with ", colors.extent, " colours"},
            Reason::size_mismatch);
    colors.channels = std::min(colors.channels, 3);
    return source;
}

std::optional<bool> is_on_device(const Source& source) {
    if (is_empty(source.first)) return std::nullopt;
    const bool on_device = is_on_device(source.first);
    require(!source.second || is_on_device(*source.second) == on_device,
            "cannot show points whose positions and colours are not both in device memory, or "
            "both in host memory",
            Reason::host_pointer);
    return on_device;
}

}  // namespace glcu::viewer
