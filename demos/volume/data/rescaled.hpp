#pragma once

#include "readers/voxels.hpp"

#include <glcu/convert.hpp>

#include <cmath>
#include <type_traits>

namespace demo::volume {

/// Converts a scan's voxels to the texels of an R8, R16 or R32F texture, mapping `range` to 0..1.
template <class Voxel>
struct Rescaled {
    using Texel = Voxel;

    Voxels voxels;
    ValueRange range;

    __host__ __device__ Texel operator()(int3 voxel) const {
        const double value = voxels[voxel_index(voxel, voxels.size)];
        if constexpr (sizeof(Texel) == 1) {
            return glcu::to_unorm8(range.normalize(value));
        } else if constexpr (sizeof(Texel) == 2) {
            return glcu::to_unorm16(range.normalize(value));
        } else {
            // Floats keep values outside the range, limited so that the filters cannot overflow.
            const double part = (value - range.low) / (range.high - range.low);
            return fabs(part) < HUGE_VAL ? static_cast<float>(fmin(fmax(part, -1e12), 1e12))
                                         : range.normalize(value);
        }
    }
};

}  // namespace demo::volume
