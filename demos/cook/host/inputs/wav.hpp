#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace demo::cook {

/// Audio tracks of equal length, stored one after another, with samples from -1 to 1.
struct Sound {
    int tracks = 0;
    std::size_t length = 0;  ///< The number of samples in each track.
    float rate = 0.0F;       ///< Samples per second.
    std::vector<float> samples;
};

/// Decodes a WAV file of 8- to 32-bit integers, or of 32- or 64-bit floats. A truncated file yields
/// the samples that are there. Throws `BadInput`, with `name` in the message.
Sound decode_wav(std::string_view bytes, const std::string& name);

}  // namespace demo::cook
