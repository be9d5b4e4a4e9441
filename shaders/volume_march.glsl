// The ray marcher, in the language that GLSL and C++ with GLM share: no swizzles, no references,
// and a suffix on every float. The includer provides `scene`, the textures `voxel`, `table`
// and `clearance`, and the macros FUNCTION and UNROLLED.
//
// A fetch takes hundreds of cycles, so a ray asks for a batch of samples before it looks at any.

#include "volume_march_ray.glsl"
#include "volume_march_glow.glsl"
#include "volume_march_light.glsl"

FUNCTION vec3 backdrop(vec2 offset) {
    vec2 screen = offset / scene.half_size;
    return scene.backdrop * mix(vec3(0.003F, 0.004F, 0.008F), vec3(0.022F, 0.03F, 0.048F),
                                exp(-1.4F * dot(screen, screen)));
}

// The slope towards one corner of the cube around a point, as a share of the gradient.
FUNCTION vec3 corner_slope(vec3 at, vec3 corner, float voxels) {
    return corner * clamp(value(at + corner * (voxels / scene.size)), -1.0F, 2.0F);
}

// Four corners, those of a tetrahedron, are the fewest that give a centred gradient. A negative
// `side` takes the other four.
FUNCTION vec3 gradient(vec3 at, float side, float voxels) {
    return (corner_slope(at, side * vec3(1, 1, 1), voxels) +
            corner_slope(at, side * vec3(1, -1, -1), voxels) +
            corner_slope(at, side * vec3(-1, 1, -1), voxels) +
            corner_slope(at, side * vec3(-1, -1, 1), voxels)) * scene.size;
}

FUNCTION vec3 entry(Ray ray) { return ray.origin + ray.enter * ray.direction; }

// The plane through which a ray enters matter: the clipping plane, or a side of the volume.
struct Cut {
    float light;    // from the key light
    float darkest;  // the shade of the lowest value
};

FUNCTION Cut find_cut(Ray ray) {
    vec3 away = abs(entry(ray) - 0.5F);
    vec3 side = ray.direction * vec3(away.x > 0.4999F, away.y > 0.4999F, away.z > 0.4999F);
    Cut cut;
    cut.light = 0.8F;
    cut.darkest = 0.02F;
    if (dot(side, side) > 0.0F) {
        cut.light = 0.3F + 0.6F * max(dot(normalize(downhill(side)), key_light()), 0.0F);
        cut.darkest = 0.75F;
    }
    return cut;
}

// A cut shows its values. It adds no normal, and so no shadow falls on it.
FUNCTION Matter add_cut(Matter matter, vec3 color, float windowed, Cut cut) {
    vec3 shown = color * min(cut.darkest + 2.4F * windowed * windowed, 1.2F);
    matter.albedo += shown;
    matter.keyed += cut.light * shown;
    return matter;
}

// Neighbouring samples that are lit as one. Each sum is weighted by what the eye sees of a sample.
struct Run {
    vec3 color;
    float position;  // in strides
    float windowed;
    float weight;
};

FUNCTION Run empty_run() {
    Run run;
    run.color = vec3(0.0F);
    run.position = run.windowed = run.weight = 0.0F;
    return run;
}

// A gradient costs more than its sample, so the runs of a batch are as long as they can be while
// each stays a small part of the pixel. Powers of two make neighbouring rays fetch together.
FUNCTION int run_length(float batch_weight) {
    float runs = batch_weight / scene.run_weight;
    return runs > 4.0F ? batch / 8 : (runs > 2.0F ? batch / 4 : (runs > 1.0F ? batch / 2 : batch));
}

// Lights a run by the gradient at its centre of weight.
FUNCTION Matter add_lit(Matter matter, Run run, float side, Ray ray, Walk walk) {
    vec3 slope = gradient(place(walk, run.position / run.weight), side, 1.0F);
    if (run.windowed / run.weight < scene.level) slope = -slope;
    // Where nothing varies, the matter faces the eye.
    vec3 normal = normalize(downhill(slope) - 1e-3F * largest(scene.size) * ray.world_direction);
    matter.albedo += run.color;
    matter.keyed += run.color * wrapped(dot(normal, key_light()));
    matter.normal += run.weight * normal;
    return matter;
}

