// The camera and the light. Every pass writes depth / far_depth, so depth is linear.

layout(std140, binding = 0) uniform SceneUniforms {
    vec4 right;
    vec4 up;
    vec4 forward;
    ivec2 size;
    float focal;
    float radius;
    vec4 ball;  // Its centre and radius.
};

const float near_depth = 0.1;
const float far_depth = 64.0;
const float max_disc_radius = 48.0;
const vec3 sun = normalize(vec3(-0.35, 0.85, 0.45));

vec3 to_world(vec3 v) { return v.x * right.xyz + v.y * up.xyz + v.z * forward.xyz; }

vec3 eye() { return -to_world(vec3(right.w, up.w, forward.w)); }

// The ray through a pixel in view space, scaled to a depth of 1.
vec3 camera_ray(vec2 pixel) { return vec3((pixel - 0.5 * vec2(size)) / focal, 1.0); }

// The depths at which a ray from the eye enters and leaves the box -1..1; x > y if it misses.
vec2 intersect_box(vec3 ray) {
    vec3 middle = -eye() / ray;
    vec3 first = middle - abs(1.0 / ray);
    vec3 last = middle + abs(1.0 / ray);
    return vec2(max(first.x, max(first.y, first.z)), min(last.x, min(last.y, last.z)));
}

// Converts linear light to display values, rolling off the highlights.
vec4 tone_map(vec3 light) { return vec4(sqrt(1.0 - exp(-1.35 * light)), 1.0); }

vec3 shade(vec3 albedo, vec3 normal) {
    vec3 sky = mix(vec3(0.10, 0.09, 0.11), vec3(0.36, 0.42, 0.55), 0.5 + 0.5 * normal.y);
    vec3 direct = vec3(1.35, 1.22, 1.05) * max(dot(normal, sun), 0.0);
    float glint = pow(max(dot(normal, normalize(sun - forward.xyz)), 0.0), 48.0);
    return albedo * (sky + direct) + 0.45 * glint;
}

// `facing` holds the normal's components along the camera's right and up axes.
vec4 shade_particle(vec3 color, vec2 facing) {
    vec3 normal = to_world(vec3(facing, -sqrt(max(1.0 - dot(facing, facing), 0.0))));
    return tone_map(shade(color * color, normal));
}
