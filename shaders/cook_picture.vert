#version 450 core
// A triangle strip of four corners, centred on the canvas.

layout(location = 0) uniform vec2 reach;

out vec2 place;

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4((2 * place - 1) * reach, 0, 1);
}
