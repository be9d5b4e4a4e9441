#include "common/image.hpp"

#include "common/errors.hpp"
#include "common/read_file.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <limits>
#include <memory>
#include <system_error>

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

[[noreturn]] void fail(const std::string& verb, const std::filesystem::path& path) {
    const std::string cause = std::generic_category().message(errno);
    throw BadInput{"cannot " + verb + " " + path.string() + ": " + cause};
}

}  // namespace

Image decode_image(std::string_view bytes, const std::string& name) {
    if (bytes.size() > std::size_t{std::numeric_limits<int>::max()}) {
        throw BadInput{name + " is larger than the 2 GiB that an image file may have"};
    }
    Size size;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(bytes.size()), &size.width, &size.height, nullptr,
                              channels),
        stbi_image_free};
    if (!pixels) throw BadInput{name + " is damaged, or is not an image"};
    return flipped(size, pixels.get());
}

Image read_image(const std::filesystem::path& path) {
    return decode_image(read_file(path), path.string());
}

void write_png(const std::filesystem::path& path, const Image& image) {
    std::ofstream file{path, std::ios::binary};
    if (!file) fail("write", path);
    const auto append = [](void* stream, void* bytes, int count) {
        static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), count);
    };
    const Image top_down = flipped(image.size, image.pixels.data());
    const int encoded = stbi_write_png_to_func(append, &file, image.size.width, image.size.height,
                                               channels, top_down.pixels.data(), 0);
    file.close();
    if (encoded == 0 || !file) fail("write", path);
}

}  // namespace demo
