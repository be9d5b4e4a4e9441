#pragma once

#include "glcu/detail/gl/pixel_transfer.hpp"

namespace glcu::detail {

/// Reads a mutable cube map and writes it back, on the GPU. Call this before registering it. Until
/// GL has written a face other than the first, NVIDIA's glGetTexImage takes it from a copy in host
/// memory, which misses CUDA's writes.
inline void rewrite_cube_faces(ShareGroup& group, GlName texture, const Storage& storage) {
    const Gl& gl = group.gl();
    if (storage.target != gl::texture_cube_map || !gl.features.is_nvidia || gl.features.is_es)
        return;
    if (TextureParameters{gl, storage.target, texture}.get(gl::texture_immutable_format) != 0)
        return;
    const Format& format = *storage.format;
    for (int level = 0; level < storage.levels; ++level) {
        const size_t face_bytes = storage.level_bytes(level) / cube_faces;
        if (face_bytes > PixelTransfer::most_pixel_buffer_bytes) continue;  // GL cannot read it.
        const GlBuffer texels{group, face_bytes};
        for (int face = 1; face < cube_faces; ++face) {
            for (const auto into : {PixelTransfer::Into::buffer, PixelTransfer::Into::texture}) {
                PixelTransfer{group, into, texels.name()}.transfer({texture,
                                                                    storage.target,
                                                                    level,
                                                                    storage.array_extent(level),
                                                                    format.pixel_layout(),
                                                                    format.pixel_type(),
                                                                    format.texel.bytes(),
                                                                    {0, 0, face}},
                                                                   0);
            }
        }
    }
}

}  // namespace glcu::detail
