#pragma once

#include "common/options.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace demo {

struct Rgba {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    bool operator==(const Rgba&) const = default;
};

/// Pixels in OpenGL's order: row 0 is the bottom row.
struct Image {
    Size size;
    std::vector<Rgba> pixels;

    [[nodiscard]] static Image blank(Size size) {
        return {size, std::vector<Rgba>(static_cast<std::size_t>(size.width) *
                                        static_cast<std::size_t>(size.height))};
    }
};

/// Decodes the bytes of a PNG or other common image file. Throws `BadInput`, which quotes `name`.
Image decode_image(std::string_view bytes, const std::string& name);

/// Throws `BadInput` if the file cannot be read or decoded.
Image read_image(const std::filesystem::path& path);

/// Throws `BadInput` if the file cannot be written in full.
void write_png(const std::filesystem::path& path, const Image& image);

}  // namespace demo
