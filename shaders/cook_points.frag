#version 450 core

flat in vec3 tint;

out vec4 color;

void main() {
    const float radius = 2 * distance(gl_PointCoord, vec2(0.5));
    if (radius > 1) discard;
    color = vec4(tint * (1 - 0.3 * radius * radius), 1);
}
