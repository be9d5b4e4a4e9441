#pragma once

#include "common/display.hpp"
#include "cook/host/chain/attribute_data.hpp"

namespace demo::cook {

/// Draws what a chain has left in GL objects.
class OutputRenderer {
public:
    OutputRenderer();

    /// `picture` fills as much of the canvas as its shape allows; of a volume, its middle slice
    /// does. `points` are drawn over it through the camera. Either may be null.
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
