// Glowing gas in front of a star field. A voxel holds emitted light (xyz) and extinction (w).

// Places at most one star in each cell where a 3D grid intersects the sphere of directions.
FUNCTION vec3 stars(vec3 direction, float cells, float brightness) {
    vec3 scaled = direction * cells;
    ivec3 cell = ivec3(floor(scaled.x), floor(scaled.y), floor(scaled.z));
    vec3 star = (vec3(cell) + 0.25F + 0.5F * random(cell)) / cells;
    vec3 kind = random(cell + 977);
    float radius = min(0.8F * scene.pixel_angle, 0.12F / cells);
    float away = length(normalize(star) - direction) / radius;
    vec3 tint = mix(vec3(1.0F, 0.7F, 0.5F), vec3(0.55F, 0.75F, 1.0F), kind.y);
    return tint * brightness * pow(kind.x, 10.0F) * exp(-away * away);
}

FUNCTION vec3 sky(vec3 direction) {
    return vec3(0.0003F, 0.0005F, 0.0014F) + stars(direction, 22.0F, 2.0F) +
           stars(direction, 70.0F, 0.12F);
}

// The star at the centre, and the haze that it lights.
FUNCTION vec3 central_star(vec3 direction) {
    if (dot(eye(), direction) > 0.0F) return vec3(0.0F);
    vec3 closest = cross(eye(), direction);
    float away2 = dot(closest, closest);
    return vec3(0.55F, 0.8F, 1.0F) * 0.0005F / (away2 + 0.00004F) * exp(-3.0F * away2) +
           vec3(0.004F, 0.005F, 0.016F) * exp(-1.6F * away2);
}

FUNCTION vec3 glow(ivec2 pixel, vec2 offset) {
    float emission = 68.0F;  // per world unit, at a voxel value of 1
    float extinction = 14.0F;

    // Filtering spreads the outermost voxels half a voxel beyond the texture.
    Ray ray = cast_ray(offset, 0.5F + 0.5F / scene.size);
    Sampling sampling = plan_sampling(ray, random(ivec3(pixel, 0)).x);
    vec3 light = vec3(0.0F);
    float transmitted = 1.0F;
    for (int i = 0; i < sampling.count; ++i) {
        vec4 gas = voxel(sample_at(sampling, float(i)));
        light += transmitted * emission * scene.stride * vec3(gas);
        transmitted *= exp(-extinction * scene.stride * gas.w);
    }
    light += transmitted * sky(ray.world_direction) + central_star(ray.world_direction);

    // Dense folds saturate towards white, as on overexposed film.
    light += 0.08F * dot(light, light) / (1.0F + 0.2F * length(light));
    return gamma_encode(tone_map(light));
}
