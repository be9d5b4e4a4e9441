#include "viewer/base/png.hpp"

// A private copy of stb keeps the library independent of the program's own, and of its settings.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <cstring>
#include <memory>
#include <new>

namespace glcu::viewer {
namespace {

using StbBytes = std::unique_ptr<unsigned char, decltype(&stbi_image_free)>;

}  // namespace

std::vector<uchar4> decode_png(std::string_view bytes) {
    Size size;
    const StbBytes decoded{stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                                 static_cast<int>(bytes.size()), &size.width,
                                                 &size.height, nullptr, sizeof(uchar4)),
                           stbi_image_free};
    if (!decoded) throw std::bad_alloc{};
    std::vector<uchar4> pixels(static_cast<std::size_t>(size.width * size.height));
    std::memcpy(pixels.data(), decoded.get(), pixels.size() * sizeof(uchar4));
    return pixels;
}

std::vector<std::byte> encode_png(Size size, std::span<const uchar4> pixels) {
    const auto width = static_cast<std::size_t>(size.width);
    std::vector<uchar3> top_down;
    top_down.reserve(pixels.size());
    for (auto row = static_cast<std::size_t>(size.height); row-- > 0;) {
        for (const uchar4 pixel : pixels.subspan(row * width, width)) {
            top_down.push_back({pixel.x, pixel.y, pixel.z});
        }
    }
    int length = 0;
    const StbBytes file{stbi_write_png_to_mem(&top_down.data()->x, 0, size.width, size.height,
                                              sizeof(uchar3), &length),
                        stbi_image_free};
    if (!file) throw std::bad_alloc{};
    const auto* first = reinterpret_cast<const std::byte*>(file.get());
    return {first, first + length};
}

}  // namespace glcu::viewer
