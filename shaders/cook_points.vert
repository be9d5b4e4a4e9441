#version 450 core

layout(location = 0) uniform mat4 clip_from_world;

layout(location = 0) in vec3 position;

flat out vec3 tint;

void main() {
    tint = 0.65 + 0.35 * sin(2 * position + vec3(0, 1, 2));
    gl_Position = clip_from_world * vec4(position, 1);
}
