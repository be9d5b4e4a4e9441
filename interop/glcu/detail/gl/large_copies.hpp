#pragma once

// Copies between GL objects of any size. NVIDIA's GL keeps only 32 bits of a copy's length, and
// gives no error, so each copy is made in pieces.

#include "glcu/detail/gl/bindings.hpp"
#include "glcu/detail/gl/object.hpp"

namespace glcu::detail {

constexpr size_t most_bytes_per_copy = size_t{1} << 30;

/// Calls `work(offset, bytes)` for each piece of `total` bytes.
template <class Work>
void for_each_piece(size_t total, const Work& work) {
    for (size_t done = 0; done < total; done += most_bytes_per_copy) {
        const size_t left = total - done;
        work(static_cast<Gl::Bytes>(done),
             static_cast<Gl::Bytes>(left < most_bytes_per_copy ? left : most_bytes_per_copy));
    }
}

/// Calls `work(offset, extent)` for each slab of an image, in memory order. A slab is a run of
/// whole slices, or of whole rows if one slice is too large.
template <class Work>
void for_each_slab(int3 extent, size_t texel_bytes, const Work& work) {
    const auto at_most = [](size_t wanted, int limit) {
        return wanted < static_cast<size_t>(limit) ? static_cast<int>(wanted) : limit;
    };
    const size_t rows = most_bytes_per_copy / (static_cast<size_t>(extent.x) * texel_bytes);
    const size_t slices = rows / static_cast<size_t>(extent.y);
    for (int z = 0, depth = 1; z < extent.z; z += depth) {
        if (slices > 0) depth = at_most(slices, extent.z - z);
        for (int y = 0, height = 0; y < extent.y; y += height) {
            height = at_most(rows, extent.y - y);
            work(int3{0, y, z}, int3{extent.x, height, depth});
        }
    }
}

/// A place in a GL buffer.
struct BufferOffset {
    GlName buffer = 0;
    size_t offset = 0;
};

inline void copy_buffer(const Gl& gl, BufferOffset from, BufferOffset to, size_t total) {
    for_each_piece(total, [&](Gl::Bytes done, Gl::Bytes bytes) {
        const Gl::Bytes source = static_cast<Gl::Bytes>(from.offset) + done;
        const Gl::Bytes target = static_cast<Gl::Bytes>(to.offset) + done;
        if (gl.features.is_es) {
            const BufferBinding read{gl, gl::copy_read_buffer, from.buffer};
            const BufferBinding write{gl, gl::copy_write_buffer, to.buffer};
            gl.CopyBufferSubData(gl::copy_read_buffer, gl::copy_write_buffer, source, target,
                                 bytes);
        } else {
            gl.CopyNamedBufferSubData(from.buffer, to.buffer, source, target, bytes);
        }
    });
}

/// A texture or a renderbuffer.
struct ImageName {
    GlName name;
    gl::Enum target;
};

/// Copies every level between two images that both have the size and the format of `storage`.
inline void copy_image(const Gl& gl, ImageName from, ImageName to, const Storage& storage) {
    for (int level = 0; level < storage.levels; ++level) {
        detail::for_each_slab(
            storage.level_extent(level), storage.format->texel.bytes(), [&](int3 at, int3 size) {
                gl.CopyImageSubData(from.name, from.target, level, at.x, at.y, at.z, to.name,
                                    to.target, level, at.x, at.y, at.z, size.x, size.y, size.z);
            });
    }
}

}  // namespace glcu::detail
