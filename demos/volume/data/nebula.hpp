#pragma once

#include <glcu/convert.hpp>

#include <vector_types.h>

#include <cmath>

namespace demo::volume {

__host__ __device__ inline float length(float3 p) {
    return sqrtf((p.x * p.x) + (p.y * p.y) + (p.z * p.z));
}

/// The same as GLSL's smoothstep.
__host__ __device__ inline float smooth_step(float from, float to, float x) {
    const float t = fminf(fmaxf((x - from) / (to - from), 0.0F), 1.0F);
    return t * t * (3.0F - (2.0F * t));
}

/// A Gaussian with height 1 and an area of `width` times the square root of pi.
__host__ __device__ inline float gaussian(float x, float width) {
    return expf(-(x * x) / (width * width));
}

/// A cheap approximation of the sine, good to about three decimals.
__host__ __device__ inline float fast_sin(float angle) {
    const float turns = angle * 0.15915494F;
    const float t = turns - rintf(turns);
    const float arch = t * (8.0F - (16.0F * fabsf(t)));
    return arch * (0.775F + (0.225F * fabsf(arch)));
}

/// Returns the centre of a voxel in a cube that spans -1 to 1.
__host__ __device__ inline float3 voxel_centre(int3 voxel, int side) {
    const float scale = 2.0F / static_cast<float>(side);
    return {((static_cast<float>(voxel.x) + 0.5F) * scale) - 1.0F,
            ((static_cast<float>(voxel.y) + 0.5F) * scale) - 1.0F,
            ((static_cast<float>(voxel.z) + 0.5F) * scale) - 1.0F};
}

/// Rotates `p` about the z axis.
__host__ __device__ inline float3 rotate_z(float3 p, float angle) {
    const float c = fast_sin(angle + 1.5707963F);
    const float s = fast_sin(angle);
    return {(c * p.x) - (s * p.y), (s * p.x) + (c * p.y), p.z};
}

/// Warps `p` with octaves of travelling waves. Each wave is a shear, so it folds surfaces without
/// tearing them, and preserves volume. The period of `phase` is two pi.
__host__ __device__ inline float3 distort(float3 p, float strength, float phase) {
    constexpr int octaves = 8;
    float frequency = 4.6F;
    for (int octave = 0; octave < octaves; ++octave) {
        const float shift = (phase * static_cast<float>(2 + octave)) + frequency;
        const float reach = strength / frequency;
        p.x += reach * fast_sin((frequency * ((0.8F * p.y) + (0.6F * p.z))) + shift);
        p.y += reach * fast_sin((frequency * ((0.6F * p.z) - (0.8F * p.x))) - shift + 1.0F);
        p.z += reach * fast_sin((frequency * ((0.6F * p.x) - (0.8F * p.y))) + shift + 2.0F);
        frequency *= 1.6F;
        strength *= 0.98F;
    }
    return p;
}

/// A pattern from 0 to 1 that peaks on a net of filaments. A higher `frequency` makes the net
/// finer.
__host__ __device__ inline float filaments(float3 p, float frequency) {
    const float gyroid = (fast_sin(frequency * p.x) * fast_sin((frequency * p.y) + 1.6F)) +
                         (fast_sin(frequency * p.y) * fast_sin((frequency * p.z) + 1.6F)) +
                         (fast_sin(frequency * p.z) * fast_sin((frequency * p.x) + 1.6F));
    return 1.0F / (1.0F + (14.0F * gyroid * gyroid));
}

/// A planetary nebula made of nested shells of glowing gas. Each shell is thin and folded, so it is
/// brightest where a ray grazes it. A texel holds emitted light in x, y and z, and extinction in w.
struct Nebula {
    using Texel = uchar4;

    /// The animation repeats after this many seconds.
    static constexpr float period = 90.0F;

    int side = 0;
    float seconds = 0.0F;

    __host__ __device__ Texel operator()(int3 voxel) const {
        const float3 p = voxel_centre(voxel, side);
        const float radius = length(p);
        if (radius >= 1.0F) return {};

        const float phase = 2.1F + (6.2831853F * seconds / period);
        const float3 q = distort(rotate_z(p, 3.0F * radius), 0.17F + (0.42F * radius), phase);
        const float across = sqrtf((q.x * q.x) + (q.y * q.y));
        const float depth = length({across, 0.0F, 1.35F * q.z});

        // Keep a shell thick enough for the grid to resolve where the warp compresses it most. A
        // thicker shell is made fainter in proportion.
        const float width = fmaxf((2.4F + (4.5F * radius)) / static_cast<float>(side), 0.008F);
        const float threads = 0.1F + (filaments(q, 12.0F) * (0.25F + filaments(q, 25.0F)) *
                                      (0.6F + (2.0F * filaments(q, 47.0F))));
        const float gain = (0.009F / width) * threads * smooth_step(1.0F, 0.88F, radius);
        float4 gas{};
        const auto shell = [&](float distance, float amount, float4 color) {
            const float density =
                amount * gain *
                (gaussian(distance, width) + (1.5F * width * gaussian(distance, 0.06F)));
            gas = {gas.x + (density * color.x), gas.y + (density * color.y),
                   gas.z + (density * color.z), gas.w + (density * color.w)};
        };
        const float belt = gaussian(q.z, 0.24F);
        shell(depth - 0.2F, 0.5F, {0.04F, 0.22F, 1.0F, 0.0F});
        shell(depth - 0.36F, 0.12F + (0.6F * belt), {0.02F, 0.62F, 0.85F, 0.05F});
        shell(depth - 0.53F, 1.2F * gaussian(q.z, 0.15F), {1.0F, 0.42F, 0.06F, 0.3F});
        shell(depth - 0.65F, 0.8F * gaussian(q.z, 0.17F), {1.0F, 0.12F, 0.04F, 0.4F});
        shell(depth - 0.8F, 0.4F * belt, {0.6F, 0.03F, 0.22F, 0.3F});
        return glcu::to_unorm8(gas);
    }
};

}  // namespace demo::volume
