// The definitions that volume_march.glsl needs when it is compiled as GLSL. The host program
// defines `built_mode`.

#include "volume_scene.glsl"

#define FUNCTION
#define UNROLLED

layout(std140, binding = 0) uniform SceneBlock { Scene scene; };
layout(binding = 0) uniform sampler3D volume_texture;
layout(binding = 1) uniform sampler2D table_texture;
layout(binding = 2) uniform sampler3D clearance_texture;

vec4 voxel(vec3 at) { return textureLod(volume_texture, at, 0.0); }
vec4 table(float at) { return textureLod(table_texture, vec2(at, 0.5), 0.0); }
float clearance(vec3 at) { return textureLod(clearance_texture, at, 0.0).x; }
