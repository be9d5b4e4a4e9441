// What the volume's ray marchers share: one invocation a pixel, and its ray through the texture.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler3D volume;
layout(binding = 0, rgba8) writeonly uniform image2D picture;

layout(location = 0) uniform mat3 world_from_view;
layout(location = 1) uniform vec2 view_half_size;      // of the picture, one unit from the eye
layout(location = 2) uniform vec3 eye;
layout(location = 3) uniform mat3 texture_from_world;  // about the volume's centre

// Points along a ray are origin + t * direction in texture coordinates, with t in world units.
struct Ray {
    vec3 origin;
    vec3 direction;
    vec3 world_direction;
    float enter;
    float leave;  // not above `enter` if the ray misses the volume
    float voxel;  // the distance in which it passes one voxel
};

ivec2 pixel() { return ivec2(gl_GlobalInvocationID.xy); }

bool in_picture() { return all(lessThan(pixel(), imageSize(picture))); }

// From -1 to 1 across the picture.
vec2 screen() { return 2.0 * (vec2(pixel()) + 0.5) / vec2(imageSize(picture)) - 1.0; }

// Three independent numbers from 0 to 1 for each cell.
vec3 random(ivec3 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u ^ uint(cell.z) * 0xC2B2AE3Du;
    for (int i = 0; i < 2; ++i) bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return vec3(uvec3(bits >> 22, bits >> 12, bits >> 2) & 1023u) / 1023.0;
}

Ray pixel_ray() {
    Ray ray;
    ray.world_direction = world_from_view * normalize(vec3(screen() * view_half_size, -1.0));
    ray.origin = texture_from_world * eye + 0.5;
    ray.direction = texture_from_world * ray.world_direction;
    vec3 size = vec3(textureSize(volume, 0));
    ray.voxel = 1.0 / length(ray.direction * size);

    // Filtering spreads the outermost voxels half a voxel beyond the texture.
    vec3 reach = 0.5 + 0.5 / size;
    vec3 pace = 1.0 / mix(ray.direction, vec3(1e-9), lessThan(abs(ray.direction), vec3(1e-9)));
    vec3 middle = (0.5 - ray.origin) * pace;
    vec3 first = middle - reach * abs(pace);
    vec3 last = middle + reach * abs(pace);
    ray.enter = max(max(first.x, first.y), max(first.z, 0.0));
    ray.leave = min(min(last.x, last.y), last.z);
    return ray;
}

// Counting steps, rather than adding up distances, ends the march however thin the volume is.
int step_count(Ray ray, float stride) {
    return int(ceil(max(ray.leave - ray.enter, 0.0) / stride));
}

// Takes linear light, and dithers it so that dark gradients show no bands.
void store(vec3 light) {
    vec3 encoded = pow(clamp(light, 0.0, 1.0), vec3(1.0 / 2.2));
    imageStore(picture, pixel(), vec4(encoded + (random(ivec3(pixel(), 1)).x - 0.5) / 255.0, 1.0));
}
