#version 450

layout(location = 0) uniform vec2 picture_size;

layout(location = 0) in vec2 pixel;  // From the top left corner.
layout(location = 1) in vec2 font_coordinate;
layout(location = 2) in vec4 color;

out vec2 glyph;
out vec4 tint;

void main() {
    glyph = font_coordinate;
    tint = color;
    gl_Position = vec4((2.0 * pixel / picture_size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
