#version 450 core
// Computes each cell's Chebyshev distance to the nearest visible cell, in cells. The first pass
// marks the visible cells, and one pass along each axis then propagates the distance.

#include "volume_scene.glsl"

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;

layout(binding = 0) uniform sampler3D source;  // the bounds, or the previous pass
layout(binding = 1) uniform sampler2D table;
layout(binding = 0, r8) writeonly uniform image3D target;
layout(location = 0) uniform ivec3 axis;  // zero in the first pass
layout(location = 1) uniform vec2 window;

const int farthest = 32;

bool is_visible(vec2 bounds) {
    // Texture filtering rounds, so a sample may lie slightly outside the range of the voxels that
    // it blends.
    bounds += vec2(-1, 1) * (2e-5 + 0.004 * (bounds.y - bounds.x));
    vec2 entries = clamp(bounds * window.x + window.y, 0.0, 1.0) * float(table_size - 1);
    int first = max(int(floor(min(entries.x, entries.y) - 0.01)), 0);
    int last = min(int(ceil(max(entries.x, entries.y) + 0.01)), table_size - 1);
    for (int entry = last; entry >= first; --entry) {
        if (texelFetch(table, ivec2(entry, 0), 0).a > 0.0) return true;
    }
    return false;
}

int distance_at(ivec3 cell) {
    ivec3 inside = clamp(cell, ivec3(0), imageSize(target) - 1);
    return int(round(255.0 * texelFetch(source, inside, 0).x));
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(cell, imageSize(target)))) return;
    int nearest = farthest;
    if (axis != ivec3(0)) {
        for (int away = 0; away < nearest; ++away) {
            int there = min(distance_at(cell + away * axis), distance_at(cell - away * axis));
            nearest = min(nearest, max(away, there));
        }
    } else if (is_visible(texelFetch(source, cell, 0).xy)) {
        nearest = 0;
    }
    imageStore(target, cell, vec4(float(nearest) / 255.0));
}
