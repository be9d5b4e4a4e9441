#pragma once

#include "common/canvas.hpp"
#include "common/gl.hpp"
#include "particles/engines/engine.hpp"
#include "particles/render/view.hpp"

namespace demo::particles {

/// Draws a frame: `begin`, then the particles in either way, then `finish`.
class SceneRenderer {
public:
    SceneRenderer();

    /// Draws the floor and the ball over the whole canvas.
    void begin(const Canvas& canvas, const View& view, const Sphere& ball) const;

    void draw_sprites(const Vertices& vertices) const;

    /// Lights a texture of `SplatTexel`s.
    void draw_splats(GLuint texture) const;

    /// Adds soft shadows from the depths, and the box's edges.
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
