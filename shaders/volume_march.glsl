// The ray marcher. It compiles both as GLSL and as C++ with GLM, so it uses no swizzles or
// references, and every float literal has a suffix. The including file provides `scene`, the
// sampling functions `voxel`, `table` and `clearance`, and the macros FUNCTION and UNROLLED.
//
// A texture fetch takes hundreds of cycles, so a ray issues a batch of fetches before it uses any
// of them.

#include "volume_march_ray.glsl"
#include "volume_march_glow.glsl"
#include "volume_march_light.glsl"

FUNCTION vec3 backdrop(vec2 offset) {
    vec2 screen = offset / scene.half_size;
    return scene.backdrop * mix(vec3(0.003F, 0.004F, 0.008F), vec3(0.022F, 0.03F, 0.048F),
                                exp(-1.4F * dot(screen, screen)));
}

// One corner's contribution to the gradient, from the cube around `at`.
FUNCTION vec3 corner_slope(vec3 at, vec3 corner, float voxels) {
    return corner * clamp(value(at + corner * (voxels / scene.size)), -1.0F, 2.0F);
}

// A gradient from four corners of the cube, which form a tetrahedron. That is the fewest samples
// that give a centred gradient. A negative `side` uses the other four corners.
FUNCTION vec3 gradient(vec3 at, float side, float voxels) {
    return (corner_slope(at, side * vec3(1, 1, 1), voxels) +
            corner_slope(at, side * vec3(1, -1, -1), voxels) +
            corner_slope(at, side * vec3(-1, 1, -1), voxels) +
            corner_slope(at, side * vec3(-1, -1, 1), voxels)) * scene.size;
}

FUNCTION vec3 entry(Ray ray) { return ray.origin + ray.enter * ray.direction; }

// The shading of the plane where a ray enters inside the material: the clipping plane, or a side of
// the volume.
struct Cut {
    float light;    // the light received from the key light
    float darkest;  // the brightness of the lowest value
};

FUNCTION Cut find_cut(Ray ray) {
    vec3 away = abs(entry(ray) - 0.5F);
    vec3 side = ray.direction * vec3(away.x > 0.4999F, away.y > 0.4999F, away.z > 0.4999F);
    Cut cut;
    cut.light = 0.8F;
    cut.darkest = 0.02F;
    if (dot(side, side) > 0.0F) {
        cut.light = 0.3F + 0.6F * max(dot(normalize(world_normal(side)), key_light()), 0.0F);
        cut.darkest = 0.75F;
    }
    return cut;
}

// A cut is shaded by its values. It contributes no normal, so it receives no shadow.
FUNCTION Material add_cut(Material material, vec3 color, float windowed, Cut cut) {
    vec3 shown = color * min(cut.darkest + 2.4F * windowed * windowed, 1.2F);
    material.albedo += shown;
    material.key_lit += cut.light * shown;
    return material;
}

// Consecutive samples that share one gradient. Each sum is weighted by the samples' contributions
// to the pixel.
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

// A gradient costs more than a sample, so runs are as long as possible while each contributes
// little to the pixel. Their lengths are powers of two, so that neighbouring rays fetch together.
FUNCTION int run_length(float batch_weight) {
    float runs = batch_weight / scene.run_weight;
    return runs > 4.0F ? batch / 8 : (runs > 2.0F ? batch / 4 : (runs > 1.0F ? batch / 2 : batch));
}

// Lights a run with the gradient at its weighted centre.
FUNCTION Material add_lit(Material material, Run run, float side, Ray ray, Sampling sampling) {
    vec3 slope = gradient(sample_at(sampling, run.position / run.weight), side, 1.0F);
    if (run.windowed / run.weight < scene.level) slope = -slope;
    // Where the gradient is zero, the normal faces the camera.
    vec3 normal =
        normalize(world_normal(slope) - 1e-3F * largest(scene.size) * ray.world_direction);
    material.albedo += run.color;
    material.key_lit += run.color * wrap_lighting(dot(normal, key_light()));
    material.normal += run.weight * normal;
    return material;
}

