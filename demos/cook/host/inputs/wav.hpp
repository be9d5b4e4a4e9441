#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace demo::cook {

/// Tracks of one length, one after another, with samples from -1 to 1.
struct Sound {
    int tracks = 0;
    std::size_t length = 0;  ///< The samples of one track.
    float rate = 0.0F;       ///< Samples a second.
    std::vector<float> samples;
};

/// Decodes a WAV file of 8- to 32-bit integers, or of 32- or 64-bit floats. A file that ends early
/// gives the samples that it has. Throws `BadInput`, which quotes `name`.
Sound decode_wav(std::string_view bytes, const std::string& name);

}  // namespace demo::cook
