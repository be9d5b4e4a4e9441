#pragma once

// Checks each argument of glcu::transfer, and turns it into one untyped form.

#include <cstddef>
#include <cstdint>

#include "glcu/any_view.hpp"
#include "glcu/detail/kernels/transfer_maths.hpp"
#include "glcu/detail/map/surface_copy.hpp"
#include "glcu/pixels.hpp"
#include "glcu/video_frame.hpp"

namespace glcu::detail {

/// Where one side of a transfer lies. The last four are the ways to address a surface.
enum class Place { memory, video, flat, layers, faces, volume };

/// What a kernel knows of the source or the destination.
struct TransferSide {
    Place place = Place::memory;
    Scalar scalar = Scalar::unorm8;
    int channels = 0;

    std::byte* data = nullptr;
    Strides strides;         ///< In bytes. For video, `channel` leads from the luma to the chroma.
    bool top_first = false;  ///< For video, whose rows a negative stride could not reverse.

    cudaSurfaceObject_t handles[cube_faces]{};
    int3 offset{};  ///< Of the region in the surface. For one layer of an array, z is that layer.

    [[nodiscard]] GLCU_HOST_DEVICE bool is_surface() const { return place >= Place::flat; }
};

/// The addresses of the first and the last byte of some memory.
struct AddressRange {
    std::uintptr_t first = 0;
    std::uintptr_t last = 0;
};

/// A side, and what only the host needs to know of it.
struct Operand {
    TransferSide side;
    int3 extent{};
    bool writable = false;
    AddressRange ranges[2];  ///< Of the pixels, or of a video frame's two planes.
    UntypedSurface surface;
    Region region;
    VideoFrame video;

