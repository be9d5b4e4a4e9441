#pragma once

#include <glcu/detail/cuda/owned.hpp>

#include "core/array_view.hpp"

namespace glcu::python {

/// Keeps what a program writes to a SharedBuffer's array outside a map, on the copy route.
///
/// There each map replaces the array with GL's copy. So the array is saved first, and afterwards
/// each element that GL has not changed since the last unmap gets its saved value back. The members
/// need the context to be current, and queue their work on the stream of the map.
class OutsideWrites {
public:
    /// Fills the array with zeros, like GL's copy, and waits for that.
    OutsideWrites(const detail::CudaContext& cuda, ArrayView array);

    void before_map(cudaStream_t stream) const;
    /// Call this only after before_map().
    void after_map(cudaStream_t stream) const;
    void before_unmap(cudaStream_t stream) const;

private:
    [[nodiscard]] size_t bytes() const { return static_cast<size_t>(array_.bytes()); }
    void copy_array_to(void* copy, cudaStream_t stream) const;

    ArrayView array_;
    detail::CudaOwned<void*> at_unmap_;
    detail::CudaOwned<void*> at_map_;
};

}  // namespace glcu::python
