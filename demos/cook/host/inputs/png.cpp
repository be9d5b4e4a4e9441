#include "common/errors.hpp"
#include "cook/host/inputs/orientation.hpp"
#include "cook/host/inputs/picture_file.hpp"

#include <png.h>

#include <algorithm>
#include <new>

namespace demo::cook {
namespace {

class PngDecoder {
public:
    explicit PngDecoder(std::string_view bytes) : rest_{bytes} {
        if (info_ == nullptr) throw std::bad_alloc{};
        png_set_read_fn(png_, &rest_, read);
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Image decode() {
        png_read_info(png_, info_);
        const std::size_t width = png_get_image_width(png_, info_);
        const std::size_t height = png_get_image_height(png_, info_);
        check_pixel_count(width, height);
        png_set_expand(png_);
        png_set_strip_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);

        // The header can claim any size, so memory grows with the rows that are really there.
        std::vector<Rgba> stored;
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t y = 0; y < height; ++y) {
                if (pass == 0) stored.resize((y + 1) * width);
                png_read_row(png_, reinterpret_cast<png_bytep>(&stored[y * width]), nullptr);
            }
        }
        png_read_end(png_, info_);
        return upright(stored, {static_cast<int>(width), static_cast<int>(height)}, orientation());
    }

private:
    static void read(png_structp png, png_bytep buffer, std::size_t wanted) {
        std::string_view& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
        if (wanted > rest.size()) png_error(png, "it is truncated");
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(buffer), wanted));
    }

    /// libpng requires that this does not return. It keeps all its memory in its two structures, so
    /// the exception leaks nothing.
    [[noreturn]] static void fail(png_structp /*png*/, png_const_charp cause) {
        throw BadInput{cause};
    }

    /// Warnings are about metadata, which many good files get wrong.
    static void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}

    [[nodiscard]] std::optional<int> orientation() const {
        png_uint_32 size = 0;
        png_bytep chunk = nullptr;
        if (png_get_eXIf_1(png_, info_, &size, &chunk) == 0) return std::nullopt;
        std::vector<unsigned char> exif{'E', 'x', 'i', 'f', 0, 0};
        std::copy_n(chunk, size, std::back_inserter(exif));
        return exif_orientation(exif);
    }

    std::string_view rest_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, ignore);
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Image decode_png(std::string_view bytes, const std::string& name) try {
    return PngDecoder{bytes}.decode();
} catch (const BadInput& error) {
    throw BadInput{"cannot read " + name + " as a PNG file: " + error.what()};
}

}  // namespace demo::cook