// Composites emission and absorption from front to back. The table's colours are premultiplied, and
// its opacities are for one stride.
FUNCTION Material composite(Ray ray, Sampling sampling, bool lighting) {
    Material material;
    material.albedo = material.key_lit = material.normal = vec3(0.0F);
    float transmitted = 1.0F;
    float depth = 0.0F;
    bool starts_inside = lighting && scene.shadow * classify(value(entry(ray))).w > 0.1F;
    Cut cut = find_cut(ray);

    int index = skip_empty(sampling, 0);
    while (index < sampling.count && transmitted > scene.cutoff) {
        float values[batch];
        vec4 samples[batch];
        float opacity = 0.0F;
        UNROLLED for (int k = 0; k < batch; ++k) {
            values[k] = value(sample_at(sampling, float(index + k)));
        }
        UNROLLED for (int k = 0; k < batch; ++k) samples[k] = classify(values[k]);
        UNROLLED for (int k = 0; k < batch; ++k) opacity += samples[k].w;
        int span = run_length(transmitted * opacity);
        float before = transmitted;
        Run run = empty_run();
        UNROLLED for (int k = 0; k < batch; ++k) {
            if (transmitted > scene.cutoff && index + k < sampling.count) {
                float weight = transmitted * samples[k].w;
                run.color += transmitted * vec3(samples[k]);
                run.position += weight * float(index + k);
                run.windowed += weight * values[k];
                run.weight += weight;
                transmitted -= weight;
            }
            if (!lighting || ((k + 1) & (span - 1)) != 0 || run.weight <= 0.0F) continue;
            if (index == 0 && k + 1 - span < cut_samples && starts_inside) {
                material = add_cut(material, run.color, run.windowed / run.weight, cut);
            } else {
                // Alternating between the two tetrahedra cancels their bias.
                float side = ((index + k) & span) == 0 ? 1.0F : -1.0F;
                material = add_lit(material, run, side, ray, sampling);
            }
            depth += run.position;
            run = empty_run();
        }
        if (!lighting) material.albedo += run.color;
        index += batch;
        if (transmitted == before) index = skip_empty(sampling, index);
    }
    material.coverage = 1.0F - transmitted;
    material.at = sample_at(sampling, depth / max(material.coverage, 1e-6F));
    return material;
}

// The ray's highest value, or the first that reaches `enough`, and the batch where the search
// ended.
struct Peak {
    float height;
    int index;
};

FUNCTION Peak find_peak(Sampling sampling, float enough) {
    Peak peak;
    peak.height = -1e30F;
    peak.index = skip_empty(sampling, 0);
    while (peak.index < sampling.count) {
        UNROLLED for (int k = 0; k < batch; ++k) {
            float position = float(min(peak.index + k, sampling.count - 1));
            peak.height = max(peak.height, value(sample_at(sampling, position)));
        }
        if (peak.height >= enough) break;
        peak.index = skip_empty(sampling, peak.index + batch);
    }
    return peak;
}

FUNCTION vec3 maximum(Sampling sampling, vec3 behind) {
    if (sampling.count == 0) return behind;
    vec4 brightest = classify(clamp(find_peak(sampling, 1.0F).height, 0.0F, 1.0F));
    return behind + brightest.w * (vec3(brightest) - behind);
}

// Finds and shades the ray's first intersection with the isosurface.
FUNCTION Material find_surface(Ray ray, Sampling sampling) {
    Material material;
    material.albedo = material.key_lit = material.normal = material.at = vec3(0.0F);
    material.coverage = 0.0F;
    Peak peak = find_peak(sampling, scene.level);
    if (peak.height < scene.level) return material;

    float inside = float(peak.index);
    for (int k = 1; k < batch && value(sample_at(sampling, inside)) < scene.level; ++k) {
        inside += 1.0F;
    }
    material.coverage = 1.0F;
    if (inside == 0.0F) {
        float shown = value(sampling.first);
        return add_cut(material, vec3(classify(shown)), shown, find_cut(ray));
    }
    for (float part = 0.5F; part > 0.01F; part *= 0.5F) {
        if (value(sample_at(sampling, inside - part)) >= scene.level) inside -= part;
    }
    material.at = sample_at(sampling, inside);
    // Using all eight corners, at a larger distance, smooths out scanner noise.
    vec3 slope = gradient(material.at, 1.0F, 1.3F) + gradient(material.at, -1.0F, 1.3F);
    material.normal = normalize(world_normal(slope) - 1e-3F * ray.world_direction);
    float under = value(material.at - 2.0F * outward(material.normal));
    material.albedo = vec3(classify(max(under, scene.level)));
    material.key_lit = material.albedo * wrap_lighting(dot(material.normal, key_light()));
    return material;
}

