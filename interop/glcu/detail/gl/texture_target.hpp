#pragma once

// Finds the target of a texture from its name.

#include "glcu/detail/gl/parameters.hpp"
#include "glcu/detail/gl/quiet_errors.hpp"

namespace glcu::detail {

/// The first target of the texture unit that has a texture bound to it, or 0.
inline gl::Enum bound_target(const Gl& gl, unsigned unit) {
    for (const BindingPoint point : texture_binding_points()) {
        int bound = 0;
        gl.GetIntegeri_v(point.binding, unit, &bound);
        if (bound != 0) return point.target;
    }
    return 0;
}

/// glBindTextureUnit takes no target, so the binding that it makes reveals the target. This uses an
/// empty texture unit, and returns 0 if there is none.
inline gl::Enum target_by_binding(const Gl& gl, GlName texture) {
    for (auto unit = static_cast<unsigned>(gl.integer(gl::max_combined_texture_image_units));
         unit-- > 0;) {
        if (bound_target(gl, unit) != 0) continue;
        gl.BindTextureUnit(unit, texture);
        const gl::Enum target = bound_target(gl, unit);
        gl.BindTextureUnit(unit, 0);
        return target;
    }
    return 0;
}

/// OpenGL ES has no query for the target, but it refuses to bind a texture to any other. Returns 0
/// for a target that only an extension has, such as GL_TEXTURE_EXTERNAL_OES.
inline gl::Enum target_by_trial(const Gl& gl, GlName texture) {
    const QuietErrors quiet{gl};
    for (const BindingPoint point : texture_binding_points()) {
        if (point.in_es && TextureBinding{gl, point.target, texture}.bound() == texture)
            return point.target;
    }
    return 0;
}

/// The texture must exist. Mesa's compatibility profile refuses the GL_TEXTURE_TARGET query, so
/// that quicker way is used only on NVIDIA's driver, where the host time of a map matters.
inline gl::Enum target_of(const Gl& gl, GlName texture) {
    if (gl.features.is_es) return target_by_trial(gl, texture);
    if (const gl::Enum found = gl.features.is_nvidia ? 0 : target_by_binding(gl, texture))
        return found;
    return static_cast<gl::Enum>(TextureParameters{gl, 0, texture}.get(gl::texture_target));
}

}  // namespace glcu::detail
