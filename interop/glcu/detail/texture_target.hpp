#pragma once

// Finds the target of a texture from its name.

#include <array>

#include "glcu/detail/gl.hpp"

namespace glcu::detail {

/// glBindTextureUnit needs no target, so the binding that it changes tells which one that is.
inline gl::Enum target_by_binding(const Gl& gl, GlName texture) {
    struct Point {
        gl::Enum target;
        gl::Enum binding;
        GlName before = 0;
    };
    std::array<Point, 11> points{{{gl::texture_2d, gl::texture_binding_2d},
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
    const auto bound = [&](const Point& point) {
        return static_cast<GlName>(gl.integer(point.binding));
    };
    for (Point& point : points) {
        point.before = bound(point);
        if (point.before == texture) return point.target;
    }
    gl.bind_texture_unit(static_cast<gl::Enum>(gl.integer(gl::active_texture)) - gl::texture0,
                         texture);
    for (const Point& point : points) {
        if (bound(point) != texture) continue;
        gl.bind_texture(point.target, point.before);
        return point.target;
    }
    return 0;
}

/// Of a texture that exists. Mesa's compatibility profile refuses the query that OpenGL 4.5 has for
/// this, so it is trusted on NVIDIA's driver alone, where a map's time on the host matters.
inline gl::Enum target_of(const Gl& gl, GlName texture) {
    return gl.is_nvidia ? static_cast<gl::Enum>(gl.of_texture(texture, gl::texture_target))
                        : target_by_binding(gl, texture);
}

}  // namespace glcu::detail