// Draws one of the three planes through the focus. `right` and `up` are its axes in world space.
FUNCTION vec3 slice(vec2 offset, vec3 right, vec3 up, vec3 behind) {
    float pixel_side = 2.0F * scene.pixel_angle * (length(eye()) - 0.1F) * 0.92F;
    vec3 normal = abs(cross(right, up));
    vec3 point = pixel_side * (offset.x * right + offset.y * up) + scene.focus * normal +
                 scene.pan * (1.0F - normal);
    vec3 at = to_texture(point) + 0.5F;
    if (largest(abs(at - 0.5F)) > 0.5F) return behind;

    vec3 color = vec3(classify(value(at)));
    vec2 away = abs(vec2(dot(point - scene.focus, right), dot(point - scene.focus, up)));
    float crosshair = max(1.0F - min(away.x, away.y) / pixel_side, 0.0F);
    return mix(color, vec3(0.3F, 0.8F, 1.0F),
               max(away.x, away.y) > 0.06F ? 0.4F * crosshair : 0.0F);
}

// Draws the sagittal plane if `side`, the axial plane if `top`, and otherwise the coronal plane.
FUNCTION vec3 plane(vec2 offset, bool side, bool top, vec3 behind) {
    return slice(offset, side ? vec3(0, 0, -1) : vec3(1, 0, 0), top ? vec3(0, 0, 1) : vec3(0, 1, 0),
                 behind);
}

// Draws the three planes and the maximum intensity projection in four quadrants. A volume with only
// one slice fills the whole picture.
FUNCTION vec3 slices(vec2 offset, vec3 behind) {
    vec3 thin = vec3(scene.size.x < 2.0F, scene.size.y < 2.0F, scene.size.z < 2.0F);
    if (dot(thin, thin) == 1.0F) {
        vec3 normal = abs(normalize(world_normal(thin)));
        return plane(0.55F * offset, normal.x > 0.75F, normal.y > 0.75F, behind);
    }
    vec2 quarter = vec2(offset.x < 0.0F ? -0.5F : 0.5F, offset.y < 0.0F ? -0.5F : 0.5F);
    vec2 inner = offset - quarter * scene.half_size;
    if (quarter.x > 0.0F && quarter.y < 0.0F) {
        return maximum(plan_sampling(cast_ray(2.0F * inner, vec3(0.5F)), 0.5F), behind);
    }
    return plane(inner, quarter.x > 0.0F, quarter.y < 0.0F, behind);
}

FUNCTION vec3 march(ivec2 pixel, int mode) {
    vec2 offset = vec2(pixel) + 0.5F - scene.centre;
    if (mode == mode_glow) return glow(pixel, offset);
    vec3 behind = backdrop(offset);
    if (mode == mode_slices) return slices(offset, gamma_encode(behind));

    // The isosurface is found exactly, so it needs no jitter.
    Ray ray = cast_ray(offset, vec3(0.5F));
    Sampling sampling =
        plan_sampling(ray, mode == mode_surface ? 0.0F : scene.jitter * pixel_jitter(pixel));
    if (mode == mode_maximum) return maximum(sampling, gamma_encode(behind));

    Material material;
    if (mode == mode_surface) {
        material = find_surface(ray, sampling);
    } else {
        material = composite(ray, sampling, mode == mode_lit);
    }
    if (mode == mode_unlit) {
        return material.albedo + (1.0F - material.coverage) * gamma_encode(behind);
    }
    if (material.coverage < 1e-5F) return gamma_encode(behind);
    return gamma_encode(illuminate(material, -ray.world_direction) +
                        (1.0F - material.coverage) * behind);
}

// The pixel's display colour, dithered to avoid banding in dark gradients.
FUNCTION vec4 shade_pixel(ivec2 pixel, int mode) {
    return vec4(march(pixel, mode) + (random(ivec3(pixel, 1)).x - 0.5F) / 256.0F, 1.0F);
}
