#version 450 core
// The surface at which a scan first reaches `level`, under studio lights that follow the camera.

#include "volume_ray.glsl"

layout(binding = 1) uniform sampler2D color_map;
layout(location = 4) uniform float level;

float value(vec3 at) { return textureLod(volume, at, 0.0).r; }

float solidity(vec3 at) { return smoothstep(0.5 * level, 1.3 * level, value(at)); }

// The distance along the ray of its first crossing, or a negative number.
float find_surface(Ray ray) {
    float stride = 0.6 * ray.voxel;
    int steps = step_count(ray, stride);
    int i = 0;
    while (i < steps && value(ray.origin + (ray.enter + float(i) * stride) * ray.direction) < level) {
        ++i;
    }
    if (i == steps) return -1.0;

    float inside = ray.enter + float(i) * stride;
    for (int halving = 0; halving < 6; ++halving) {
        stride *= 0.5;
        if (value(ray.origin + (inside - stride) * ray.direction) >= level) inside -= stride;
    }
    return max(inside, 0.0);
}

// Differences over the corners of a cube smooth away more of a scanner's noise than six faces do.
vec3 normal_at(vec3 at, vec3 fallback) {
    vec3 size = vec3(textureSize(volume, 0));
    vec3 slope = vec3(0.0);
    for (int corner = 0; corner < 8; ++corner) {
        vec3 side = vec3(ivec3(corner, corner >> 1, corner >> 2) & 1) * 2.0 - 1.0;
        slope += side * min(value(at + 1.4 * side / size), 3.0 * level);
    }
    if (dot(slope, slope) < 1e-10) return fallback;
    return -normalize((slope * size) * texture_from_world);
}

// How much light arrives along a world direction, from up to `reach` away.
float openness(vec3 at, vec3 towards, float reach, int samples) {
    vec3 path = texture_from_world * towards * reach;
    float blocked = 0.0;
    for (int i = 1; i <= samples; ++i) {
        float part = float(i) / float(samples);
        blocked += solidity(at + path * part * (0.3 + 0.7 * part));
    }
    return exp(-5.0 * blocked / float(samples));
}

float ambient_openness(vec3 at, vec3 normal) {
    const int directions = 10;
    vec3 across = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    mat3 frame = mat3(across, cross(normal, across), normal);
    float open = 0.0;
    for (int i = 0; i < directions; ++i) {
        float lean = (float(i) + 0.5) / float(directions);
        float turn = 2.39996 * float(i);  // the golden angle
        vec3 towards = vec3(sqrt(lean) * vec2(cos(turn), sin(turn)), sqrt(1.0 - lean));
        open += openness(at, frame * towards, 0.25, 4);
    }
    return open / float(directions);
}

vec3 shade(Ray ray, vec3 at) {
    vec3 to_eye = -ray.world_direction;
    vec3 normal = normal_at(at, to_eye);
    vec3 outward = texture_from_world * normal;
    outward /= length(outward * vec3(textureSize(volume, 0)));  // one voxel long
    vec3 albedo = textureLod(color_map, vec2(value(at - 2.5 * outward), 0.5), 0.0).rgb;
    vec3 above = at + 2.2 * outward;

    vec3 key = world_from_view * normalize(vec3(-0.5, 0.62, 0.6));
    vec3 fill = world_from_view * normalize(vec3(0.8, -0.1, 0.5));
    vec3 rim = world_from_view * normalize(vec3(0.75, 0.35, -0.65));
    float ambient = ambient_openness(above, normal);
    float lit = openness(above, key, 0.6, 32);

    // Red light travels furthest under skin, so it wraps furthest into the shade.
    const vec3 wrap = vec3(0.3, 0.14, 0.1);
    vec3 diffuse = vec3(1.45, 1.35, 1.2) * lit * max((dot(normal, key) + wrap) / (1.0 + wrap), 0.0);
    diffuse += vec3(0.14, 0.19, 0.28) * ambient * max(dot(normal, fill), 0.0);
    diffuse += vec3(0.1, 0.1, 0.12) * ambient * (0.75 + 0.25 * normal.y);
    float gloss = 0.16 * lit * pow(max(dot(normal, normalize(key + to_eye)), 0.0), 36.0);
    vec3 edge = vec3(0.45, 0.7, 1.1) * ambient * ambient * pow(max(dot(normal, rim), 0.0), 2.0);
    return 1.0 - exp(-(albedo * diffuse + gloss + edge));
}

void main() {
    if (!in_picture()) return;
    Ray ray = pixel_ray();
    float hit = find_surface(ray);
    vec3 backdrop = mix(vec3(0.003, 0.004, 0.008), vec3(0.022, 0.03, 0.048),
                        exp(-1.4 * dot(screen(), screen())));
    store(hit < 0.0 ? backdrop : shade(ray, ray.origin + hit * ray.direction));
}
