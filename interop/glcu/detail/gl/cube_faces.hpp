#pragma once

#include "glcu/detail/gl/convert/shader_functions.hpp"
#include "glcu/detail/gl/object.hpp"
#include "glcu/detail/gl/parameters.hpp"
#include "glcu/detail/gl/quiet_errors.hpp"

namespace glcu::detail {

/// Attaches each face of a mutable cube map to a framebuffer for a moment, which changes no texel.
/// Until GL has written or attached a face other than the first, NVIDIA's glGetTexImage takes it
/// from a copy in host memory, which misses CUDA's writes. Returns false if a face cannot be
/// attached.
[[nodiscard]] inline bool attach_cube_faces(const Gl& gl, GlName texture, const Storage& storage) {
    if (storage.target != gl::texture_cube_map || !gl.features.is_nvidia || gl.features.is_es)
        return true;
    const TextureParameters parameters{gl, storage.target, texture};
    if (parameters.get(gl::texture_immutable_format) != 0) return true;

    // GL attaches later levels only if the mip chain is complete, so end the chain at its last
    // level for now. If GL refuses that change, the program must not see the error.
    const QuietErrors quiet{gl};
    const int max_level = parameters.get(gl::texture_max_level);
    if (storage.levels > 1) parameters.set(gl::texture_max_level, storage.levels - 1);
    const ShaderGl functions{gl.load};
    const auto users = static_cast<GlName>(gl.integer(gl::draw_framebuffer_binding));
    GlName framebuffer = 0;
    functions.GenFramebuffers(1, &framebuffer);
    functions.BindFramebuffer(gl::draw_framebuffer, framebuffer);
    bool attached = true;
    for (int level = 0; level < storage.levels; ++level) {
        for (gl::Enum face = 0; face < cube_faces; ++face) {
            functions.FramebufferTexture2D(gl::draw_framebuffer, gl::color_attachment0,
                                           gl::texture_cube_map_positive_x + face, texture, level);
            const gl::Enum status = functions.CheckFramebufferStatus(gl::draw_framebuffer);
            if (status != gl::framebuffer_complete) attached = false;
        }
    }
    functions.BindFramebuffer(gl::draw_framebuffer, users);
    functions.DeleteFramebuffers(1, &framebuffer);
    if (storage.levels > 1) parameters.set(gl::texture_max_level, max_level);
    return attached;
}

}  // namespace glcu::detail
