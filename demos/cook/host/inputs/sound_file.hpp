#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

namespace demo::cook {

/// Audio tracks of equal length, stored one after another. Full scale is from -1 to 1.
struct Sound {
    int tracks = 0;
    std::size_t length = 0;  ///< The number of samples in each track.
    float rate = 0.0F;       ///< Samples per second.
    std::vector<float> samples;
    bool truncated = false;  ///< Whether the file ends before the recording does.
};

/// Reads a file with libsndfile. A truncated file yields the samples that are there, because a
/// program that records to a pipe cannot write the true length either. Throws `BadInput`.
[[nodiscard]] Sound read_sound(const std::filesystem::path& file);

}  // namespace demo::cook
