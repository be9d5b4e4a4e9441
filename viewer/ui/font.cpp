#include "viewer/ui/font.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <array>
#include <string_view>

namespace glcu::viewer::font {
namespace {

// A glyph is a list of strokes with spaces between them. A stroke is a list of points, and a point
// is a column (a to e) and a row (0 to 9). Row 2 is the baseline, row 7 the top of small letters,
// and row 9 that of capitals.
constexpr std::array<float, 5> columns{1.0F, 2.0F, 3.5F, 5.0F, 6.0F};
constexpr std::array<float, 10> rows{16.0F, 15.0F, 13.0F, 12.0F, 10.0F,
                                     8.0F,  7.0F,  6.0F,  4.0F,  3.0F};

// clang-format off
constexpr std::array<std::string_view, characters> glyphs{
    "", "c9c4 c2c3", "b9b7 d9d7", "b8b2 d8d2 a7e7 a4e4",                              // space ! " #
    "e8b8a7a6b5d5e4e3d2a2 c9c1", "a2e9 a9b9b7a7a9 d4e4e2d2d4",                        // $ %
    "e2b6b8c9d8d7a4a3b2c2e5", "c9c7", "d9c8b6b4c2d1", "b9c8d6d4c2b1",                 // & ' ( )
    "c8c4 a7e5 a5e7", "c7c3 a5e5", "c3c2b1", "a5e5", "c2c3", "a2e9",                  // * + , - . /
    "b2a3a8b9d9e8e3d2b2 c5c6", "a8c9c2 a2e2", "a8b9d9e8e6a3a2e2",                     // 0 1 2
    "a8b9d9e8e6d5b5 d5e4e3d2b2a3", "d2d9a4e4", "e9a9a6d6e5e3d2b2a3",                  // 3 4 5
    "d9b9a8a3b2d2e3e5d6b6a5", "a9e9e8b2", "b5a6a8b9d9e8e6d5b5a4a3b2d2e3e4d5",         // 6 7 8
    "b2d2e3e8d9b9a8a6b5e5", "c2c3 c6c7", "c3c2b1 c6c7", "e7a5e3", "a6e6 a4e4",        // 9 : ; < =
    "a7e5a3", "a8b9d9e8e7c5c4 c2c2", "e4c4c6e6 e4e8d9b9a8a2b1d1",                     // > ? @
    "a2c9e2 b4d4", "a2a9d9e8e6d5a5 d5e4e3d2a2", "e8d9b9a8a3b2d2e3",                   // A B C
    "a2a9c9e8e3c2a2", "e9a9a2e2 a5d5", "e9a9a2 a5d5", "e8d9b9a8a3b2d2e3e5c5",         // D E F G
    "a2a9 e2e9 a5e5", "a9e9 c9c2 a2e2", "c9e9e3d2b2a3", "a2a9 e9a5 b5e2",             // H I J K
    "a9a2e2", "a2a9c5e9e2", "a2a9e2e9", "b2a3a8b9d9e8e3d2b2", "a2a9d9e8e6d5a5",       // L M N O P
    "b2a3a8b9d9e8e3d2b2 c3e1", "a2a9d9e8e6d5a5 c5e2", "e8d9b9a8a6b5d5e4e3d2b2a3",     // Q R S
    "a9e9 c9c2", "a9a3b2d2e3e9", "a9c2e9", "a9a2c5e2e9", "a2e9 a9e2",                 // T U V W X
    "a9c5e9 c5c2", "a9e9a2e2", "d9b9b1d1", "a9e2", "b9d9d1b1", "a7c9e7", "a1e1",      // Y Z [ \ ] ^ _
    "b9c8", "b7d7e6e2 e3d2b2a3a4b4e4", "a9a2 a6b7d7e6e3d2b2a3", "e6d7b7a6a3b2d2e3",   // ` a b c
    "e9e2 e6d7b7a6a3b2d2e3", "a4e4e6d7b7a6a3b2e2", "e9c9b8b2 a7d7",                   // d e f
    "e7e1d0b0 e6d7b7a6a3b2d2e3", "a9a2 a6b7d7e6e2", "b7c7c2 a2e2 c9c9",               // g h i
    "b7d7d1c0a0 d9d9", "a9a2 e7a4 b4e2", "a9b9b3c2e2", "a2a7d7e6e2 c7c2",             // j k l m
    "a7a2 a6b7d7e6e2", "b2a3a6b7d7e6e3d2b2", "a7a0 a6b7d7e6e3d2b2a3",                 // n o p
    "e7e0 e6d7b7a6a3b2d2e3", "b7b2 b6c7e7", "e7b7a6a5e4e3d2a2", "b9b3c2e2 a7e7",      // q r s t
    "a7a3b2d2e3 e7e2", "a7c2e7", "a7b2c5d2e7", "a2e7 a7e2", "a7c2 e7c2b0a0",          // u v w x y
    "a7e7a2e2", "d9c8c6b5c4c2d1", "c9c0", "b9c8c6d5c4c2b1", "a5b6d4e5"};              // z { | } ~
// clang-format on

glm::vec2 point_of(std::string_view text) {
    return {columns.at(static_cast<std::size_t>(text[0] - 'a')),
            rows.at(static_cast<std::size_t>(text[1] - '0'))};
}

float distance_to(std::string_view glyph, glm::vec2 pixel) {
    float nearest = 9.0F;
    for (; glyph.size() >= 4; glyph.remove_prefix(glyph[2] == ' ' ? 3 : 2)) {
        if (glyph[2] == ' ') continue;
        const glm::vec2 start = point_of(glyph);
        const glm::vec2 path = point_of(glyph.substr(2)) - start;
        const float part = glm::dot(pixel - start, path) / std::max(glm::dot(path, path), 1e-6F);
        nearest =
            std::min(nearest, glm::distance(pixel, start + (std::clamp(part, 0.0F, 1.0F) * path)));
    }
    return nearest;
}

float coverage(int index, int x, int y) {
    if (index == solid_cell) return 1.0F;
    if (index == line_cell) return y == line_row ? 1.0F : 0.0F;
    const float distance = distance_to(glyphs.at(static_cast<std::size_t>(index)), {x, y});
    return std::clamp(1.12F - distance, 0.0F, 1.0F);
}

}  // namespace

std::vector<uchar4> draw_atlas() {
    std::vector<uchar4> pixels;
    for (int y = 0; y < atlas_size.height; ++y) {
        for (int x = 0; x < atlas_size.width; ++x) {
            const float alpha = 255.0F * coverage(x / cell.width, x % cell.width, y);
            pixels.push_back({255, 255, 255, static_cast<unsigned char>(alpha)});
        }
    }
    return pixels;
}

}  // namespace glcu::viewer::font
