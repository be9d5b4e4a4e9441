#pragma once

#include "glcu/detail/cuda/check.hpp"

namespace glcu::detail {

enum class Into { array, memory };

/// Converts to a cudaPos or a cudaExtent.
template <class Sizes>
Sizes to_sizes(int3 v) {
    return {static_cast<size_t>(v.x), static_cast<size_t>(v.y), static_cast<size_t>(v.z)};
}

/// Queues a copy between a box of an array's texels and pitched memory on the device or the host.
inline void copy_box(cudaStream_t stream, Into into, cudaArray_t array, int3 offset, int3 extent,
                     cudaPitchedPtr memory) {
    const auto position = detail::to_sizes<cudaPos>(offset);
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
    copy.extent = detail::to_sizes<cudaExtent>(extent);
    copy.kind = cudaMemcpyDefault;
    detail::check(cudaMemcpy3DAsync(&copy, stream), "cudaMemcpy3DAsync");
}

/// Queues a copy of a box of texels from one array to another with texels of the same size.
inline void copy_box(cudaStream_t stream, cudaArray_t from, int3 from_offset, cudaArray_t to,
                     int3 to_offset, int3 extent) {
    cudaMemcpy3DParms copy{};
    copy.srcArray = from;
    copy.srcPos = detail::to_sizes<cudaPos>(from_offset);
    copy.dstArray = to;
    copy.dstPos = detail::to_sizes<cudaPos>(to_offset);
    copy.extent = detail::to_sizes<cudaExtent>(extent);
    copy.kind = cudaMemcpyDefault;
    detail::check(cudaMemcpy3DAsync(&copy, stream), "cudaMemcpy3DAsync");
}

/// Describes memory that holds `extent` texels with no padding.
inline cudaPitchedPtr tight_rows(void* memory, int3 extent, size_t texel_bytes) {
    const auto width = static_cast<size_t>(extent.x);
    return {memory, width * texel_bytes, width, static_cast<size_t>(extent.y)};
}

}  // namespace glcu::detail