// Emission and absorption, front to back. The table's colours are multiplied by its opacities,
// which are those of one stride.
FUNCTION Matter gather(Ray ray, Walk walk, bool lighting) {
    Matter matter;
    matter.albedo = matter.keyed = matter.normal = vec3(0.0F);
    float transmitted = 1.0F;
    float depth = 0.0F;
    bool starts_inside = lighting && scene.shadow * classify(value(entry(ray))).w > 0.1F;
    Cut cut = find_cut(ray);

    int index = skip_empty(walk, 0);
    while (index < walk.count && transmitted > scene.cutoff) {
        float values[batch];
        vec4 samples[batch];
        float opacity = 0.0F;
        UNROLLED for (int k = 0; k < batch; ++k) values[k] = value(place(walk, float(index + k)));
        UNROLLED for (int k = 0; k < batch; ++k) samples[k] = classify(values[k]);
        UNROLLED for (int k = 0; k < batch; ++k) opacity += samples[k].w;
        int span = run_length(transmitted * opacity);
        float before = transmitted;
        Run run = empty_run();
        UNROLLED for (int k = 0; k < batch; ++k) {
            if (transmitted > scene.cutoff && index + k < walk.count) {
                float weight = transmitted * samples[k].w;
                run.color += transmitted * vec3(samples[k]);
                run.position += weight * float(index + k);
                run.windowed += weight * values[k];
                run.weight += weight;
                transmitted -= weight;
            }
            if (!lighting || ((k + 1) & (span - 1)) != 0 || run.weight <= 0.0F) continue;
            if (index == 0 && k + 1 - span < cut_samples && starts_inside) {
                matter = add_cut(matter, run.color, run.windowed / run.weight, cut);
            } else {
                // Alternate tetrahedra cancel each other's bias.
                matter = add_lit(matter, run, ((index + k) & span) == 0 ? 1.0F : -1.0F, ray, walk);
            }
            depth += run.position;
            run = empty_run();
        }
        if (!lighting) matter.albedo += run.color;
        index += batch;
        if (transmitted == before) index = skip_empty(walk, index);
    }
    matter.cover = 1.0F - transmitted;
    matter.at = place(walk, depth / max(matter.cover, 1e-6F));
    return matter;
}

// The highest value on the ray, or one that has reached `enough`, and the batch that holds it.
struct Peak {
    float height;
    int index;
};

FUNCTION Peak climb(Walk walk, float enough) {
    Peak peak;
    peak.height = -1e30F;
    peak.index = skip_empty(walk, 0);
    while (peak.index < walk.count) {
        UNROLLED for (int k = 0; k < batch; ++k) {
            float position = float(min(peak.index + k, walk.count - 1));
            peak.height = max(peak.height, value(place(walk, position)));
        }
        if (peak.height >= enough) break;
        peak.index = skip_empty(walk, peak.index + batch);
    }
    return peak;
}

FUNCTION vec3 maximum(Walk walk, vec3 behind) {
    if (walk.count == 0) return behind;
    vec4 brightest = classify(clamp(climb(walk, 1.0F).height, 0.0F, 1.0F));
    return behind + brightest.w * (vec3(brightest) - behind);
}

// The first place at which the ray reaches the level.
FUNCTION Matter find_surface(Ray ray, Walk walk) {
    Matter matter;
    matter.albedo = matter.keyed = matter.normal = matter.at = vec3(0.0F);
    matter.cover = 0.0F;
    Peak peak = climb(walk, scene.level);
    if (peak.height < scene.level) return matter;

    float inside = float(peak.index);
    for (int k = 1; k < batch && value(place(walk, inside)) < scene.level; ++k) inside += 1.0F;
    matter.cover = 1.0F;
    if (inside == 0.0F) {
        float shown = value(walk.first);
        return add_cut(matter, vec3(classify(shown)), shown, find_cut(ray));
    }
    for (float part = 0.5F; part > 0.01F; part *= 0.5F) {
        if (value(place(walk, inside - part)) >= scene.level) inside -= part;
    }
    matter.at = place(walk, inside);
    // All eight corners, and far ones, smooth away a scanner's noise.
    vec3 slope = gradient(matter.at, 1.0F, 1.3F) + gradient(matter.at, -1.0F, 1.3F);
    matter.normal = normalize(downhill(slope) - 1e-3F * ray.world_direction);
    float under = value(matter.at - 2.0F * outward(matter.normal));
    matter.albedo = vec3(classify(max(under, scene.level)));
    matter.keyed = matter.albedo * wrapped(dot(matter.normal, key_light()));
    return matter;
}

