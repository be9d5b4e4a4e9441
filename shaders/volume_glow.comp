#version 450 core
// Luminous gas before a field of stars. A voxel holds emitted light (rgb) and extinction (a).

#include "volume_ray.glsl"

const float emission = 68.0;  // a world unit, at a voxel value of 1
const float extinction = 14.0;

// At most one star in each cell of a grid that the sphere of directions cuts through.
vec3 stars(vec3 direction, float cells, float brightness) {
    ivec3 cell = ivec3(floor(direction * cells));
    vec3 place = (vec3(cell) + 0.25 + 0.5 * random(cell)) / cells;
    vec3 kind = random(cell + 977);
    float pixel_angle = 2.0 * view_half_size.y / float(imageSize(picture).y);
    float radius = min(0.8 * pixel_angle, 0.12 / cells);
    float away = distance(normalize(place), direction) / radius;
    vec3 tint = mix(vec3(1.0, 0.7, 0.5), vec3(0.55, 0.75, 1.0), kind.y);
    return tint * brightness * pow(kind.x, 10.0) * exp(-away * away);
}

vec3 sky(vec3 direction) {
    return vec3(0.0003, 0.0005, 0.0014) + stars(direction, 22.0, 2.0) + stars(direction, 70.0, 0.12);
}

// The star at the centre, and the haze that it lights.
vec3 central_star(vec3 direction) {
    if (dot(eye, direction) > 0.0) return vec3(0.0);
    vec3 closest = cross(eye, direction);
    float away2 = dot(closest, closest);
    return vec3(0.55, 0.8, 1.0) * 0.0005 / (away2 + 0.00004) * exp(-3.0 * away2) +
           vec3(0.004, 0.005, 0.016) * exp(-1.6 * away2);
}

void main() {
    if (!in_picture()) return;
    Ray ray = pixel_ray();
    float stride = 0.8 * ray.voxel;
    float start = ray.enter + stride * random(ivec3(pixel(), 0)).x;

    vec3 light = vec3(0.0);
    float transmitted = 1.0;
    for (int i = 0, steps = step_count(ray, stride); i < steps; ++i) {
        vec4 gas = textureLod(volume, ray.origin + (start + float(i) * stride) * ray.direction, 0.0);
        light += transmitted * emission * stride * gas.rgb;
        transmitted *= exp(-extinction * stride * gas.a);
    }
    light += transmitted * sky(ray.world_direction) + central_star(ray.world_direction);

    // Dense folds burn towards white, as on film.
    light += 0.08 * dot(light, light) / (1.0 + 0.2 * length(light));
    store(1.0 - exp(-light));
}
