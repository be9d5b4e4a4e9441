#version 450

#include "particles_view.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 color;

flat out vec3 tint;
flat out vec4 disc;  // Its centre and radius in pixels, and its depth.

void main() {
    vec3 seen = vec4(position, 1.0) * mat3x4(right, up, forward);
    vec2 centre = focal * seen.xy / seen.z;
    tint = color;
    // 0.71 is the smallest radius that always covers a pixel's centre.
    float disc_radius = clamp(focal * radius / seen.z, 0.71, max_disc_radius);
    disc = vec4(centre + 0.5 * vec2(size), disc_radius, seen.z);
    gl_PointSize = 2.0 * disc.z;
    gl_Position = vec4(2.0 * centre / vec2(size), seen.z > near_depth ? 0.0 : 2.0, 1.0);
}
