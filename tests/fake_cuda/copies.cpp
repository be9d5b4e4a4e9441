// The memcpy functions. Each copies a 3D box of rows, which is checked against the bounds of the
// source and the destination.

#include <algorithm>
#include <cstring>
#include <iterator>

#include "fake_cuda/calls.hpp"

namespace fake_cuda {
namespace {

struct Side {
    std::byte* start = nullptr;
    std::size_t row_pitch = 0;
    std::size_t slice_pitch = 0;
    bool on_device = false;
    bool pageable = false;
    std::shared_ptr<Bytes> storage;  ///< Keeps the memory alive for the queued copy.
};

/// The widths of `box` and `position` count bytes.
Side linear_side(const cudaPitchedPtr& memory, cudaPos position, cudaExtent box,
                 bool claims_device) {
    require(memory.ptr != nullptr);
    require(position.x + box.width <= memory.pitch, cudaErrorInvalidPitchValue);
    require(box.depth == 1 || position.y + box.height <= memory.ysize);
    Side side{.row_pitch = memory.pitch, .slice_pitch = memory.pitch * memory.ysize};
    side.start = static_cast<std::byte*>(memory.ptr) + position.x + (position.y * side.row_pitch) +
                 (position.z * side.slice_pitch);

    const auto after = state().blocks.upper_bound(side.start);
    const auto* entry = after == state().blocks.begin() ? nullptr : &*std::prev(after);
    const Serial end = entry != nullptr ? to_serial(entry->first) + entry->second.size : 0;
    side.pageable = to_serial(side.start) >= end;
    if (side.pageable) {
        require(expect(!claims_device, "a device pointer that is not mapped or allocated"));
        return side;
    }
    const std::size_t reach =
        ((box.depth - 1) * side.slice_pitch) + ((box.height - 1) * side.row_pitch) + box.width;
    require(expect(to_serial(side.start) + reach <= end, "a copy beyond its allocation"));
    side.on_device = entry->second.kind != Block::Kind::page_locked;
    side.storage = entry->second.storage;
    return side;
}

/// The widths of `box` and `position` count texels.
Side array_side(const Array& array, cudaPos position, cudaExtent box) {
    const std::size_t height = std::max<std::size_t>(array.extent.height, 1);
    require(position.x + box.width <= array.extent.width && position.y + box.height <= height &&
            position.z + box.depth <= std::max<std::size_t>(array.extent.depth, 1));
    const std::size_t texel = texel_bytes(array.format);
    const std::size_t row = array.extent.width * texel;
    const std::size_t offset = (position.x * texel) + ((position.y + (position.z * height)) * row);
    return {.start = array.storage->data() + array.offset + offset,
            .row_pitch = row,
            .slice_pitch = row * height,
            .on_device = true,
            .storage = array.storage};
}

void submit(const Side& from, const Side& to, cudaExtent box, Stream& stream) {
    const std::size_t bytes = box.width * box.height * box.depth;
    if (to.on_device && !from.on_device) state().activity.bytes_to_device += bytes;
    if (from.on_device && !to.on_device) state().activity.bytes_to_host += bytes;
    enqueue(stream, [=] {
        for (std::size_t z = 0; z < box.depth; ++z) {
            for (std::size_t y = 0; y < box.height; ++y) {
                std::memmove(to.start + (z * to.slice_pitch) + (y * to.row_pitch),
                             from.start + (z * from.slice_pitch) + (y * from.row_pitch), box.width);
            }
        }
    });
    // CUDA has finished using pageable memory by the time the call returns.
    if (!stream.capture && (from.pageable || to.pageable)) run(stream);
}

void copy(const cudaMemcpy3DParms& copy, cudaStream_t handle) {
    current_context();
    const auto stream = find_stream(handle);
    if (copy.extent.width == 0 || copy.extent.height == 0 || copy.extent.depth == 0) return;
    const Array* source = copy.srcArray != nullptr ? &usable_array(copy.srcArray) : nullptr;
    const Array* target = copy.dstArray != nullptr ? &usable_array(copy.dstArray) : nullptr;
    if (source != nullptr && source == target)
        return;  // As NVIDIA's driver does between two layers.
    const Array* either = source != nullptr ? source : target;
    cudaExtent box = copy.extent;
    if (either != nullptr) box.width *= texel_bytes(either->format);

    const bool both = copy.kind == cudaMemcpyDeviceToDevice;
    const Side from = source != nullptr ? array_side(*source, copy.srcPos, copy.extent)
                                        : linear_side(copy.srcPtr, copy.srcPos, box,
                                                      both || copy.kind == cudaMemcpyDeviceToHost);
    const Side to = target != nullptr ? array_side(*target, copy.dstPos, copy.extent)
                                      : linear_side(copy.dstPtr, copy.dstPos, box,
                                                    both || copy.kind == cudaMemcpyHostToDevice);
    submit(from, to, box, *stream);
}

cudaMemcpy3DParms linear(void* to, const void* from, std::size_t size, cudaMemcpyKind kind) {
    return {.srcPtr = {const_cast<void*>(from), size, size, 1},
            .dstPtr = {to, size, size, 1},
            .extent = {size, 1, 1},
            .kind = kind};
}

}  // namespace
}  // namespace fake_cuda

namespace fake = fake_cuda;

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
    return fake::call([&] { fake::copy(*copy, stream); });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return fake::call([&] { fake::copy(fake::linear(to, from, size, kind), stream); });
}

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t size, cudaMemcpyKind kind) {
    return fake::call([&] {
        fake::refuse_during_capture();
        fake::copy(fake::linear(to, from, size, kind), nullptr);
        fake::run(*fake::find_stream(nullptr));
    });
}

cudaError_t cudaMemsetAsync(void* pointer, int value, std::size_t size, cudaStream_t stream) {
    return fake::call([&] {
        fake::current_context();
        if (size == 0) return;
        const fake::Side side = fake::linear_side({pointer, size, size, 1}, {}, {size, 1, 1}, true);
        fake::enqueue(*fake::find_stream(stream), [=] { std::memset(side.start, value, size); });
    });
}
