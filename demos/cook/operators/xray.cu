// Shows a sampled volume, a camera and a transform. The build ships this operator as a fatbin.

#include "attributes.h"

namespace {

/// Transforms a point from clip space to the space of the volume's unit cube.
__device__ float3 unproject(const Inputs& inputs, float3 clip) {
    using glcu::op::transform_point;
    const float3 eye = transform_point(inputs.camera.inverse_projection, clip);
    return transform_point(inputs.placement, transform_point(inputs.camera.inverse_view, eye));
}

/// Narrows `range` to the values of t for which start + t * along is inside the cube on one axis.
__device__ void clip_to_slab(float start, float along, float2& range) {
    const float low = (-0.5F - start) / along;
    const float high = (0.5F - start) / along;
    range = {fmaxf(range.x, fminf(low, high)), fminf(range.y, fmaxf(low, high))};
}

}  // namespace

extern "C" __global__ void cook(Inputs inputs, Outputs outputs) {
    const int3 p = glcu::op::thread_position();
    const auto& image = outputs.image;
    if (!image.contains(p.x, p.y)) return;

    const float x = (2 * p.x + 1.0F) / image.width - 1;
    const float y = (2 * p.y + 1.0F) / image.height - 1;
    const float3 start = unproject(inputs, {x, y, -1});
    const float3 end = unproject(inputs, {x, y, 1});
    const float3 along{end.x - start.x, end.y - start.y, end.z - start.z};
    float2 range{0, 1};
    clip_to_slab(start.x, along.x, range);
    clip_to_slab(start.y, along.y, range);
    clip_to_slab(start.z, along.z, range);

    float thickness = 0.0F;
    if (range.x < range.y) {
        const float step = (range.y - range.x) / inputs.steps;
        for (int i = 0; i < inputs.steps; ++i) {
            const float t = range.x + (i + 0.5F) * step;
            thickness +=
                inputs.volume.sample(start.x + t * along.x + 0.5F, start.y + t * along.y + 0.5F,
                                     start.z + t * along.z + 0.5F);
        }
        thickness *= step * norm3df(along.x, along.y, along.z);
    }
    const float shade = 1 - expf(-thickness * inputs.density);
    const auto [red, green, blue] = inputs.color;
    image.write(p.x, p.y, {red * shade, green * shade, blue * shade, 1.0F});
}
