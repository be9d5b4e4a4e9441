#pragma once

#include "glcu/buffer.hpp"
#include "glcu/detail/base/counts.hpp"
#include "glcu/detail/map/shared_state.hpp"

namespace glcu {

/// Allocates memory that is both a GL buffer and CUDA memory at a fixed address.
///
///     glcu::SharedBuffer<float4> points{count};
///     {
///         glcu::ScopedMap mapped{stream, points};
///         step<<<grid, block, 0, stream>>>(points.data());
///     }
///     glBindVertexBuffer(0, points.gl_name(), 0, sizeof(float4));
///
/// The address never changes, so a CUDA graph or a tensor library may keep it and use it inside any
/// map of this buffer. Any number of them in one ScopedMap cost one hand-off.
///
/// On the direct route the two are one allocation, of a multiple of 2 MiB; on the copy route they
/// are two, joined by copies. The GL storage is immutable and cannot be mapped: GL writes it
/// through shaders, glCopyBufferSubData or glcu::pack. Destroying it waits as for any Resource, and
/// deletes the GL buffer.
template <class T>
class SharedBuffer : public Buffer<T> {
    static_assert(detail::is_writable<T>, "glcu: a SharedBuffer cannot have a const type");

public:
    /// Allocates `count` elements in the current GL and CUDA contexts, and fills them with zeros.
    /// It waits for that on a stream of its own. On the direct route it also registers a small
    /// buffer, and the driver waits for running kernels in every registration. Throws Error for a
    /// count of 0, without a GL context, out of memory, or where Route::direct cannot work.
    explicit SharedBuffer(size_t count, Options options = {},
                          SourceLocation where = SourceLocation::current())
        : Buffer<T>{detail::located(where, [&] {
              return detail::make_shared_state(detail::bytes_of(count, sizeof(T), "a SharedBuffer"),
                                               options);
          })} {}

    /// Device memory. CUDA may touch it only while the buffer is in a ScopedMap. Throws Error if a
    /// plain Buffer was assigned to this through a reference to its base.
    [[nodiscard]] T* data() const {
        if (!this->state()->is_permanent()) {
            detail::fail(Reason::invalid_argument,
                         "this SharedBuffer was assigned a plain Buffer, which has no fixed "
                         "address; assign it only a SharedBuffer");
        }
        return static_cast<T*>(this->state()->pointer());
    }
};

}  // namespace glcu
