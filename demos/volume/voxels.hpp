#pragma once

#include "volume/files/voxels.hpp"

#include <glcu/convert.hpp>

namespace demo::volume {

/// A scan's voxels as the texels of a normalised 16-bit texture.
struct Windowed {
    using Texel = unsigned short;

    Voxels voxels;
    ValueRange range;

    __host__ __device__ Texel operator()(int3 voxel) const {
        return glcu::to_unorm16(range.normalize(voxels[voxel_index(voxel, voxels.size)]));
    }
};

}  // namespace demo::volume