// One of the three planes through the focus. `right` and `up` are its axes in the world.
FUNCTION vec3 slice(vec2 offset, vec3 right, vec3 up, vec3 behind) {
    float pixel_side = 2.0F * scene.pixel_angle * (length(eye()) - 0.1F) * 0.92F;
    vec3 normal = abs(cross(right, up));
    vec3 point = pixel_side * (offset.x * right + offset.y * up) + scene.focus * normal;
    vec3 at = to_texture(point) + 0.5F;
    if (largest(abs(at - 0.5F)) > 0.5F) return behind;

    vec3 color = vec3(classify(value(at)));
    vec2 away = abs(vec2(dot(point - scene.focus, right), dot(point - scene.focus, up)));
    float hair = max(1.0F - min(away.x, away.y) / pixel_side, 0.0F);
    return mix(color, vec3(0.3F, 0.8F, 1.0F), max(away.x, away.y) > 0.06F ? 0.4F * hair : 0.0F);
}

// The plane that faces the camera from the side, from the top, or else from the front.
FUNCTION vec3 plane(vec2 offset, bool side, bool top, vec3 behind) {
    return slice(offset, side ? vec3(0, 0, -1) : vec3(1, 0, 0), top ? vec3(0, 0, 1) : vec3(0, 1, 0),
                 behind);
}

// Front, side and top, and the maximum intensity in the fourth quarter. A volume of one slice has
// the picture to itself.
FUNCTION vec3 slices(vec2 offset, vec3 behind) {
    vec3 thin = vec3(scene.size.x < 2.0F, scene.size.y < 2.0F, scene.size.z < 2.0F);
    if (dot(thin, thin) == 1.0F) {
        vec3 normal = abs(normalize(downhill(thin)));
        return plane(0.55F * offset, normal.x > 0.75F, normal.y > 0.75F, behind);
    }
    vec2 quarter = vec2(offset.x < 0.0F ? -0.5F : 0.5F, offset.y < 0.0F ? -0.5F : 0.5F);
    vec2 inner = offset - quarter * scene.half_size;
    if (quarter.x > 0.0F && quarter.y < 0.0F) {
        return maximum(plan_walk(cast_ray(2.0F * inner, vec3(0.5F)), 0.5F), behind);
    }
    return plane(inner, quarter.x > 0.0F, quarter.y < 0.0F, behind);
}

FUNCTION vec3 march(ivec2 pixel, int mode) {
    vec2 offset = vec2(pixel) + 0.5F - scene.centre;
    if (mode == mode_glow) return glow(pixel, offset);
    vec3 behind = backdrop(offset);
    if (mode == mode_slices) return slices(offset, encode(behind));

    // The isosurface is found exactly, so it needs no jitter.
    Ray ray = cast_ray(offset, vec3(0.5F));
    Walk walk = plan_walk(ray, mode == mode_surface ? 0.0F : scene.jitter * scatter(pixel));
    if (mode == mode_maximum) return maximum(walk, encode(behind));

    Matter matter;
    if (mode == mode_surface) {
        matter = find_surface(ray, walk);
    } else {
        matter = gather(ray, walk, mode == mode_lit);
    }
    if (mode == mode_unlit) return matter.albedo + (1.0F - matter.cover) * encode(behind);
    if (matter.cover < 1e-5F) return encode(behind);
    return encode(illuminate(matter, -ray.world_direction) + (1.0F - matter.cover) * behind);
}

// The pixel's colour for a display, dithered so that dark gradients show no bands.
FUNCTION vec4 shade_pixel(ivec2 pixel, int mode) {
    return vec4(march(pixel, mode) + (random(ivec3(pixel, 1)).x - 0.5F) / 256.0F, 1.0F);
}
