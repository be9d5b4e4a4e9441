#version 450

// Draws the backdrop, the floor and the ball by ray casting.

#include "particles_view.glsl"

out vec4 color;

vec3 backdrop(vec3 direction) {
    return mix(vec3(0.012, 0.016, 0.030), vec3(0.002, 0.003, 0.008),
               smoothstep(-0.35, 0.25, direction.y));
}

// The distance from the ball's surface to the line through `from` along the unit vector
// `direction`. It is negative if the line hits the ball.
float distance_to_ball(vec3 from, vec3 direction) {
    return length(cross(ball.xyz - from, direction)) - ball.w;
}

// `blur` is the width of a pixel on the floor.
vec3 floor_light(vec3 point, vec2 blur) {
    vec2 to_line = abs(fract(4.0 * point.xz + 0.5) - 0.5) / 4.0;
    vec2 lines = clamp(1.0 - to_line / blur, 0.0, 1.0) * min(0.008 / blur, 1.0);
    vec2 inside = clamp((1.0 - abs(point.xz)) / blur + 0.5, 0.0, 1.0);
    vec3 albedo = mix(vec3(0.030, 0.037, 0.056), vec3(0.058, 0.068, 0.095), inside.x * inside.y);
    float shadow = mix(0.4, 1.0, smoothstep(-0.06, 0.08, distance_to_ball(point, sun)));
    return albedo * (1.0 + 0.8 * max(lines.x, lines.y)) * shadow;
}

vec3 ball_light(vec3 normal, vec3 direction) {
    float rim = pow(1.0 - abs(dot(normal, direction)), 3.0);
    return shade(vec3(0.78, 0.76, 0.74), normal) + rim * vec3(0.15, 0.2, 0.3);
}

void main() {
    vec3 ray = to_world(camera_ray(gl_FragCoord.xy));
    vec3 direction = normalize(ray);
    vec3 light = backdrop(direction);
    float depth = far_depth;

    float floor_depth = (-1.0 - eye().y) / min(ray.y, -1e-4);
    vec3 point = eye() + floor_depth * ray;
    vec2 blur = fwidth(point.xz) + 1e-6;
    if (floor_depth > 0.0 && floor_depth < far_depth) {
        light = mix(light, floor_light(point, blur), exp(-0.2 * dot(point.xz, point.xz)));
        depth = floor_depth;
    }

    float gap = distance_to_ball(eye(), direction);
    float half_chord = sqrt(max(-gap * (gap + 2.0 * ball.w), 0.0));
    float reach = dot(ball.xyz - eye(), direction) - half_chord;
    float ball_depth = reach / length(ray);
    if (gap < 0.0 && ball_depth > near_depth && ball_depth < depth) {
        vec3 normal = normalize(eye() + reach * direction - ball.xyz);
        light = mix(light, ball_light(normal, direction), min(-gap * focal / ball_depth, 1.0));
        depth = ball_depth;
    }
    color = tone_map(light);
    gl_FragDepth = depth / far_depth;
}
