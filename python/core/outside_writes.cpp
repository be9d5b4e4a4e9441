#include "core/outside_writes.hpp"

#include "core/kernels.hpp"

namespace glcu::python {

OutsideWrites::OutsideWrites(const detail::CudaContext& cuda, ArrayView array)
    : array_{std::move(array)} {
    const detail::RelaxedCaptureScope relaxed;
    at_unmap_ = detail::make_device_memory(cuda, bytes());
    at_map_ = detail::make_device_memory(cuda, bytes());
    const detail::CudaOwned<cudaStream_t> stream = detail::make_stream(cuda);
    for (void* memory : {static_cast<void*>(array_.data), at_unmap_.get()})
        detail::check(cudaMemsetAsync(memory, 0, bytes(), stream.get()), "cudaMemsetAsync");
}

void OutsideWrites::before_map(cudaStream_t stream) const { copy_array_to(at_map_.get(), stream); }

void OutsideWrites::after_map(cudaStream_t stream) const {
    const std::int64_t size = size_of(array_.dtype);
    launch_merge(stream, {array_.data, static_cast<const std::byte*>(at_unmap_.get()),
                          static_cast<const std::byte*>(at_map_.get()), static_cast<int>(size),
                          array_.bytes() / size});
}

void OutsideWrites::before_unmap(cudaStream_t stream) const {
    copy_array_to(at_unmap_.get(), stream);
}

void OutsideWrites::copy_array_to(void* copy, cudaStream_t stream) const {
    detail::check(cudaMemcpyAsync(copy, array_.data, bytes(), cudaMemcpyDeviceToDevice, stream),
                  "cudaMemcpyAsync");
}

}  // namespace glcu::python