    [[nodiscard]] bool empty() const { return extent.x == 0 || extent.y == 0 || extent.z == 0; }
};

inline Scalar scalar_of(ElementType type) {
    switch (type) {
        case ElementType::uint8: return Scalar::uint8;
        case ElementType::uint16: return Scalar::uint16;
        case ElementType::uint32: return Scalar::uint32;
        case ElementType::int8: return Scalar::int8;
        case ElementType::int16: return Scalar::int16;
        case ElementType::int32: return Scalar::int32;
        case ElementType::float16: return Scalar::float16;
        case ElementType::bfloat16: return Scalar::bfloat16;
        case ElementType::float32: return Scalar::float32;
        case ElementType::float64: return Scalar::float64;
    }
    fail(Reason::invalid_argument, {static_cast<int>(type), " is not a glcu::ElementType"});
}

inline Scalar scalar_of(TexelLayout texel) {
    if (texel.kind == ChannelKind::floating)
        return texel.bits == 16 ? Scalar::float16 : Scalar::float32;
    const bool is_signed = texel.kind == ChannelKind::signed_integer;
    if (texel.bits == 8) return is_signed ? Scalar::int8 : Scalar::uint8;
    if (texel.bits == 16) return is_signed ? Scalar::int16 : Scalar::uint16;
    return is_signed ? Scalar::int32 : Scalar::uint32;
}

inline void require_extent(const char* what, int3 extent) {
    if (extent.x > 0 && extent.y > 0 && extent.z == 0) {
        fail(Reason::invalid_argument,
             {"the extent of the ", what, " is ", extent, "; give a z of 1 for a 2D image"});
    }
    if (extent.x >= 0 && extent.y >= 0 && extent.z >= 0) return;
    fail(Reason::invalid_argument, {"the extent of the ", what, " is negative: ", extent});
}

/// Returns a range of one element at `pointer`.
inline AddressRange first_element(const char* what, const void* pointer, int size) {
    if (pointer == nullptr)
        fail(Reason::invalid_argument, {"the pointer to the ", what, " is null"});
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    const auto bytes = static_cast<std::uintptr_t>(size);
    if (address % bytes != 0) {
        fail(Reason::misaligned, {"the address of the ", what, " is not a multiple of ", size,
                                  ", the size of one element"});
    }
    return {address, address + bytes - 1};
}

/// Extends `range` along an axis of `count` elements, and returns the axis's stride in bytes. That
/// of an axis with one element is never used, so it may be anything and becomes 0.
inline std::ptrdiff_t add_axis(AddressRange& range, int count, std::ptrdiff_t stride, int size) {
    if (count == 1) return 0;
    constexpr std::ptrdiff_t beyond_any_memory = std::ptrdiff_t{1} << 56;
    const std::ptrdiff_t limit = beyond_any_memory / size / (count - 1);
    if (stride > limit || stride < -limit) {
        fail(Reason::invalid_argument,
             {count, " elements with a stride of ", stride, " do not fit in any memory"});
    }
    const std::ptrdiff_t reach = stride * size * (count - 1);
    (reach < 0 ? range.first : range.last) += static_cast<std::uintptr_t>(reach);
    return stride * size;
}

// A region applies only to a surface. The overloads for memory ignore it.

inline Operand operand(const AnyPixels& pixels, Region /*region*/ = {}) {
    if (pixels.channels < 1 || pixels.channels > 4) {
        fail(Reason::invalid_argument,
             {"the pixels have ", pixels.channels, " channels, but glcu::transfer takes 1 to 4"});
    }
    detail::require_extent("pixels", pixels.extent);
    Operand result;
    result.extent = pixels.extent;
    result.writable = !pixels.read_only;
    TransferSide& side = result.side;
    side.scalar = scalar_of(pixels.type);
    side.channels = pixels.channels;
    if (result.empty()) return result;

    const int size = size_of(side.scalar);
    AddressRange& range = result.ranges[0];
    range = first_element("pixels", pixels.data, size);
    side.data = static_cast<std::byte*>(pixels.data);
    side.strides = {add_axis(range, pixels.extent.x, pixels.strides.x, size),
                    add_axis(range, pixels.extent.y, pixels.strides.y, size),
                    add_axis(range, pixels.extent.z, pixels.strides.z, size),
                    add_axis(range, pixels.channels, pixels.strides.channel, size)};
    return result;
}

inline Operand operand(const VideoFrame& frame, Region /*region*/ = {}) {
    Operand result;
    result.extent = {frame.extent.x, frame.extent.y, 1};
    detail::require_extent("video frame", result.extent);
    result.video = frame;
    TransferSide& side = result.side;
    side.place = Place::video;
    side.scalar = frame.format == VideoFormat::nv12 ? Scalar::uint8 : Scalar::uint16;
    side.channels = 3;
    side.top_first = frame.top_first;
    if (result.empty()) return result;

    const int size = size_of(side.scalar);
    const int2 pairs{frame.extent.x - frame.extent.x / 2, frame.extent.y - frame.extent.y / 2};
    const auto pitch = static_cast<std::ptrdiff_t>(frame.pitch_bytes);
    const std::ptrdiff_t chroma_row = std::ptrdiff_t{pairs.x} * 2 * size;
    if (pitch < chroma_row) {
        fail(Reason::size_mismatch,
             {"the video frame's pitch of ", frame.pitch_bytes, " is less than the ", chroma_row,
              " bytes of a row of chroma; pitch_bytes counts bytes, not pixels"});
    }
    if (pitch % size != 0)
        fail(Reason::misaligned, {"a P010 frame's pitch must be even, but it is ", pitch});

    AddressRange& luma = result.ranges[0];
    luma = first_element("luma plane", frame.luma, size);
    add_axis(luma, frame.extent.x, 1, size);
    add_axis(luma, frame.extent.y, pitch, 1);
    AddressRange& chroma = result.ranges[1];
    chroma = first_element("chroma plane", frame.chroma, size);
    chroma.last += static_cast<std::uintptr_t>(chroma_row - size);
    add_axis(chroma, pairs.y, pitch, 1);
    side.data = static_cast<std::byte*>(const_cast<void*>(frame.luma));
    side.strides = {size, pitch, 0, static_cast<std::ptrdiff_t>(chroma.first - luma.first)};
    return result;
}

inline Operand operand(const UntypedSurface& surface, Region region = {}) {
    const SurfaceTarget<Shape::layered>& target = surface.target;
    Operand result;
    result.surface = surface;
    result.region = detail::resolve(region, target.extent, surface.shape);
    result.extent = result.region.extent;
    result.writable = surface.writable;
    TransferSide& side = result.side;
    side.scalar = scalar_of(surface.texel);
    side.channels = surface.texel.channels;
    side.offset = result.region.offset;
    for (int face = 0; face < cube_faces; ++face) side.handles[face] = target.handles[face];
    if (surface.shape == Shape::volume) {
        side.place = Place::volume;
    } else if (surface.shape != Shape::flat) {
        side.place = target.by_face ? Place::faces : Place::layers;
    } else if (target.layer >= 0) {
        side.place = Place::layers;
        side.offset.z = target.layer;
    } else {
        side.place = Place::flat;
    }
    return result;
}

inline Operand operand(const AnySurface& surface, Region region = {}) {
    return detail::operand(detail::untyped(surface), region);
}

template <class T, Shape S>
Operand operand(const Surface<T, S>& surface, Region region = {}) {
    return detail::operand(detail::untyped(surface), region);
}

/// Throws unless a kernel on the current device can reach both ends of the operand's memory.
inline void require_device_memory(const char* role, const Operand& memory) {
    const auto check_address = [role](std::uintptr_t address, bool is_start) {
        cudaPointerAttributes found{};
        const cudaError_t status =
            detail::cleared(cudaPointerGetAttributes(&found, reinterpret_cast<void*>(address)));
        if (status != cudaErrorInvalidValue) detail::check(status, "cudaPointerGetAttributes");
        const bool on_device =
            found.type == cudaMemoryTypeDevice || found.type == cudaMemoryTypeManaged;
        if (on_device && found.devicePointer != nullptr) return;
        if (!is_start) {
            fail(Reason::out_of_range,
                 {"the ", role,
                  " of glcu::transfer reaches outside device memory; check its "
                  "extent, and that its strides count elements, not bytes"});
        }
        if (on_device) {
            fail(Reason::wrong_cuda_context,
                 {"the ", role, " of glcu::transfer is memory of CUDA device ", found.device,
                  ", which the current device cannot access"});
        }
        fail(Reason::host_pointer,
             {"the ", role,
              " of glcu::transfer is a host pointer; use memory from cudaMalloc or "
              "cudaMallocManaged, or glcu::copy, which takes host memory"});
    };
    if (memory.side.is_surface()) return;
    const auto start = reinterpret_cast<std::uintptr_t>(memory.side.data);
    check_address(start, true);
    if (memory.ranges[0].first != start) check_address(memory.ranges[0].first, false);
    check_address(memory.ranges[0].last, false);
    if (memory.side.place != Place::video) return;
    check_address(memory.ranges[1].first, true);
    check_address(memory.ranges[1].last, false);
}

}  // namespace glcu::detail
