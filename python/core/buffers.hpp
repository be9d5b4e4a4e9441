#pragma once

// write(), read() and pack() of buffers. They take the lock themselves. An offset counts the
// buffer's elements, which are bytes unless it is a SharedBuffer.

#include <glcu/pack.hpp>

#include "core/device_array.hpp"
#include "core/owner.hpp"

namespace glcu::python {

/// The size in bytes at the last registration or map.
std::int64_t buffer_bytes(const Owner& owner);

void write_buffer(const OwnerPointer& owner, const ArrayView& from, std::int64_t offset);
void read_buffer(const OwnerPointer& owner, const ArrayView& to, std::int64_t offset);

/// Reads into a new array. One length of `shape` may be -1, which takes the rest of the buffer.
DeviceArray read_new_buffer(const OwnerPointer& owner, Dtype dtype, Shape shape,
                            std::int64_t offset, cudaStream_t stream);

/// glcu::pack for elements of `dtype`, which `offset` and the result count.
size_t pack_framebuffer(Framebuffer source, const OwnerPointer& owner, Dtype dtype,
                        std::int64_t offset);

}  // namespace glcu::python
