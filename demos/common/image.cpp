#include "common/image.hpp"

#include "common/errors.hpp"
#include "common/read_file.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>
#include <system_error>
#include <utility>

namespace demo {
namespace {

constexpr int channels = sizeof(Rgba);

/// Reverses the order of the rows. Files start with the top row, and OpenGL with the bottom row.
Image flipped(Size size, const void* pixels) {
    Image image = Image::blank(size);
    const auto width = static_cast<std::size_t>(size.width);
    const auto height = static_cast<std::size_t>(size.height);
    for (std::size_t row = 0; row < height; ++row) {
        std::memcpy(&image.pixels[row * width],
                    static_cast<const Rgba*>(pixels) + ((height - 1 - row) * width),
                    width * sizeof(Rgba));
    }
    return image;
}

/// Feeds a file to stb_image, and notices if it is too short. For BMP, TGA, GIF and PSD, stb_image
/// would take the missing bytes as zeros.
class StbSource {
public:
    explicit StbSource(std::string_view bytes) : rest_{bytes} {}

    [[nodiscard]] bool truncated() const { return truncated_; }

    static int read(void* source, char* buffer, int wanted) {
        StbSource& self = *static_cast<StbSource*>(source);
        if (self.read_ahead_ == nullptr) self.read_ahead_ = buffer;
        const auto count =
            static_cast<int>(self.rest_.copy(buffer, static_cast<std::size_t>(wanted)));
        if (count < (buffer == self.read_ahead_ ? 1 : wanted)) self.truncated_ = true;
        skip(source, count);
        return count;
    }

    static void skip(void* source, int count) {
        std::string_view& rest = static_cast<StbSource*>(source)->rest_;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
    }

    static int at_end(void* source) {
        return static_cast<StbSource*>(source)->rest_.empty() ? 1 : 0;
    }

private:
    std::string_view rest_;
    /// The buffer of the first read. stb_image refills it when it needs at least one more byte, and
    /// reads into any other buffer only what it needs in full.
    const char* read_ahead_ = nullptr;
    bool truncated_ = false;
};

/// Whether stb_image would return wrong pixels for this valid file.
bool misleads_stb(ImageFormat format, std::string_view bytes) {
    const auto byte = [bytes](std::size_t at) -> std::size_t {
        return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
    };
    // It drops the last four colours from the palette of an OS/2 bitmap.
    if (format == ImageFormat::bmp) return byte(14) == 12 && byte(24) <= 8;
    // It ignores that a TGA file runs from right to left, or that its palette starts above index 0.
    if (format == ImageFormat::tga) {
        return (byte(17) & 0x10U) != 0 || (byte(1) == 1 && byte(3) + byte(4) > 0);
    }
    if (format != ImageFormat::psd || byte(23) != 16) return false;
    // It unpacks 16-bit samples as if they had 8 bits. Three sections precede the compression flag.
    std::size_t at = 26;
    for (int section = 0; section < 3; ++section) {
        at += 4 + (byte(at) << 24U | byte(at + 1) << 16U | byte(at + 2) << 8U | byte(at + 3));
    }
    return byte(at + 1) != 0;
}

[[noreturn]] void fail_to_write(const std::filesystem::path& path) {
    throw BadInput{"cannot write " + path.string() + ": " + std::generic_category().message(errno)};
}

/// Returns false if stb_image_write runs out of memory.
bool encode(const Image& image, ImageFormat format, std::ostream& out) {
    constexpr int jpeg_quality = 95;
    const auto append = [](void* stream, void* bytes, int count) {
        static_cast<std::ostream*>(stream)->write(static_cast<const char*>(bytes), count);
    };
    const Image top_down = flipped(image.size, image.pixels.data());
    const auto call = [&](auto write, auto... options) {
        return write(append, &out, image.size.width, image.size.height, channels,
                     top_down.pixels.data(), options...) != 0;
    };
    switch (format) {
        case ImageFormat::jpeg: return call(stbi_write_jpg_to_func, jpeg_quality);
        case ImageFormat::bmp: return call(stbi_write_bmp_to_func);
        case ImageFormat::tga: return call(stbi_write_tga_to_func);
        default: return call(stbi_write_png_to_func, /*stride_in_bytes=*/0);
    }
}

}  // namespace

std::optional<ImageFormat> format_of_image(std::string_view bytes) {
    using enum ImageFormat;
    constexpr std::pair<std::string_view, ImageFormat> signatures[]{
        {"\x89PNG", png}, {"\xFF\xD8", jpeg}, {"BM", bmp}, {"GIF8", gif}, {"8BPS", psd}};
    for (const auto& [signature, format] : signatures) {
        if (bytes.starts_with(signature)) return format;
    }
    if (bytes.size() < 3) return std::nullopt;
    if (bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '7') return pnm;
    // These bytes say whether a TGA file has a palette, and its kind of pixels. RLE adds 8 to that.
    const int pixel_kind = static_cast<unsigned char>(bytes[2]) & ~8;
    if (bytes[1] == 1 && pixel_kind == 1) return tga;
    if (bytes[1] == 0 && (pixel_kind == 2 || pixel_kind == 3)) return tga;
    return std::nullopt;
}

Image decode_image(std::string_view bytes, const std::string& name) {
    const std::optional<ImageFormat> format = format_of_image(bytes);
    if (!format || format == ImageFormat::pnm) {
        throw BadInput{name + " is not a PNG, JPEG, BMP, TGA, GIF or PSD file"};
    }
    StbSource source{bytes};
    const stbi_io_callbacks callbacks{StbSource::read, StbSource::skip, StbSource::at_end};
    Size size;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_callbacks(&callbacks, &source, &size.width, &size.height, nullptr, channels),
        stbi_image_free};
    if (source.truncated()) throw BadInput{name + " is truncated"};
    if (!pixels || size.width <= 0 || size.height <= 0 || misleads_stb(*format, bytes)) {
        throw BadInput{name +
                       " is damaged, or is an unusual variant of its format; save it as PNG"};
    }
    return flipped(size, pixels.get());
}

Image read_image(const std::filesystem::path& path) {
    return decode_image(read_file(path), path.string());
}

ImageFormat output_format(const std::filesystem::path& path) {
    const std::string extension = lower_case_extension(path);
    if (extension == ".png" || extension.empty()) return ImageFormat::png;
    if (extension == ".jpg" || extension == ".jpeg") return ImageFormat::jpeg;
    if (extension == ".bmp") return ImageFormat::bmp;
    if (extension == ".tga") return ImageFormat::tga;
    throw BadInput{"cannot write " + path.string() +
                   ": a picture's name must end in .png, .jpg, .jpeg, .bmp or .tga"};
}

void write_image(const std::filesystem::path& path, const Image& image) {
    const ImageFormat format = output_format(path);
    std::ofstream file{path, std::ios::binary};
    if (!file) fail_to_write(path);
    const bool encoded = encode(image, format, file);
    file.close();
    if (!encoded || !file) fail_to_write(path);
}

}  // namespace demo
