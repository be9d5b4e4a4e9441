#version 450 core

#include "volume_inputs.glsl"
#include "volume_march.glsl"

layout(location = 0) out vec4 color;

void main() { color = shade_pixel(ivec2(gl_FragCoord.xy), built_mode); }
