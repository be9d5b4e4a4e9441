#version 450 core

#include "volume_inputs.glsl"
#include "volume_march.glsl"

layout(local_size_x = tile_side * tile_side) in;
layout(binding = 0, rgba8) writeonly uniform image2D picture;

void main() {
    ivec2 pixel = ivec2(gl_WorkGroupID.xy) * tile_side +
                  tile_pixel(int(gl_LocalInvocationIndex), built_mode);
    if (all(lessThan(pixel, imageSize(picture)))) {
        imageStore(picture, pixel, shade_pixel(pixel, built_mode));
    }
}
