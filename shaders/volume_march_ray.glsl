// A pixel's ray, and how it passes empty space.

// Points along a ray are origin + t * direction in texture coordinates, with t in world units.
struct Ray {
    vec3 origin;
    vec3 direction;
    vec3 world_direction;
    float enter;
    float leave;  // not above `enter` if the ray misses the volume
};

// Three independent numbers from 0 to 1 for each cell.
FUNCTION vec3 random(ivec3 cell) {
    uint bits = (uint(cell.x) * 0x9E3779B1U) ^ (uint(cell.y) * 0x85EBCA77U) ^
                (uint(cell.z) * 0xC2B2AE3DU);
    for (int i = 0; i < 2; ++i) bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    return vec3(bits >> 22, (bits >> 12) & 1023U, (bits >> 2) & 1023U) / 1023.0F;
}

// From 0 to 1, and far apart for neighbours, so that the grain of jitter is fine and even.
FUNCTION float pixel_jitter(ivec2 pixel) {
    return float((uint(pixel.x) * 0xC13FA9A9U + uint(pixel.y) * 0x91E10DA5U) >> 16) / 65536.0F;
}

// Each four threads take a square of pixels, since the texture units serve them together. Lit
// rays are faster in rows.
FUNCTION ivec2 tile_pixel(int thread, int mode) {
    if (mode == mode_lit) return ivec2(thread % tile_side, thread / tile_side);
    return ivec2((thread & 1) | ((thread >> 1) & 6), ((thread >> 1) & 1) | ((thread >> 3) & 6));
}

FUNCTION vec3 eye() { return vec3(scene.world_from_view[3]); }

FUNCTION vec3 from_view(vec3 direction) {
    return mat3(scene.world_from_view) * normalize(direction);
}

FUNCTION vec3 to_texture(vec3 direction) { return mat3(scene.texture_from_world) * direction; }

// The world direction against a gradient in texture space.
FUNCTION vec3 world_normal(vec3 slope) { return -(slope * mat3(scene.texture_from_world)); }

FUNCTION float largest(vec3 v) { return max(max(v.x, v.y), v.z); }

FUNCTION float inverse_of(float x) { return 1.0F / (abs(x) < 1e-9F ? 1e-9F : x); }

// `offset` is in pixels from the centre. The box ends `reach` from the middle of the texture.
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

// The samples of a ray. They are counted rather than added up, so that each lies at the same place
// whatever was skipped before it.
struct Sampling {
    vec3 first;
    vec3 stride;
    int count;
    float cell_steps;  // the fewest strides that cross a cell of the clearance grid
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

FUNCTION vec3 sample_position(Sampling sampling, float index) { return sampling.first + index * sampling.stride; }

// The first batch, from the one at `index` on, that may hold something visible.
FUNCTION int skip_empty(Sampling sampling, int index) {
    while (scene.cell > 0.0F && index < sampling.count) {
        float middle = 0.5F * float(batch - 1);
        float cells = 255.0F * clearance(sample_position(sampling, float(index) + middle) * scene.grid_scale);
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

// From linear light to what a display expects.
FUNCTION vec3 gamma_encode(vec3 light) {
    vec3 bounded = clamp(light, 1e-9F, 1.0F);
    float power = 1.0F / 2.2F;
    return vec3(pow(bounded.x, power), pow(bounded.y, power), pow(bounded.z, power));
}

// Bright light approaches white and never clips.
FUNCTION vec3 tone_map(vec3 light) {
    return 1.0F - vec3(exp(-light.x), exp(-light.y), exp(-light.z));
}
