#version 450 core
// Finds the minimum and maximum of all voxels that a filtered sample inside each cell can touch.

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;

layout(binding = 0) uniform sampler3D volume;
layout(binding = 0, rg32f) writeonly uniform image3D bounds;
layout(location = 0) uniform int side;

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(cell, imageSize(bounds)))) return;
    ivec3 first = max(cell * side - 1, 0);
    ivec3 last = min(cell * side + side, textureSize(volume, 0) - 1);
    vec2 range = texelFetch(volume, first, 0).xx;
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                float value = texelFetch(volume, ivec3(x, y, z), 0).x;
                range = vec2(min(range.x, value), max(range.y, value));
            }
        }
    }
    imageStore(bounds, cell, range.xyxy);
}
