// The simplest kind of operator: CUDA source that the host compiles. It uses 8-bit surfaces.

#include "attributes.h"

extern "C" __global__ void cook(Inputs inputs, Outputs outputs) {
    const int3 p = glcu::op::thread_position();
    if (!outputs.image.contains(p.x, p.y)) return;

    const float4 c = glcu::to_float(inputs.image.read(p.x, p.y));
    const float grey = 0.2126F * c.x + 0.7152F * c.y + 0.0722F * c.z;
    const auto drain = [&](float channel) { return channel + (grey - channel) * inputs.amount; };
    const float4 drained{drain(c.x), drain(c.y), drain(c.z), c.w};
    outputs.image.write(p.x, p.y, glcu::to_unorm8(drained));
}
