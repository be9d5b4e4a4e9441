#version 450

// Adds screen-space ambient occlusion and the edges of the box.

#include "particles_view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D depths;
layout(binding = 0, rgba8) uniform image2D picture;

float depth_at(ivec2 pixel) {
    return far_depth * texelFetch(depths, clamp(pixel, ivec2(0), size - 1), 0).r;
}

// Opposite taps cancel on a plane of any slope, and add up in a concave area.
float occlusion(ivec2 pixel, float depth) {
    const int pairs = 12;
    const float reach = 0.16;
    const float golden_angle = 2.39996;
    float jitter = fract(dot(vec2(pixel), vec2(0.75488, 0.56984)));
    float sum = 0.0;
    for (int pair = 0; pair < pairs; ++pair) {
        float share = (pair + 1.0) / pairs;
        float run = reach * share * share;
        float angle = golden_angle * (pair + jitter);
        ivec2 offset = ivec2(round(max(run * focal / depth, 1.0) * vec2(cos(angle), sin(angle))));
        vec2 rise = depth - vec2(depth_at(pixel + offset), depth_at(pixel - offset));
        vec2 sine = rise * inversesqrt(rise * rise + run * run);
        float nearby = 1.0 - smoothstep(0.25, 0.9, max(rise.x, rise.y));
        sum += nearby * clamp(sine.x + sine.y, 0.0, 1.0);
    }
    return sum / pairs;
}

// The fraction of the pixel that a box edge covers, for a ray that meets a wall at `wall_depth`.
float edge(vec3 ray, float wall_depth) {
    vec3 point = eye() + wall_depth * ray;
    vec3 inset = 1.0 - abs(point);
    // The nearest edge runs along the axis on which the point is farthest from a wall.
    vec3 axis = step(max(inset.x, max(inset.y, inset.z)), inset);
    float gap = dot((1.0 - axis) * (sign(point) - point), normalize(cross(ray, axis)));
    return max(1.0 - abs(gap) * focal / (1.5 * wall_depth), 0.0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, size))) return;
    float depth = depth_at(pixel);
    vec3 color = imageLoad(picture, pixel).rgb;
    vec3 ray = to_world(camera_ray(vec2(pixel) + 0.5));
    if (length(eye() + depth * ray) < 2.0) {
        color *= exp(-occlusion(pixel, depth) * vec3(1.35, 1.3, 1.1));
    }

    vec2 walls = intersect_box(ray);
    for (int side = 0; side < 2; ++side) {
        bool seen = walls.x <= walls.y && walls[side] > 0.0 && walls[side] < depth + 0.01;
        if (seen) color = mix(color, vec3(0.55, 0.68, 0.9), 0.3 * edge(ray, walls[side]));
    }
    imageStore(picture, pixel, vec4(color, 1.0));
}
