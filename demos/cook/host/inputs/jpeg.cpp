#include "common/errors.hpp"
#include "cook/host/inputs/picture_file.hpp"

#include <cstdio>  // jpeglib.h needs it first.

#include <jpeglib.h>

#include <jerror.h>
#include <libexif/exif-data.h>

#include <array>
#include <memory>
#include <utility>

namespace demo::cook {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr std::size_t max_jpeg_pixels = std::size_t{1} << 29U;  ///< 2 GiB of RGBA.

/// libjpeg requires that this does not return. It keeps all its memory in the decoder, so the
/// exception leaks nothing.
[[noreturn]] void throw_jpeg_error(j_common_ptr decoder) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    decoder->err->format_message(decoder, message.data());
    throw BadInput{message.data()};
}

/// libjpeg only warns when it has to invent pixels. Its other messages are about padding and
/// metadata, which many good files get wrong.
void on_jpeg_message(j_common_ptr decoder, int /*level*/) {
    const int code = decoder->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_MUST_RESYNC) {
        throw_jpeg_error(decoder);
    }
}

/// Returns the EXIF orientation, which is 1 for a picture that is stored upright.
int orientation_of(const jpeg_decompress_struct& decoder) {
    for (const auto* marker = decoder.marker_list; marker != nullptr; marker = marker->next) {
        const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif{
            exif_data_new_from_data(marker->data, marker->data_length), exif_data_unref};
        if (!exif) continue;
        const ExifEntry* entry =
            exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
        if (entry != nullptr && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2) {
            return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
        }
    }
    return 1;
}

/// `stored` has its top row first, as in the file.
Image upright(const std::vector<Rgba>& stored, Size size, int orientation) {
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

/// JPEG files store CMYK inverted, so 255 means no ink.
Rgba from_cmyk(Rgba inks) {
    const auto darken = [inks](int light) {
        return static_cast<std::uint8_t>(((light * inks.a) + 127) / 255);
    };
    return {darken(inks.r), darken(inks.g), darken(inks.b), 255};
}

Image decompress(jpeg_decompress_struct& decoder) {
    jpeg_save_markers(&decoder, exif_marker, 0xFFFF);
    jpeg_read_header(&decoder, TRUE);
    const std::size_t width = decoder.image_width;
    if (width * decoder.image_height > max_jpeg_pixels) throw BadInput{"it has over 2^29 pixels"};
    const int orientation = orientation_of(decoder);
    const bool cmyk = decoder.out_color_space == JCS_CMYK;
    if (!cmyk) decoder.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&decoder);
    std::vector<Rgba> stored;
    while (decoder.output_scanline < decoder.output_height) {
        stored.resize((decoder.output_scanline + 1) * width);
        auto* row = reinterpret_cast<JSAMPROW>(&stored[decoder.output_scanline * width]);
        jpeg_read_scanlines(&decoder, &row, 1);
    }
    jpeg_finish_decompress(&decoder);
    if (cmyk) {
        for (Rgba& pixel : stored) pixel = from_cmyk(pixel);
    }
    return upright(stored, {static_cast<int>(width), static_cast<int>(decoder.image_height)},
                   orientation);
}

}  // namespace

Image decode_jpeg(std::string_view bytes, const std::string& name) try {
    jpeg_error_mgr errors{};
    jpeg_decompress_struct decoder{.err = jpeg_std_error(&errors)};
    errors.error_exit = throw_jpeg_error;
    errors.emit_message = on_jpeg_message;
    const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> cleanup{
        &decoder, jpeg_destroy_decompress};
    jpeg_create_decompress(&decoder);
    jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    return decompress(decoder);
} catch (const BadInput& error) {
    throw BadInput{"cannot read " + name + " as a JPEG file: " + error.what()};
}

}  // namespace demo::cook
