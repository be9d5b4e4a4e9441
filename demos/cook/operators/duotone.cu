// Shows images as linear memory in BGRA order. The host converts the input and the output.

#include "attributes.h"

extern "C" __global__ void cook(Inputs inputs, Outputs outputs) {
    const int3 p = glcu::op::thread_position();
    if (!outputs.image.contains(p.x, p.y) || !inputs.image.contains(p.x, p.y)) return;

    const float4 bgra = glcu::to_float(inputs.image.at(p.x, p.y));
    const float level = 0.0722F * bgra.x + 0.7152F * bgra.y + 0.2126F * bgra.z;
    const auto tone = [&](int i) { return inputs.dark[i] * (1 - level) + inputs.light[i] * level; };
    outputs.image.at(p.x, p.y) = glcu::to_unorm8(float4{tone(2), tone(1), tone(0), bgra.w});
}
