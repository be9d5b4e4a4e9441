#pragma once

#include <glcu/span.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace demo::particles {

/// A uniform grid over the box. Cells are at least one particle diameter wide, and are numbered
/// along x, then y, then z. A border of empty cells, one deep but two at the start of each row,
/// spares neighbour searches a bounds check.
class Grid {
public:
    static constexpr int max_side = 1020;

    /// Chooses the finest grid that `radius` allows. Beyond 64 cells per side, it has at most 8
    /// cells per particle.
    Grid(std::size_t capacity, float radius) {
        const float affordable = std::max(32.0F, std::cbrt(static_cast<float>(capacity)));
        half_ = static_cast<int>(std::min({0.5F / radius, affordable, 0.5F * max_side}));
        row_ = (2 * half_ + 3 + 3) / 4 * 4;
        slice_ = row_ * (2 * half_ + 2);
    }

    /// The row pitch in cells, which is a multiple of 4.
    [[nodiscard]] GLCU_HOST_DEVICE int row() const { return row_; }
    [[nodiscard]] GLCU_HOST_DEVICE int cells() const { return slice_ * (2 * half_ + 2); }

    [[nodiscard]] GLCU_HOST_DEVICE int cell_of(float3 position) const {
        return (cell_index(position.z) + 1) * slice_ + (cell_index(position.y) + 1) * row_ +
               cell_index(position.x) + 2;
    }

    /// The neighbours of `cell` lie in nine rows, numbered 0 to 8. Returns the cell with the same x
    /// in one of them.
    [[nodiscard]] GLCU_HOST_DEVICE int in_neighbour_row(int cell, int neighbour_row) const {
        return cell + (neighbour_row / 3 - 1) * slice_ + (neighbour_row % 3 - 1) * row_;
    }

private:
    [[nodiscard]] GLCU_HOST_DEVICE int cell_index(float coordinate) const {
        const int index = static_cast<int>(floorf(coordinate * static_cast<float>(half_)));
        return half_ + (index < half_ ? index : half_ - 1);
    }

    int half_;
    int row_;
    int slice_;
};

}  // namespace demo::particles
