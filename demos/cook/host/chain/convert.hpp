#pragma once

#include "cook/host/chain/texels.hpp"

#include <glcu/operator.h>

namespace demo::cook {

struct Conversion {
    GlcuImage from;  ///< A surface, or linear memory.
    GlcuImage to;    ///< Either too, and of the same size.
    TexelConverter converter;
    bool volumes = false;  ///< Whether the surfaces are 3D.
};

/// Queues one kernel that reads and writes each texel once. Does not wait.
void convert(cudaStream_t stream, const Conversion& conversion);

}  // namespace demo::cook
