#pragma once

#include "common/image.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace demo::cook {

/// Reads a PNG, JPEG, PNM, BMP, TGA, GIF or PSD file. Its content decides the format, not its name.
/// Throws `BadInput`, also for a truncated file.
[[nodiscard]] Image read_picture(const std::filesystem::path& file);

/// Throws `BadInput` for a picture that would take more than 2 GiB.
void check_pixel_count(std::size_t width, std::size_t height);

/// Decodes a PNG file with libpng, and turns it upright as its EXIF orientation says.
[[nodiscard]] Image decode_png(std::string_view bytes, const std::string& name);

/// Decodes a JPEG file with libjpeg, and turns it upright as its EXIF orientation says.
[[nodiscard]] Image decode_jpeg(std::string_view bytes, const std::string& name);

/// Decodes a binary or ASCII PBM, PGM, PPM or PAM file with libnetpbm. The file's maximum value
/// becomes 255.
[[nodiscard]] Image decode_pnm(std::string bytes, const std::string& name);

}  // namespace demo::cook
