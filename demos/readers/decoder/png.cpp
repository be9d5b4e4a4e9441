#include "readers/decoder/stack.hpp"

#include <png.h>

#include <bit>

namespace demo::volume {
namespace {

[[noreturn]] void refuse_png(png_structp png, const char* cause) {
    refuse(static_cast<const char*>(png_get_error_ptr(png)),
           std::string{"it is truncated, damaged or not a PNG file: "} + cause);
}

/// Owns libpng's state for one file.
struct PngReader {
    explicit PngReader(std::string file) : name{std::move(file)} {}
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

    /// Reads the header. Palettes, and samples of fewer than 8 bits, will be expanded.
    Slice describe() {
        png_set_read_fn(png, &input, [](png_structp from, png_bytep to, std::size_t count) {
            auto& file = *static_cast<InputFile*>(png_get_io_ptr(from));
            if (file.read({reinterpret_cast<char*>(to), count}) < count)
                png_error(from, "it ends early");
        });
        png_set_user_limits(png, 1U << 20U, 1U << 20U);
        png_read_info(png, info);
        png_set_expand(png);
        if (std::endian::native == std::endian::little) png_set_swap(png);
        passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        return {name,
                png_get_image_width(png, info),
                png_get_image_height(png, info),
                png_get_bit_depth(png, info) == 16 ? VoxelType::uint16 : VoxelType::uint8,
                png_get_channels(png, info),
                png_get_channels(png, info) % 2 == 0};
    }

    std::string name;
    InputFile input{name};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, name.data(), refuse_png, nullptr);
    png_infop info = png_create_info_struct(png);
    int passes = 1;
};

Samples decode_png(const Slice& slice) {
    PngReader reader{slice.file};
    if (reader.describe().bytes() != slice.bytes())
        refuse(slice.file, "it changed while being read");
    auto pixels = std::make_unique_for_overwrite<char[]>(slice.bytes());
    const std::size_t row_bytes = png_get_rowbytes(reader.png, reader.info);
    for (int pass = 0; pass < reader.passes; ++pass) {
        for (std::size_t at = 0; at < slice.bytes(); at += row_bytes)
            png_read_row(reader.png, reinterpret_cast<png_bytep>(&pixels[at]), nullptr);
    }
    png_read_end(reader.png, nullptr);  // This verifies the last checksums.
    return pixels;
}

}  // namespace

Slice png_slice(const Path& file) {
    send(Message::Kind::file, file.native());
    Slice slice = PngReader{file}.describe();
    if (slice.pixels() / 8 > std::filesystem::file_size(file) * best_deflate_ratio) {
        refuse(file, "truncated: it promises " + std::to_string(slice.pixels()) +
                         " pixels, and holds fewer");
    }
    slice.decode = [slice] { return decode_png(slice); };
    return slice;
}

}  // namespace demo::volume
