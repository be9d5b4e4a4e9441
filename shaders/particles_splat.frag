#version 450

// Shades the splatter's output, which has a normal, a depth and a colour for each pixel.

#include "particles_view.glsl"

layout(binding = 0) uniform sampler2D splats;

out vec4 color;

void main() {
    vec4 splat = texelFetch(splats, ivec2(gl_FragCoord.xy), 0);
    if (splat.z == 0.0) discard;
    color = shade_particle(unpackUnorm4x8(uint(splat.w)).rgb, splat.xy);
    gl_FragDepth = splat.z / far_depth;
}
