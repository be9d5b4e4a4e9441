#version 450

// A minimal shader for coloured points, which is the baseline of the splatting benchmark.

layout(location = 0) uniform mat4 clip_from_world;

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;

flat out vec4 tint;

void main() {
    tint = color;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
