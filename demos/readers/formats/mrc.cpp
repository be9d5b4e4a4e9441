#include "readers/formats/formats.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace demo::volume {
namespace {

/// Returns the directions of the unit cell's edges, from the angles between them in degrees.
glm::dmat3 cell_directions(const glm::dvec3& degrees) {
    if (degrees == glm::dvec3{90.0}) return glm::dmat3{1.0};
    const glm::dvec3 cosine = glm::cos(glm::radians(degrees));
    const double sine = std::sin(glm::radians(degrees.z));
    const double y = (cosine.x - (cosine.y * cosine.z)) / sine;
    const glm::dmat3 edges{{1, 0, 0},
                           {cosine.z, sine, 0},
                           {cosine.y, y, std::sqrt(1 - (cosine.y * cosine.y) - (y * y))}};
    return spans_volume(edges) ? edges : glm::dmat3{1.0};
}

}  // namespace

Layout describe_mrc(const Path& path) {
    // The indices of the header's 32-bit words.
    enum Word : std::size_t {
        sides = 0,
        mode = 3,
        samples = 7,
        cell = 10,
        angles = 13,
        order = 16,
        maximum = 20,
        space_group = 22,
        extension = 23,
        imod_stamp = 38,
        imod_flags = 39,
        machine = 53
    };
    InputFile file = InputFile::unpacked(path);
    std::array<std::uint32_t, 256> words{};
    if (file.read({reinterpret_cast<char*>(words.data()), sizeof words}) < sizeof words)
        refuse(path, "truncated or not an MRC file");
    // Old files have no machine stamp, but a small number looks huge in the wrong byte order.
    const bool swapped = words[mode] + words[order] == 0 ? words[machine] % 256 == 0x11
                                                         : (words[mode] | words[order]) > 0xFFFF;
    if (swapped)
        std::ranges::transform(words, words.begin(),
                               [](std::uint32_t word) { return __builtin_bswap32(word); });
    const auto real = [&](std::size_t word) {
        return double{std::bit_cast<float>(words.at(word))};
    };

    Layout layout{.header = path,
                  .big_endian = swapped != (std::endian::native == std::endian::big),
                  .codec = file.codec(),
                  .offset = sizeof words + words[extension]};
    layout.add_axes(std::span{words}.subspan(sides, 3));
    // Bytes are signed, unless IMOD's flag says otherwise or the header's maximum rules it out.
    const bool is_unsigned =
        words[imod_stamp] == 0x444F4D49 ? words[imod_flags] % 2 == 0 : real(maximum) > 127;
    switch (words[mode]) {
        case 0: layout.type = is_unsigned ? VoxelType::uint8 : VoxelType::int8; break;
        case 1: layout.type = VoxelType::int16; break;
        case 2: layout.type = VoxelType::float32; break;
        case 6: layout.type = VoxelType::uint16; break;
        case 16: layout.axes.insert(layout.axes.begin(), {3, Role::colour}); break;
        default: refuse_type(path, "MRC mode " + std::to_string(words[mode]));
    }
    if (const auto depth = words[samples + 2]; words[space_group] > 400 &&
                                               words[space_group] <= 630 && depth > 0 &&
                                               words[2] % depth == 0) {
        layout.axes.back().size = depth;  // It is a stack of volumes.
        layout.axes.push_back({words[2] / depth, Role::frame});
    }
    const glm::dmat3 edges = cell_directions({real(angles), real(angles + 1), real(angles + 2)});
    const bool ordered =
        std::ranges::is_permutation(std::span{words}.subspan(order, 3), std::array{1U, 2U, 3U});
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t edge = ordered ? words.at(order + axis) - 1 : axis;
        const double length = real(cell + edge) == 0
                                  ? 1.0
                                  : real(cell + edge) / std::max(words.at(samples + edge), 1U);
        layout.steps[static_cast<int>(axis)] = edges[static_cast<int>(edge)] * length;
    }
    return layout;
}

}  // namespace demo::volume
