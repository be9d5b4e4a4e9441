#pragma once

#include "common/display/display.hpp"
#include "cook/host/chain/attribute_data.hpp"

namespace demo::cook {

/// Draws the texture and the points that a chain has produced.
class OutputRenderer {
public:
    OutputRenderer();

    /// Scales `picture` to fit the canvas, keeping its aspect ratio. For a volume it draws the
    /// middle slice. `points` are drawn on top, as the camera sees them. Either may be null.
    void draw(const Frame& frame, const AttributeData* picture, const AttributeData* points) const;

private:
    void draw_picture(Size canvas, const AttributeData& picture) const;
    void draw_points(const Frame& frame, const AttributeData& points) const;

    gl::Program picture_program_ = gl::make_program({"cook_picture.vert", "cook_picture.frag"});
    gl::Program points_program_ = gl::make_program({"cook_points.vert", "cook_points.frag"});
    gl::VertexArray no_vertices_ = gl::make_vertex_array();
    gl::VertexArray positions_ = gl::make_vertex_array();
};

}  // namespace demo::cook
