#include "cook/host/inputs/picture_file.hpp"

#include "common/read_file.hpp"
#include "common/text.hpp"

#include <utility>

namespace demo::cook {

void check_pixel_count(std::size_t width, std::size_t height) {
    if (width * height > std::size_t{1} << 29U) throw BadInput{"it has over 2^29 pixels"};
}

Image read_picture(const std::filesystem::path& file) {
    std::string bytes = read_file(file);
    // An ASCII PNM file is text, so an editor may have given it a byte-order mark.
    if (encoding_of(bytes).mark_size > 0) bytes = decode_text(bytes).value_or("");
    const std::string name = file.string();
    const std::optional<ImageFormat> format = format_of_image(bytes);
    if (!format) throw BadInput{name + " is not a PNG, JPEG, PNM, BMP, TGA, GIF or PSD file"};
    if (format == ImageFormat::png) return decode_png(bytes, name);
    if (format == ImageFormat::jpeg) return decode_jpeg(bytes, name);
    if (format == ImageFormat::pnm) return decode_pnm(std::move(bytes), name);
    return decode_image(bytes, name);
}

}  // namespace demo::cook
