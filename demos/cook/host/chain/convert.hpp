#pragma once

#include "cook/host/chain/texels.hpp"

#include <glcu/operator.h>

namespace demo::cook {

struct Conversion {
    GlcuImage from;  ///< A surface or linear memory.
    GlcuImage to;    ///< A surface or linear memory, of the same size as `from`.
    TexelConverter converter;
    bool volumes = false;  ///< Whether the surfaces are 3D.
};

/// Queues one kernel that converts every texel. It does not wait for the kernel.
void convert(cudaStream_t stream, const Conversion& conversion);

}  // namespace demo::cook
