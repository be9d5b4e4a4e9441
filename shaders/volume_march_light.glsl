// Studio lights that follow the camera, with soft shadows.

FUNCTION vec3 key_light() { return from_view(vec3(-0.5F, 0.62F, 0.6F)); }

// Wrap lighting that imitates subsurface scattering. Red light travels furthest under skin, so it
// wraps furthest.
FUNCTION vec3 wrap_lighting(float facing) {
    vec3 wrap = vec3(0.3F, 0.14F, 0.1F);
    return max((facing + wrap) * (1.0F / (1.0F + wrap)), 0.0F);
}

// The fraction of light that arrives from a world-space direction, testing occluders up to `reach`
// away.
FUNCTION float visibility(vec3 at, vec3 towards, float reach, int samples) {
    vec3 path = to_texture(towards) * reach;
    float blocked = 0.0F;
    for (int i = 1; i <= samples; ++i) {
        float part = float(i) / float(samples);
        vec3 probe = at + path * part * (0.3F + 0.7F * part);
        float solid = min(scene.shadow * classify(value(probe)).w, 1.0F);
        blocked += is_unclipped(probe) ? solid : 0.0F;
    }
    return exp(-5.0F * blocked / float(samples));
}

FUNCTION float ambient_visibility(vec3 at, vec3 normal) {
    const int directions = 8;
    vec3 across = normalize(cross(normal, abs(normal.y) < 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    mat3 frame = mat3(across, cross(normal, across), normal);
    float open = 0.0F;
    for (int i = 0; i < directions; ++i) {
        float lean = (float(i) + 0.5F) / float(directions);
        float turn = 2.39996F * float(i);  // the golden angle
        vec3 towards = vec3(sqrt(lean) * vec2(cos(turn), sin(turn)), sqrt(1.0F - lean));
        open += visibility(at, frame * towards, 0.25F, 4);
    }
    return open / float(directions);
}

// The shading inputs accumulated along a ray, weighted by each sample's contribution to the pixel.
struct Material {
    vec3 albedo;
    vec3 key_lit;   // albedo under the key light, before shadows
    vec3 normal;  // short where the samples disagree, as in fog
    vec3 at;
    float coverage;
};

// A step in texture space, about one voxel long, that leads out of a surface.
FUNCTION vec3 outward(vec3 normal) {
    vec3 direction = to_texture(normal);
    return direction * clamp(1.0F / length(direction * scene.size), 0.008F, 0.04F);
}

// Shadows are traced once per ray, from the weighted mean position of its samples.
FUNCTION vec3 illuminate(Material material, vec3 to_eye) {
    vec3 normal = normalize(material.normal + 1e-3F * material.coverage * to_eye);
    float coherence = min(1.15F * length(material.normal) / material.coverage, 1.0F);
    vec3 above = material.at + 2.4F * outward(normal);
    float ambient = mix(1.0F, ambient_visibility(above, normal), coherence);
    float lit = mix(1.0F, visibility(above, key_light(), 0.6F, 24), coherence);

    float fill = max(dot(normal, from_view(vec3(0.8F, -0.1F, 0.5F))), 0.0F);
    float rim = max(dot(normal, from_view(vec3(0.75F, 0.35F, -0.65F))), 0.0F);
    float mirror = max(dot(normal, normalize(key_light() + to_eye)), 0.0F);
    vec3 surround = vec3(0.14F, 0.19F, 0.28F) * fill +
                    vec3(0.13F, 0.13F, 0.15F) * (0.75F + 0.25F * normal.y);
    vec3 sheen = 0.16F * lit * pow(mirror, 36.0F) +
                 vec3(0.45F, 0.7F, 1.1F) * ambient * ambient * ambient * rim * rim;
    return tone_map(vec3(1.45F, 1.35F, 1.2F) * lit * material.key_lit +
                  ambient * surround * material.albedo + material.coverage * coherence * sheen);
}
