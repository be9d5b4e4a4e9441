#pragma once

#include "common/display/canvas.hpp"
#include "common/gl.hpp"
#include "particles/engines/engine.hpp"
#include "particles/render/splatter.hpp"

namespace demo::particles {

/// Draws a frame. Call `begin`, then `draw_sprites` or `draw_splats`, then `finish`.
class SceneRenderer {
public:
    SceneRenderer();

    /// Draws the floor and the ball over the whole canvas.
    void begin(const Canvas& canvas, const View& view, const Sphere& ball) const;

    void draw_sprites(const Vertices& vertices) const;

    /// Shades a texture of `SplatTexel`s into the canvas.
    void draw_splats(GLuint texture) const;

    /// Adds ambient occlusion from the depth buffer, and the edges of the box.
    void finish(const Canvas& canvas) const;

private:
    void draw_fullscreen(const gl::Program& program) const;

    gl::Program background_ = gl::make_program({"fullscreen.vert", "particles_background.frag"});
    gl::Program sprites_ = gl::make_program({"particles_sprite.vert", "particles_sprite.frag"});
    gl::Program splats_ = gl::make_program({"fullscreen.vert", "particles_splat.frag"});
    gl::Program finish_ = gl::make_program({"particles_finish.comp"});
    gl::Buffer uniforms_ = gl::make_buffer();
    gl::VertexArray no_vertices_ = gl::make_vertex_array();
    gl::VertexArray particles_ = gl::make_vertex_array();
};

}  // namespace demo::particles
