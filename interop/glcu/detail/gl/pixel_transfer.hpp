#pragma once

// Moves a texture level to and from the pixel buffer that a TightPixels has bound.

#include "glcu/detail/gl/state_guards.hpp"

namespace glcu::detail {

/// One level of a texture, and how its texels lie in a pixel buffer.
struct PixelTransfer {
    GlName texture{};
    gl::Enum target{};
    int level{};
    int3 extent{};
    gl::Enum layout{};
    gl::Enum type{};
    size_t texel_bytes{};
    size_t buffer_offset{};

    void into_buffer(const Gl& gl) const {
        if (target == gl::texture_cube_map) {
            for_each_face(gl, [&](gl::Enum face, void* offset) {
                gl.read_bound(face, level, layout, type, offset);
            });
            return;
        }
        for_each_slab([&](int3 at, int3 size, int bytes, void* offset) {
            gl.read_texture(texture, level, at.x, at.y, at.z, size.x, size.y, size.z, layout, type,
                            bytes, offset);
        });
    }

    void into_texture(const Gl& gl) const {
        if (target == gl::texture_cube_map) {
            for_each_face(gl, [&](gl::Enum face, const void* offset) {
                gl.write_bound_2d(face, level, 0, 0, extent.x, extent.y, layout, type, offset);
            });
            return;
        }
        for_each_slab([&](int3 at, int3 size, int /*bytes*/, const void* offset) {
            if (target == gl::texture_2d || target == gl::texture_rectangle) {
                gl.write_2d(texture, level, at.x, at.y, size.x, size.y, layout, type, offset);
            } else {
                gl.write_3d(texture, level, at.x, at.y, at.z, size.x, size.y, size.z, layout, type,
                            offset);
            }
        });
    }

private:
    /// NVIDIA's driver gets the faces of a mutable cube map wrong when they are addressed by z.
    template <class Transfer>
    void for_each_face(const Gl& gl, const Transfer& transfer) const {
        const TextureBinding bound{gl, target, gl::texture_binding_cube_map, texture};
        const size_t face_bytes =
            static_cast<size_t>(extent.x) * static_cast<size_t>(extent.y) * texel_bytes;
        for (gl::Enum face = 0; face < 6; ++face) {
            transfer(gl::texture_cube_map_positive_x + face,
                     reinterpret_cast<void*>(buffer_offset + face * face_bytes));
        }
    }

    /// GL counts a transfer's bytes in an int, so a large level goes in runs of slices or of rows.
    template <class Transfer>
    void for_each_slab(const Transfer& transfer) const {
        constexpr size_t most_bytes = size_t{1} << 30;
        const auto at_most = [](size_t wanted, int limit) {
            return wanted < static_cast<size_t>(limit) ? static_cast<int>(wanted) : limit;
        };
        const size_t row_bytes = static_cast<size_t>(extent.x) * texel_bytes;
        const size_t rows = most_bytes / row_bytes;
        const size_t slices = rows / static_cast<size_t>(extent.y);
        size_t offset = buffer_offset;
        for (int z = 0, depth = 1; z < extent.z; z += depth) {
            if (slices > 0) depth = at_most(slices, extent.z - z);
            for (int y = 0, height = 0; y < extent.y; y += height) {
                height = at_most(rows, extent.y - y);
                const size_t bytes =
                    row_bytes * static_cast<size_t>(height) * static_cast<size_t>(depth);
                void* pointer = reinterpret_cast<void*>(offset);
                transfer(int3{0, y, z}, int3{extent.x, height, depth}, static_cast<int>(bytes),
                         pointer);
                offset += bytes;
            }
        }
    }
};

}  // namespace glcu::detail
