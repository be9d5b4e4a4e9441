#pragma once

// A monospaced ASCII font that is drawn from strokes, so the viewer needs no font file.

#include "viewer/base/size.hpp"

#include <vector_types.h>

#include <vector>

namespace glcu::viewer::font {

inline constexpr Size cell{8, 18};

/// The atlas is one row of cells: the characters from `first` on, and then two cells for shapes.
inline constexpr char first = ' ';
inline constexpr int characters = 95;
inline constexpr int solid_cell = characters;     ///< Opaque all over.
inline constexpr int line_cell = characters + 1;  ///< Opaque only in `line_row`.
inline constexpr int line_row = cell.height / 2;
inline constexpr Size atlas_size{(line_cell + 1) * cell.width, cell.height};

/// Returns white pixels with the coverage in their alpha. The top row comes first.
std::vector<uchar4> draw_atlas();

}  // namespace glcu::viewer::font
