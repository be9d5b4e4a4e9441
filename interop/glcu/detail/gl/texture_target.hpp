#pragma once

// Finds the target of a texture from its name.

#include <array>

#include "glcu/detail/gl/functions.hpp"

namespace glcu::detail {

struct BindingPoint {
    gl::Enum target;
    gl::Enum binding;
};

/// The first target to which the unit has a texture bound, or 0.
inline gl::Enum bound_target(const Gl& gl, unsigned unit) {
    constexpr std::array<BindingPoint, 11> points{
        {{gl::texture_2d, gl::texture_binding_2d},
         {gl::texture_3d, 0x806A},
         {gl::texture_2d_array, 0x8C1D},
         {gl::texture_cube_map, gl::texture_binding_cube_map},
         {gl::texture_rectangle, 0x84F6},
         {gl::texture_1d, 0x8068},
         {gl::texture_1d_array, 0x8C1C},
         {gl::texture_cube_map_array, 0x900A},
         {gl::texture_2d_multisample, 0x9104},
         {gl::texture_2d_multisample_array, 0x9105},
         {gl::texture_buffer, 0x8C2C}}};
    for (const BindingPoint point : points) {
        int bound = 0;
        gl.get_integer_at(point.binding, unit, &bound);
        if (bound != 0) return point.target;
    }
    return 0;
}

/// glBindTextureUnit needs no target, so the binding that it makes tells which one that is. It
/// takes an empty unit, since a binding that another context has deleted could not be put back.
/// Gives 0 if there is none.
inline gl::Enum target_by_binding(const Gl& gl, GlName texture) {
    for (auto unit = static_cast<unsigned>(gl.integer(gl::max_combined_texture_image_units));
         unit-- > 0;) {
        if (bound_target(gl, unit) != 0) continue;
        gl.bind_texture_unit(unit, texture);
        const gl::Enum target = bound_target(gl, unit);
        gl.bind_texture_unit(unit, 0);
        return target;
    }
    return 0;
}

/// Of a texture that exists. Mesa's compatibility profile refuses the query that OpenGL 4.5 has for
/// this, so it is trusted on NVIDIA's driver alone, where a map's time on the host matters.
inline gl::Enum target_of(const Gl& gl, GlName texture) {
    const gl::Enum found = gl.is_nvidia ? 0 : target_by_binding(gl, texture);
    return found != 0 ? found : static_cast<gl::Enum>(gl.of_texture(texture, gl::texture_target));
}

}  // namespace glcu::detail
