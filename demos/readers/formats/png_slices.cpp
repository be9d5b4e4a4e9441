#include "readers/formats/formats.hpp"
#include "readers/formats/orientation.hpp"
#include "readers/io/layout.hpp"
#include "readers/io/text.hpp"
#include "readers/voxel_type.hpp"

#include <stb_image.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace demo::volume {
namespace {

/// Returns a sort key: the name in lower case, with numbers padded so that 2 sorts before 10.
std::string natural_key(const std::string& name) {
    constexpr std::string_view digits = "0123456789";
    constexpr std::size_t width = 32;
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t length = std::min(name.find_first_not_of(digits, at), name.size()) - at;
        if (length > 0) key.append(width - std::min(width, length), '0');
        key += name.substr(at, std::max<std::size_t>(length, 1));
        at += std::max<std::size_t>(length, 1);
    }
    return lower_case(key);
}

std::vector<std::filesystem::path> list_slices(const std::filesystem::path& folder) {
    std::vector<std::pair<std::string, std::filesystem::path>> found;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        const std::filesystem::path& path = entry.path();
        // macOS leaves a hidden "._1.png" beside each file that it copies.
        if (lower_case(path.extension().string()) == ".png" && !entry.is_directory() &&
            !path.filename().string().starts_with('.')) {
            found.emplace_back(natural_key(path.stem().string()), path);
        }
    }
    if (found.empty()) refuse(folder, "it is a folder with no PNG slices in it");
    std::ranges::sort(found);
    std::vector<std::filesystem::path> slices;
    slices.reserve(found.size());
    for (auto& slice : found) slices.push_back(std::move(slice.second));
    return slices;
}

struct SliceShape {
    int width = 0;
    int height = 0;
    VoxelType type = VoxelType::uint8;

    bool operator==(const SliceShape&) const = default;

    [[nodiscard]] std::size_t pixels() const { return voxel_count({width, height, 1}); }
    [[nodiscard]] std::string describe() const {
        return std::to_string(width) + "x" + std::to_string(height) + " " + type_name(type);
    }
};

/// Reads only the PNG header.
SliceShape inspect_slice(const std::filesystem::path& path) {
    InputFile file{path};
    SliceShape shape;
    if (file.peek(4) != "\x89PNG" ||
        stbi_info(path.c_str(), &shape.width, &shape.height, nullptr) == 0) {
        refuse(path, "it is truncated, beyond the limit of 2^30 samples, or not a PNG file");
    }
    if (stbi_is_16_bit(path.c_str()) != 0) shape.type = VoxelType::uint16;
    constexpr std::uint64_t most_pixels_a_byte = 8;
    if (shape.pixels() > file.remaining() * best_deflate_ratio * most_pixels_a_byte) {
        refuse(path, "truncated: it promises " + shape.describe() + " pixels, and holds fewer");
    }
    return shape;
}

/// Accepts grey images even if they were saved as RGB or with a palette. Alpha is dropped.
template <class Sample>
void append_slice(Scan& scan, const std::filesystem::path& path,
                  Sample* (*decode)(const char*, int*, int*, int*, int)) {
    int width = 0;
    int height = 0;
    int stored_channels = 0;
    stbi_info(path.c_str(), &width, &height, &stored_channels);
    const int channels = stored_channels < 3 ? 1 : stored_channels;
    const std::unique_ptr<Sample[], decltype(&stbi_image_free)> samples{
        decode(path.c_str(), &width, &height, &stored_channels, channels), stbi_image_free};
    if (!samples || width != scan.size.x || height != scan.size.y) {
        refuse(path, "the PNG data is truncated or damaged");
    }
    const std::span grey{samples.get(), voxel_count({width, height, 1})};
    for (std::size_t pixel = 0; channels > 1 && pixel < grey.size(); ++pixel) {
        const Sample* rgb = &samples[pixel * static_cast<std::size_t>(channels)];
        if (rgb[0] != rgb[1] || rgb[0] != rgb[2]) refuse_colour(path, "RGB pixels");
        grey[pixel] = rgb[0];
    }
    const auto bytes = std::as_bytes(grey);
    scan.bytes.insert(scan.bytes.end(), bytes.begin(), bytes.end());
}

}  // namespace

Scan read_png_slices(const std::filesystem::path& folder, const Progress& progress) {
    const std::vector<std::filesystem::path> slices = list_slices(folder);
    const SliceShape shape = inspect_slice(slices.front());
    for (const auto& path : slices) {
        if (const SliceShape other = inspect_slice(path); other != shape) {
            refuse(folder, "its slices differ in size or depth: " +
                               slices.front().filename().string() + " is " + shape.describe() +
                               ", and " + path.filename().string() + " is " + other.describe());
        }
    }
    // Axial pictures show the subject's left on the right, and the front at the top.
    Scan scan{.size = checked_size(folder, {shape.width, shape.height, std::ssize(slices)}),
              .type = shape.type,
              .axes = from_lps,
              .files = slices};
    const std::size_t total = voxel_count(scan.size) * stored_bytes(scan.type);
    scan.bytes.reserve(total);
    for (const auto& path : slices) {
        if (shape.type == VoxelType::uint16) {
            append_slice(scan, path, stbi_load_16);
        } else {
            append_slice(scan, path, stbi_load);
        }
        if (progress) progress(static_cast<double>(scan.bytes.size()) / static_cast<double>(total));
    }
    return scan;
}

}  // namespace demo::volume
