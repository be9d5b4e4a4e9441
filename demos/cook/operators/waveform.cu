// Shows audio channels and time. The build ships this operator as PTX.

#include "attributes.h"

namespace {

/// The fraction of a texel that lies between the axis and the wave. `height` is the texel's
/// position in its track's lane, from -1 to 1.
__device__ float coverage(float wave, float height, float texel) {
    const float top = fminf(fmaxf(wave, 0.0F), height + texel / 2);
    const float bottom = fmaxf(fminf(wave, 0.0F), height - texel / 2);
    return __saturatef((top - bottom) / texel);
}

}  // namespace

extern "C" __global__ void cook(Inputs inputs, Outputs outputs) {
    const int3 p = glcu::op::thread_position();
    const auto& image = outputs.image;
    if (!image.contains(p.x, p.y)) return;

    const auto& audio = inputs.audio;
    const float lanes_up = (p.y + 0.5F) / image.height * audio.count;
    const int lane = static_cast<int>(lanes_up);
    const glcu::Span<const float> track = audio.track(audio.count - 1 - lane);
    float ink = 0.0F;
    if (!track.empty()) {
        const double seconds = inputs.time.seconds + (p.x + 0.5) / image.width * inputs.window;
        const auto sample = static_cast<size_t>(fmax(seconds, 0.0) * audio.rate);
        ink = coverage(track[sample % track.size()] * inputs.gain, 2 * (lanes_up - lane) - 1,
                       2.0F * audio.count / image.height);
    }
    const auto [red, green, blue] = inputs.color;
    image.write(p.x, p.y, glcu::to_unorm8(float4{red * ink, green * ink, blue * ink, 1.0F}));
}
