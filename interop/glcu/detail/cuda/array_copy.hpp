#pragma once

#include "glcu/detail/cuda/check.hpp"

namespace glcu::detail {

enum class Into { array, memory };

/// Queues a copy between a box of an array's texels and the start of pitched memory of any kind.
inline void copy_box(cudaStream_t stream, Into into, cudaArray_t array, int3 offset, int3 extent,
                     cudaPitchedPtr memory) {
    const auto size = [](int value) { return static_cast<size_t>(value); };
    const cudaPos position{size(offset.x), size(offset.y), size(offset.z)};
    cudaMemcpy3DParms copy{};
    if (into == Into::array) {
        copy.srcPtr = memory;
        copy.dstArray = array;
        copy.dstPos = position;
    } else {
        copy.srcArray = array;
        copy.srcPos = position;
        copy.dstPtr = memory;
    }
    copy.extent = {size(extent.x), size(extent.y), size(extent.z)};
    copy.kind = cudaMemcpyDefault;
    detail::check(cudaMemcpy3DAsync(&copy, stream), "cudaMemcpy3DAsync");
}

/// Memory that holds `extent` texels with no padding.
inline cudaPitchedPtr tight_rows(void* memory, int3 extent, size_t texel_bytes) {
    const auto width = static_cast<size_t>(extent.x);
    return {memory, width * texel_bytes, width, static_cast<size_t>(extent.y)};
}

}  // namespace glcu::detail
