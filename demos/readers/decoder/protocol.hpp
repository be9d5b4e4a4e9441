#pragma once

// The decoder program writes a series of messages to its standard output. Each is a `Message`
// followed by its payload. Its arguments are: FORMAT PATH CHANNEL SERIES STACK-UNEVEN-SLICES. An
// empty argument means "not given".

#include "readers/scan.hpp"

namespace demo::volume {

struct Message {
    /// `file` comes before that file is parsed, `summary` before the first `voxels`, and nothing
    /// after `refusal` or `end`.
    enum class Kind : std::uint64_t { file, notice, summary, voxels, refusal, end };

    Kind kind{};
    std::uint64_t size = 0;
};

/// The payload of a `summary` message.
struct Summary {
    int3 size{};
    VoxelType type{};
    double slope = 1.0;
    double intercept = 0.0;
    glm::dmat3 axes{1.0};
    bool anatomical = false;
};

}  // namespace demo::volume
