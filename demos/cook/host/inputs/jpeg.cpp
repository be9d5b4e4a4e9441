#include "common/errors.hpp"
#include "cook/host/inputs/orientation.hpp"
#include "cook/host/inputs/picture_file.hpp"

#include <cstdio>  // jpeglib.h needs it first.

#include <jpeglib.h>

#include <jerror.h>

#include <array>
#include <memory>
#include <utility>

namespace demo::cook {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;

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

std::optional<int> orientation_of(const jpeg_decompress_struct& decoder) {
    for (const auto* marker = decoder.marker_list; marker != nullptr; marker = marker->next) {
        if (const auto found = exif_orientation({marker->data, marker->data_length})) return found;
    }
    return std::nullopt;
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
    check_pixel_count(width, decoder.image_height);
    const std::optional<int> orientation = orientation_of(decoder);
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
