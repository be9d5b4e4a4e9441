#pragma once

#include "common/options.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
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

enum class ImageFormat { png, jpeg, bmp, tga, gif, psd, pnm };

/// Recognises a file by its first four bytes. TGA has no signature, so that answer is only a guess.
std::optional<ImageFormat> format_of_image(std::string_view bytes);

/// Decodes a file with stb_image, which ignores a JPEG file's rotation. It refuses PNM, where
/// stb_image can read past its buffer, truncated files, and the variants of BMP, TGA and PSD that
/// stb_image misreads. Throws `BadInput`, which quotes `name`.
Image decode_image(std::string_view bytes, const std::string& name);

/// Throws `BadInput` if the file cannot be read or decoded.
Image read_image(const std::filesystem::path& path);

/// Returns the format that the extension names. A name with no extension, such as /dev/null, means
/// PNG. Throws `BadInput` for any other extension.
ImageFormat output_format(const std::filesystem::path& path);

/// Writes the file in its `output_format`. Throws `BadInput` if it cannot be written in full.
void write_image(const std::filesystem::path& path, const Image& image);

}  // namespace demo
