// Shows a volume output whose size comes from an input. Chain it into xray.json to see it.

#include "attributes.h"

extern "C" __global__ void cook(Inputs inputs, Outputs outputs) {
    const int3 p = glcu::op::thread_position();
    const auto& volume = outputs.volume;
    if (!volume.contains(p.x, p.y, p.z)) return;

    const auto centred = [](int at, int count) { return (2 * at + 1.0F) / count - 1; };
    const float x = centred(p.x, volume.width);
    const float y = centred(p.y, volume.height);
    const float z = centred(p.z, volume.depth);
    const float k = inputs.waves;
    const float field = sinpif(k * x) * cospif(k * y) + sinpif(k * y) * cospif(k * z) +
                        sinpif(k * z) * cospif(k * x);
    const float level = sinf(static_cast<float>(inputs.time.seconds));
    const float wall = __saturatef(1 - 4 * fabsf(field - level));
    const float ball = __saturatef(2 * (1 - x * x - y * y - z * z));
    volume.write(p.x, p.y, p.z, wall * ball);
}
