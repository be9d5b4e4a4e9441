#pragma once

#include "glcu/detail/cuda/check.hpp"
#include "glcu/detail/kernels/fill_kernel.cuh"
#include "glcu/message.hpp"
#include "glcu/surface.hpp"

namespace glcu {

/// Queues a kernel that writes `f(coordinate)` to every texel, as fast as the memory allows.
///
///     glcu::fill(stream, mapped.surface(volume), [] __device__(int3 p) { return p.z * 0.5F; });
///
/// The coordinate is an int2 for a Surface2D, else an int3. `f` is a __device__ lambda or functor
/// that returns exactly T; it is called once for each texel, in no particular order. Does not wait.
/// Throws Error if the launch fails.
template <class T, detail::Shape S, class Function>
void fill(cudaStream_t stream, detail::Surface<T, S> surface, Function f,
          SourceLocation where = SourceLocation::current()) {
    static_assert(detail::is_writable<T>,
                  "glcu: cannot write through a surface of a const texel type");
    if (surface.extent().x == 0) return;
    auto [grid, block, plan] = detail::plan_fill<S>(surface.extent(), sizeof(T));
    // Unlike <<<...>>>, cudaLaunchKernel returns its own status and leaves an earlier error
    // pending.
    void* arguments[] = {&surface, &f, &plan};
    // In CUDA 12.4 and earlier, cudaLaunchKernel cannot deduce the type of a kernel template.
    const auto* kernel = reinterpret_cast<const void*>(&detail::fill_kernel<T, S, Function>);
    const cudaError_t status = cudaLaunchKernel(kernel, grid, block, arguments, 0, stream);
    detail::located(where, [status] { detail::check(status, "launching glcu::fill"); });
}

}  // namespace glcu
