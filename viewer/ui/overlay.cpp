#include "viewer/ui/overlay.hpp"

#include "viewer/ui/font.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <string>

namespace glcu::viewer {
namespace {

static_assert(Overlay::line_height == font::cell.height);

/// The texture coordinate of a place in one of the font's cells, given in pixels.
glm::vec2 in_cell(int cell, glm::vec2 place) {
    return (glm::vec2{cell * font::cell.width, 0} + place) /
           glm::vec2{font::atlas_size.width, font::atlas_size.height};
}

std::string as_ascii(std::string_view words) {
    std::string ascii;
    for (const char letter : words) {
        const auto byte = static_cast<unsigned char>(letter);
        if ((byte & 0xC0U) == 0x80U) continue;  // It continues a character of UTF-8.
        ascii += byte >= ' ' && byte <= '~' ? letter : '?';
    }
    return ascii;
}

}  // namespace

int Overlay::width_of(std::string_view text) {
    return static_cast<int>(as_ascii(text).size()) * font::cell.width;
}

void Overlay::quad(unsigned texture, glm::vec2 corner, glm::vec2 across, glm::vec2 down,
                   glm::vec2 first, glm::vec2 last, uchar4 color) {
    if (batches_.empty() || batches_.back().texture != texture) batches_.push_back({texture, 0});
    for (const glm::vec2 part : {glm::vec2{0, 0}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}}) {
        vertices_.push_back(
            {corner + (part.x * across) + (part.y * down), first + (part * (last - first)), color});
        ++batches_.back().count;
    }
}

void Overlay::picture(Rect rect, unsigned texture) {
    quad(texture, rect.corner(), {rect.width, 0}, {0, rect.height}, {0, 1}, {1, 0},
         {255, 255, 255, 255});
}

void Overlay::fill(Rect rect, uchar4 color) {
    const glm::vec2 solid = in_cell(font::solid_cell, {4, 4});
    quad(0, rect.corner(), {rect.width, 0}, {0, rect.height}, solid, solid, color);
}

void Overlay::line(glm::vec2 from, glm::vec2 to, uchar4 color) {
    if (!(glm::distance(from, to) > 0.5F)) return;
    // Filtering across the opaque row smooths the edges.
    const glm::vec2 side = 1.3F * glm::normalize(glm::vec2{from.y - to.y, to.x - from.x});
    quad(0, from - side, to - from, 2.0F * side,
         in_cell(font::line_cell, {4, font::line_row - 0.5F}),
         in_cell(font::line_cell, {4, font::line_row + 1.5F}), color);
}

int Overlay::text(int x, int y, std::string_view words, uchar4 color, int room) {
    std::string ascii = as_ascii(words);
    const auto fitting = static_cast<std::size_t>(std::max(room / font::cell.width, 0));
    if (ascii.size() > fitting) ascii = fitting < 4 ? "" : ascii.substr(0, fitting - 2) + "..";
    const glm::vec2 size{font::cell.width, font::cell.height};
    for (const char letter : ascii) {
        const int cell = letter - font::first;
        quad(0, {x, y}, {size.x, 0}, {0, size.y}, in_cell(cell, {}), in_cell(cell, size), color);
        x += font::cell.width;
    }
    return x;
}

void Overlay::caption(int x, int y, std::string_view words, uchar4 color, int room) {
    if (words.empty() || room <= 0) return;
    fill({x - 3, y, std::min(width_of(words), room) + 6, line_height}, theme::plate);
    text(x, y, words, color, room);
}

}  // namespace glcu::viewer
