#pragma once

// What a GL object should hold, kept on the host. A buffer is one row of one-byte texels.

#include <vector_types.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "support/bytes.hpp"
#include "variety/cases/dice.hpp"

namespace glcu::test::variety {

/// A box of texels. z counts slices, layers or faces.
struct Box {
    int3 offset{};
    int3 extent{};

    [[nodiscard]] Box moved(int layers) const {
        return {{offset.x, offset.y, offset.z + layers}, extent};
    }
};

/// A box inside `outer` that is not empty. Its x and its width are multiples of `granule`.
Box box_inside(Dice& dice, const Box& outer, int granule = 1);

/// Random bytes that are normal numbers when they are read as halves or floats.
Bytes random_bytes(Dice& dice, std::size_t size);

/// "3x2x1", for example.
std::string to_text(int3 extent);

/// Says how the texels of `box` differ, or is empty if they are the same.
std::string difference(std::span<const std::byte> actual, std::span<const std::byte> expected,
                       const Box& box);

/// One mip level, with all its layers.
class Level {
public:
    /// Starts with zeros.
    Level(int3 extent, std::size_t texel_bytes);

    [[nodiscard]] std::size_t size_of(const Box& box) const;
    [[nodiscard]] Bytes read(const Box& box) const;
    void write(const Box& box, std::span<const std::byte> texels);

    /// False once the level may hold anything, as after a discarding map that did not write it.
    [[nodiscard]] bool is_defined() const { return defined_; }
    void make_undefined() { defined_ = false; }

private:
    [[nodiscard]] std::size_t row_start(const Box& box, int row) const;

    int3 extent_;
    std::size_t texel_bytes_;
    Bytes bytes_;
    bool defined_ = true;
};

}  // namespace glcu::test::variety
