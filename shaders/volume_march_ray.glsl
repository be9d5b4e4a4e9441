// Ray set-up, sampling and empty-space skipping.

// Points along a ray are origin + t * direction in texture coordinates, with t in world units.
struct Ray {
    vec3 origin;
    vec3 direction;
    vec3 world_direction;
    float enter;
    float leave;  // not above `enter` if the ray misses the volume
};

// Hashes a cell to three independent numbers from 0 to 1.
FUNCTION vec3 random(ivec3 cell) {
    uint bits = (uint(cell.x) * 0x9E3779B1U) ^ (uint(cell.y) * 0x85EBCA77U) ^
                (uint(cell.z) * 0xC2B2AE3DU);
    for (int i = 0; i < 2; ++i) bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    return vec3(bits >> 22, (bits >> 12) & 1023U, (bits >> 2) & 1023U) / 1023.0F;
}

// A low-discrepancy value from 0 to 1. Neighbouring pixels differ strongly, so the jitter's grain
// is fine and even.
FUNCTION float pixel_jitter(ivec2 pixel) {
    return float((uint(pixel.x) * 0xC13FA9A9U + uint(pixel.y) * 0x91E10DA5U) >> 16) / 65536.0F;
}

// Maps each four threads to a 2x2 square of pixels, because the texture units serve them together.
// Lit rays are faster in rows.
FUNCTION ivec2 tile_pixel(int thread, int mode) {
    if (mode == mode_lit) return ivec2(thread % tile_side, thread / tile_side);
    return ivec2((thread & 1) | ((thread >> 1) & 6), ((thread >> 1) & 1) | ((thread >> 3) & 6));
}

FUNCTION vec3 eye() { return vec3(scene.world_from_view[3]); }

FUNCTION vec3 from_view(vec3 direction) {
    return mat3(scene.world_from_view) * normalize(direction);
}

FUNCTION vec3 to_texture(vec3 direction) { return mat3(scene.texture_from_world) * direction; }

// Converts a gradient in texture space to an outward, unnormalised normal in world space.
FUNCTION vec3 world_normal(vec3 slope) { return -(slope * mat3(scene.texture_from_world)); }

FUNCTION float largest(vec3 v) { return max(max(v.x, v.y), v.z); }

FUNCTION float inverse_of(float x) { return 1.0F / (abs(x) < 1e-9F ? 1e-9F : x); }

// `offset` is in pixels from the picture's centre. `reach` is the box's half extent in texture
// coordinates.
FUNCTION Ray cast_ray(vec2 offset, vec3 reach) {
    Ray ray;
    ray.world_direction = from_view(vec3(offset * scene.pixel_angle, -1.0F));
    ray.origin = to_texture(eye()) + 0.5F;
    ray.direction = to_texture(ray.world_direction);

    vec3 inverse_direction = vec3(inverse_of(ray.direction.x), inverse_of(ray.direction.y),
                     inverse_of(ray.direction.z));
    vec3 middle = (0.5F - ray.origin) * inverse_direction;
    ray.enter = max(largest(middle - reach * abs(inverse_direction)), 0.0F);
    ray.leave = -largest(-middle - reach * abs(inverse_direction));

    float approach = inverse_of(dot(vec3(scene.clip), ray.direction));
    float crossing = -dot(scene.clip, vec4(ray.origin, 1.0F)) * approach;
    if (approach < 0.0F) {
        ray.leave = min(ray.leave, crossing);
    } else {
        ray.enter = max(ray.enter, crossing);
    }
    return ray;
}

// The sample positions along a ray. Each is computed from its index instead of by repeated
// addition, so skipping does not change it.
struct Sampling {
    vec3 first;
    vec3 stride;
    int count;
    float cell_steps;  // the minimum number of strides across a cell of the clearance grid
};

FUNCTION Sampling plan_sampling(Ray ray, float start_offset) {
    float start = ray.enter + start_offset * scene.stride;
    Sampling sampling;
    sampling.first = ray.origin + start * ray.direction;
    sampling.stride = scene.stride * ray.direction;
    sampling.count = int(ceil(max(ray.leave - start, 0.0F) / scene.stride));
    sampling.cell_steps = scene.cell / largest(abs(sampling.stride) * scene.size);
    return sampling;
}

FUNCTION vec3 sample_at(Sampling sampling, float index) {
    return sampling.first + index * sampling.stride;
}

// Returns the start of the first batch, from `index` on, that may contain something visible.
FUNCTION int skip_empty(Sampling sampling, int index) {
    while (scene.cell > 0.0F && index < sampling.count) {
        float middle = 0.5F * float(batch - 1);
        float cells =
            255.0F * clearance(sample_at(sampling, float(index) + middle) * scene.grid_scale);
        float clear = (cells - 1.0F) * sampling.cell_steps;  // strides on either side of the middle
        if (clear < middle) break;
        index += batch * (1 + int((clear - middle) / float(batch)));
    }
    return index;
}

FUNCTION float value(vec3 at) { return voxel(at).x * scene.window.x + scene.window.y; }

// Colour and opacity for a value within the window.
FUNCTION vec4 classify(float windowed) {
    return table((windowed * float(table_size - 1) + 0.5F) / float(table_size));
}

FUNCTION bool is_unclipped(vec3 at) {
    return largest(abs(at - 0.5F)) <= 0.5F && dot(scene.clip, vec4(at, 1.0F)) >= 0.0F;
}

// Converts linear light to display values.
FUNCTION vec3 gamma_encode(vec3 light) {
    vec3 bounded = clamp(light, 1e-9F, 1.0F);
    float power = 1.0F / 2.2F;
    return vec3(pow(bounded.x, power), pow(bounded.y, power), pow(bounded.z, power));
}

// Compresses bright light towards white without clipping.
FUNCTION vec3 tone_map(vec3 light) {
    return 1.0F - vec3(exp(-light.x), exp(-light.y), exp(-light.z));
}
