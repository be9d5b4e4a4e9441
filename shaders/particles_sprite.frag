#version 450

#include "particles_view.glsl"

flat in vec3 tint;
flat in vec4 disc;

out vec4 color;

void main() {
    vec2 facing = (gl_FragCoord.xy - disc.xy) / disc.z;
    float rise = 1.0 - dot(facing, facing);
    if (rise < 0.0) discard;
    color = shade_particle(tint, facing);
    gl_FragDepth = max(disc.w - radius * sqrt(rise), near_depth) / far_depth;
}
