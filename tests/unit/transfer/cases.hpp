#pragma once

// Transfers described on the host, with their data. The unit tests run them through the kernels'
// code on the CPU, and the GPU tests run them for real.

#include <string>

#include <glcu/pixels.hpp>
#include <glcu/region.hpp>
#include <glcu/transfer_options.hpp>
#include <glcu/video_frame.hpp>

#include "support/bytes.hpp"

namespace glcu::test {

/// What holds one side of a transfer. All from `flat` on are surfaces.
enum class Holder { pixels, video, flat, volume, layers, one_layer, cube };

struct HostImage {
    Holder holder = Holder::pixels;
    ElementType type = ElementType::uint8;
    int channels = 1;
    Bytes bytes;

    // Where the transferred elements lie in `bytes`, counted in elements.
    std::ptrdiff_t origin = 0;
    Strides strides;  ///< For video, `channel` is the distance from the luma to the chroma.

    // For surfaces, whose texels are tightly packed.
    int3 whole{};
    int3 offset{};
    bool integer_format = false;

    VideoFrame video;  ///< Without its pointers.

    [[nodiscard]] bool is_surface() const { return holder >= Holder::flat; }

    // These describe the transferred elements in a copy of `bytes` that starts at `memory`.
    [[nodiscard]] AnyPixels pixels(std::byte* memory, int3 extent) const;
    [[nodiscard]] VideoFrame frame(const std::byte* memory) const;

    /// The region to pass with the surface. One layer of an array has no z.
    [[nodiscard]] Region region(int3 extent) const {
        return {{offset.x, offset.y, holder == Holder::one_layer ? 0 : offset.z}, extent};
    }
};

struct TransferCase {
    HostImage from;
    HostImage to;  ///< Its bytes are those before the transfer.
    int3 extent{};
    TransferOptions options;

    [[nodiscard]] std::string describe() const;
};

/// Chooses the types, layouts, extents, regions and options from `seed`. The values include NaN,
/// infinities, ties, and numbers that are out of range.
TransferCase random_case(unsigned seed);

}  // namespace glcu::test
