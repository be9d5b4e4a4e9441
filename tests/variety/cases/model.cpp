#include "variety/cases/model.hpp"

#include <cstring>
#include <sstream>
#include <stdexcept>

#include "support/gl_transfer.hpp"

namespace glcu::test::variety {

Box box_inside(Dice& dice, const Box& outer, int granule) {
    Box box = outer;
    const auto shrink = [&](int& offset, int& extent, int step) {
        const int steps = extent / step;
        const int kept = dice.between(1, steps);
        offset += dice.between(0, steps - kept) * step;
        extent = kept * step;
    };
    shrink(box.offset.x, box.extent.x, granule);
    shrink(box.offset.y, box.extent.y, 1);
    shrink(box.offset.z, box.extent.z, 1);
    return box;
}

Bytes random_bytes(Dice& dice, std::size_t size) {
    // Cutting from one long pattern is much faster than making a new one.
    constexpr int starts = 1 << 18;
    constexpr std::size_t longest = 1 << 20;
    static const Bytes pool = pattern((2 * starts) + longest);
    if (size > longest) throw std::length_error{"the case's object is too large"};
    // An even start keeps the bytes that hold exponents in their places.
    const auto start = pool.begin() + (2 * dice.between(0, starts - 1));
    return {start, start + static_cast<std::ptrdiff_t>(size)};
}

std::string to_text(int3 extent) {
    return std::to_string(extent.x) + 'x' + std::to_string(extent.y) + 'x' +
           std::to_string(extent.z);
}

std::string difference(std::span<const std::byte> actual, std::span<const std::byte> expected,
                       const Box& box) {
    if (std::memcmp(actual.data(), expected.data(), expected.size()) == 0) return {};
    std::size_t wrong = 0;
    std::size_t zeros = 0;
    std::size_t first = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
        if (actual[i] == expected[i]) continue;
        if (wrong++ == 0) first = i;
        if (actual[i] == std::byte{0}) ++zeros;
    }
    const auto texel = static_cast<int>(first / (expected.size() / texel_count(box.extent)));
    const int row = texel / box.extent.x;
    std::ostringstream text;
    text << wrong << " of " << expected.size() << " bytes (" << zeros << " zero), first at "
         << box.offset.x + (texel % box.extent.x) << ',' << box.offset.y + (row % box.extent.y)
         << ',' << box.offset.z + (row / box.extent.y) << ": "
         << std::to_integer<int>(actual[first]) << " for " << std::to_integer<int>(expected[first]);
    return text.str();
}

Level::Level(int3 extent, std::size_t texel_bytes)
    : extent_{extent}, texel_bytes_{texel_bytes}, bytes_(texel_count(extent) * texel_bytes) {}

std::size_t Level::size_of(const Box& box) const { return texel_count(box.extent) * texel_bytes_; }

std::size_t Level::row_start(const Box& box, int row) const {
    const int y = box.offset.y + (row % box.extent.y);
    const int z = box.offset.z + (row / box.extent.y);
    return static_cast<std::size_t>((((z * extent_.y) + y) * extent_.x) + box.offset.x) *
           texel_bytes_;
}

Bytes Level::read(const Box& box) const {
    Bytes texels(size_of(box));
    const std::size_t row_bytes = static_cast<std::size_t>(box.extent.x) * texel_bytes_;
    std::byte* to = texels.data();
    for (int row = 0; row < box.extent.y * box.extent.z; ++row, to += row_bytes) {
        std::memcpy(to, &bytes_[row_start(box, row)], row_bytes);
    }
    return texels;
}

void Level::write(const Box& box, std::span<const std::byte> texels) {
    const std::size_t row_bytes = static_cast<std::size_t>(box.extent.x) * texel_bytes_;
    const std::byte* from = texels.data();
    for (int row = 0; row < box.extent.y * box.extent.z; ++row, from += row_bytes) {
        std::memcpy(&bytes_[row_start(box, row)], from, row_bytes);
    }
}

}  // namespace glcu::test::variety
