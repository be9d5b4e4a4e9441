#include "cook/host/inputs/orientation.hpp"

#include <libexif/exif-data.h>

#include <memory>

namespace demo::cook {

std::optional<int> exif_orientation(std::span<const unsigned char> exif) {
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data{
        exif_data_new_from_data(exif.data(), static_cast<unsigned>(exif.size())), exif_data_unref};
    if (!data) return std::nullopt;
    const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) {
        return std::nullopt;
    }
    return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

Image upright(std::span<const Rgba> stored, Size size, std::optional<int> orientation) {
    const bool transposed = orientation >= 5 && orientation <= 8;
    const bool from_right =
        orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
    Image image = Image::blank(transposed ? Size{size.height, size.width} : size);
    const auto width = static_cast<std::size_t>(image.size.width);
    const auto height = static_cast<std::size_t>(image.size.height);
    for (std::size_t y = 0; y < height; ++y) {
        const std::size_t down = from_bottom ? y : height - 1 - y;
        for (std::size_t x = 0; x < width; ++x) {
            const std::size_t across = from_right ? width - 1 - x : x;
            image.pixels[(y * width) + x] =
                stored[transposed ? (across * height) + down : (down * width) + across];
        }
    }
    return image;
}

}  // namespace demo::cook
