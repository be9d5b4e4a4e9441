#pragma once

// Surfaces in host memory, on which the kernels' code can run without a GPU.

#include <stdexcept>

#include <glcu/detail/kernels/transfer_video.hpp>

#include "unit/transfer/cases.hpp"

namespace glcu::test {

/// The handle of such a surface is the address of its HostImage.
inline detail::UntypedSurface surface_of(HostImage& image) {
    using detail::ChannelKind;
    using detail::Encoding;
    using detail::Shape;
    const bool floats = image.type >= ElementType::float16;
    const bool is_signed = image.type >= ElementType::int8;

    detail::UntypedSurface surface{.shape = Shape::layered, .writable = true};
    surface.texel = {image.channels, static_cast<int>(element_size(image.type)) * 8,
                     is_signed ? ChannelKind::signed_integer : ChannelKind::unsigned_integer};
    surface.target.encoding = image.integer_format ? Encoding::integer : Encoding::normalised;
    if (floats) {
        surface.texel.kind = ChannelKind::floating;
        surface.target.encoding = Encoding::floating;
    }
    surface.target.handles[0] = reinterpret_cast<cudaSurfaceObject_t>(&image);
    surface.target.arrays[0] = reinterpret_cast<cudaArray*>(&image);
    surface.target.extent = image.whole;
    if (image.holder == Holder::volume) surface.shape = Shape::volume;
    if (image.holder == Holder::flat || image.holder == Holder::one_layer) {
        surface.shape = Shape::flat;
        surface.target.extent.z = 1;
        if (image.holder == Holder::one_layer) surface.target.layer = image.offset.z;
    }
    return surface;
}

/// Throws for an access that a GPU would drop or fault on.
struct HostSurfaces {
    template <class T>
    static T read(const detail::TransferSide& side, int3 at) {
        return detail::load_as<T>(address(side, at, sizeof(T)));
    }

    template <class T>
    static void write(const detail::TransferSide& side, int3 at, T word) {
        detail::store_as(address(side, at, sizeof(T)), word);
    }

private:
    static std::byte* address(const detail::TransferSide& side, int3 at, int size) {
        HostImage& image = *reinterpret_cast<HostImage*>(side.handles[0]);
        const int row = image.whole.x * image.channels * static_cast<int>(element_size(image.type));
        if (at.x < 0 || at.x % size != 0 || at.x + size > row || at.y < 0 ||
            at.y >= image.whole.y || at.z < 0 || at.z >= image.whole.z) {
            throw std::out_of_range{"a surface access is misaligned or outside the surface"};
        }
        return image.bytes.data() + ((at.z * image.whole.y + at.y) * row + at.x);
    }
};

}  // namespace glcu::test
