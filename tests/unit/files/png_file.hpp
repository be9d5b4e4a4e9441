#pragma once

#include <zlib.h>

#include <cstdint>
#include <string>

namespace demo::test {

struct PngShape {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    char bits = 8;
    bool rgb = false;
};

/// Builds a PNG file whose rows all equal `row`. stb cannot write 16-bit files.
inline std::string png_file(PngShape shape, const std::string& row) {
    const auto word = [](unsigned long value) {
        std::string bytes;
        for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(value >> shift);
        return bytes;
    };
    const auto data = [](const std::string& text) {
        return reinterpret_cast<const Bytef*>(text.data());
    };
    const auto chunk = [&](const std::string& name, const std::string& body) {
        return word(body.size()) + name + body +
               word(crc32_z(0, data(name + body), name.size() + body.size()));
    };
    std::string rows;
    for (std::uint32_t y = 0; y < shape.height; ++y) (rows += '\0') += row;
    uLongf length = compressBound(rows.size());
    std::string packed(length, '\0');
    compress2(reinterpret_cast<Bytef*>(packed.data()), &length, data(rows), rows.size(), 1);
    const std::string format{shape.bits, shape.rgb ? '\2' : '\0', '\0', '\0', '\0'};
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR", word(shape.width) + word(shape.height) + format) +
           chunk("IDAT", packed.substr(0, length)) + chunk("IEND", "");
}

}  // namespace demo::test
