#include "core/buffers.hpp"

#include <algorithm>

namespace glcu::python {
namespace {

std::int64_t capacity_of(const Owner& owner) {
    return static_cast<std::int64_t>(owner.state().storage().bytes);
}

void require_dtype(const Owner& owner, Dtype dtype) {
    if (!owner.shared || owner.shared->dtype == dtype) return;
    fail(Reason::texel_mismatch, {"the SharedBuffer holds ", name_of(owner.shared->dtype), ", not ",
                                  name_of(dtype), "; glcu does not convert the data of buffers"});
}

/// Converts an offset in the buffer's elements to one in bytes.
std::int64_t start_of(const Owner& owner, std::int64_t offset) {
    const std::int64_t unit = owner.shared ? size_of(owner.shared->dtype) : 1;
    if (offset < 0 || offset > capacity_of(owner) / unit) {
        fail(Reason::out_of_range,
             {"the offset ", offset, " is outside ", owner.label, ", which has ",
              capacity_of(owner) / unit, owner.shared ? " elements" : " bytes"});
    }
    return offset * unit;
}

/// Like start_of(), and throws unless `array` fits there.
std::int64_t start_for(const Owner& owner, const ArrayView& array, std::int64_t offset) {
    require_dtype(owner, array.dtype);
    const std::int64_t start = start_of(owner, offset);
    if (array.bytes() > capacity_of(owner) - start) {
        fail(Reason::out_of_range,
             {array.label(), " has ", array.bytes(), " bytes, which at byte ", start,
              " do not fit in the ", capacity_of(owner), " bytes of ", owner.label});
    }
    return start;
}

/// The part of a mapped buffer that has the type and the shape of `array`.
ArrayView part_like(const Owner& owner, const ArrayView& array, std::int64_t offset) {
    const std::int64_t start = start_for(owner, array, offset);
    return packed_view(static_cast<std::byte*>(owner.state().pointer()) + start, array.dtype,
                       array.shape);
}

/// Replaces a length of -1 with the one that takes the rest of the buffer.
void complete_shape(Shape& shape, Dtype dtype, const Owner& owner, std::int64_t offset) {
    const auto open = std::ranges::find(shape, -1);
    if (open == shape.end()) return;
    const Text asked = shape_text(shape);
    *open = 1;
    const std::int64_t step = bytes_of(shape, dtype);
    const std::int64_t rest = capacity_of(owner) - start_of(owner, offset);
    if (step == 0 || rest % step != 0) {
        fail(Reason::size_mismatch,
             {"the last ", rest, " bytes of ", owner.label, " do not make an array of ",
              name_of(dtype), " with the shape ", asked});
    }
    *open = rest / step;
}

detail::TexelLayout packed_element(Dtype dtype) {
    using detail::ChannelKind;
    const int bits = static_cast<int>(size_of(dtype)) * 8;
    if (dtype <= Dtype::uint32) return {1, bits, ChannelKind::unsigned_integer};
    if (dtype <= Dtype::int32) return {1, bits, ChannelKind::signed_integer};
    if (dtype == Dtype::float16 || dtype == Dtype::float32) return {1, bits, ChannelKind::floating};
    fail(Reason::texel_mismatch, {"OpenGL cannot pack into ", name_of(dtype),
                                  "; use float16, float32, or integers of 8, 16 or 32 bits"});
}

}  // namespace

std::int64_t buffer_bytes(const Owner& owner) {
    const auto lock = lock_package();
    return capacity_of(owner);
}

void write_buffer(const OwnerPointer& owner, const ArrayView& from, std::int64_t offset) {
    const auto require_whole = [&] {
        start_for(*owner, from, offset);
        if (from.bytes() == capacity_of(*owner)) return;
        fail(Reason::size_mismatch,
             {from.label(), " fills only ", from.bytes(), " of the ", capacity_of(*owner),
              " bytes of ", owner->label, ", and access=\"write_discard\" would lose the rest; ",
              "write all the parts in one mapped block, or use access=\"read_write\""});
    };
    write_owner(owner, from, require_whole, [&](const Mapping& mapping) {
        copy_array(owner->context, from, part_like(*owner, from, offset), mapping.stream());
    });
}

void read_buffer(const OwnerPointer& owner, const ArrayView& to, std::int64_t offset) {
    read_owner(owner, to, [&](const Mapping& mapping) {
        copy_array(owner->context, part_like(*owner, to, offset), to, mapping.stream());
    });
}

DeviceArray read_new_buffer(const OwnerPointer& owner, Dtype dtype, Shape shape,
                            std::int64_t offset, cudaStream_t stream) {
    std::optional<DeviceArray> result;
    read_owner(owner, stream, [&](const Mapping& mapping) {
        complete_shape(shape, dtype, *owner, offset);
        const ArrayView from = part_like(*owner, packed_view(nullptr, dtype, shape), offset);
        result.emplace(owner->context, dtype, shape, mapping.stream());
        copy_array(owner->context, from, result->view(), mapping.stream());
        result->mark_filled(mapping.stream());
    });
    return std::move(*result);
}

size_t pack_framebuffer(Framebuffer source, const OwnerPointer& owner, Dtype dtype,
                        std::int64_t offset) {
    const auto lock = lock_package();
    require_dtype(*owner, dtype);
    if (offset < 0) fail(Reason::out_of_range, {"the offset ", offset, " is negative"});
    send_outside_writes(owner);
    return detail::pack_attachment(source.gl_name, static_cast<unsigned>(source.attachment),
                                   owner->state(), packed_element(dtype),
                                   static_cast<size_t>(offset));
}

}  // namespace glcu::python
