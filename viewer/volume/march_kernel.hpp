#pragma once

#include "viewer/volume/scene.hpp"

#include <glcu/sampler.hpp>
#include <glcu/surface.hpp>

#include <cuda_runtime_api.h>

namespace glcu::viewer {

/// Samplers for the mapped `VolumeTextures`.
template <class Texel>
struct Samplers {
    glcu::Sampler3D<const Texel> volume;
    glcu::Sampler2D<const glcu::Half4> table;
    glcu::Sampler3D<const unsigned char> clearance;  ///< Uses nearest filtering.
};

/// Queues a kernel that writes every pixel. `Texel` is `uchar4` for the nebula, and the voxel type
/// for a scan.
template <class Texel>
void march(cudaStream_t stream, const Scene& scene, const Samplers<Texel>& samplers,
           glcu::Surface2D<uchar4> picture);

}  // namespace glcu::viewer
