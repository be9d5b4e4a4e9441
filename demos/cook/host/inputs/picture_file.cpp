#include "cook/host/inputs/picture_file.hpp"

#include "common/read_file.hpp"

#include <utility>

namespace demo::cook {

Image read_picture(const std::filesystem::path& file) {
    std::string bytes = read_file(file);
    const std::string name = file.string();
    const std::optional<ImageFormat> format = format_of_image(bytes);
    if (!format) throw BadInput{name + " is not a PNG, JPEG, PNM, BMP, TGA, GIF or PSD file"};
    if (format == ImageFormat::jpeg) return decode_jpeg(bytes, name);
    if (format == ImageFormat::pnm) return decode_pnm(std::move(bytes), name);
    return decode_image(bytes, name);
}

}  // namespace demo::cook
