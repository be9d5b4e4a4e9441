#include "core/device_array.hpp"

#include <algorithm>

#include "core/kernels.hpp"

namespace glcu::python {
namespace {

void copy_bytes(void* to, const void* from, std::int64_t bytes, cudaStream_t stream) {
    if (bytes == 0) return;
    detail::check(cudaMemcpyAsync(to, from, static_cast<size_t>(bytes), cudaMemcpyDefault, stream),
                  "cudaMemcpyAsync");
}

bool overlap(const ArrayView& first, const ArrayView& second) {
    const std::int64_t distance =
        reinterpret_cast<std::intptr_t>(second.data) - reinterpret_cast<std::intptr_t>(first.data);
    return first.range().begin < distance + second.range().end &&
           distance + second.range().begin < first.range().end;
}

ArrayView view_of(std::shared_ptr<Block> block, const Context& context, Dtype dtype,
                  const Shape& shape) {
    ArrayView view = packed_view(block->memory.get(), dtype, shape);
    view.device = context.cuda().device();
    view.keeper = std::move(block);
    return view;
}

}  // namespace

DeviceArray::DeviceArray(Context& context, Dtype dtype, const Shape& shape, cudaStream_t stream)
    : context_{&context} {
    std::shared_ptr<Block> block =
        context.allocate(bytes_of(shape, dtype), Purpose::result, stream);
    filled_ = block->finished.get();
    view_ = view_of(std::move(block), context, dtype, shape);
}

void DeviceArray::mark_filled(cudaStream_t stream) const {
    detail::check(cudaEventRecord(filled_, stream), "cudaEventRecord");
}

void DeviceArray::order_before(cudaStream_t stream) const {
    const detail::ContextScope scope{context_->cuda(), "use a glcu.Array"};
    if (detail::is_capturing(stream)) {
        wait();
    } else {
        detail::check(cudaStreamWaitEvent(stream, filled_, 0), "cudaStreamWaitEvent");
    }
}

void DeviceArray::wait() const {
    const detail::ContextScope scope{context_->cuda(), "use a glcu.Array"};
    const detail::RelaxedCaptureScope relaxed;
    detail::check(cudaEventSynchronize(filled_), "cudaEventSynchronize");
}

void DeviceArray::download(const ArrayView& to) const {
    if (!to.on_host || to.read_only || !to.is_packed() || to.bytes() != view_.bytes())
        fail(Reason::invalid_argument, {"cannot download ", view_.label(), " to ", to.label()});
    wait();
    if (to.bytes() == 0) return;
    const detail::ContextScope scope{context_->cuda(), "use a glcu.Array"};
    const detail::RelaxedCaptureScope relaxed;
    detail::check(
        cudaMemcpy(to.data, view_.data, static_cast<size_t>(to.bytes()), cudaMemcpyDeviceToHost),
        "cudaMemcpy");
}

ArrayView gather_on_host(const ArrayView& array, Dtype dtype) {
    const auto bytes = static_cast<size_t>(bytes_of(array.shape, dtype));
    const auto memory = std::make_shared<std::vector<std::byte>>(bytes);
    ArrayView copy = packed_view(memory->data(), dtype, array.shape);
    copy.on_host = true;
    copy.keeper = memory;
    if (dtype == array.dtype && array.is_packed()) {
        std::copy_n(array.data, bytes, copy.data);
    } else {
        const ElementJob job = plan_elements(array, copy);
        for (std::int64_t index = 0; index < job.count; ++index) copy_element(job, index);
    }
    return copy;
}

ArrayView temporary_array(Context& context, Dtype dtype, const Shape& shape, cudaStream_t stream) {
    return view_of(context.allocate(bytes_of(shape, dtype), Purpose::temporary, stream), context,
                   dtype, shape);
}

ArrayView on_device(Context& context, const ArrayView& array, cudaStream_t stream) {
    if (!array.on_host) return array;
    // The GPU undoes strides much faster than the CPU, so it is worth sending some gaps along.
    constexpr std::int64_t most_waste = 4;
    const ByteRange range = array.range();
    const std::int64_t span = range.end - range.begin;
    if (array.is_aligned() && span <= most_waste * array.bytes()) {
        ArrayView copy = temporary_array(context, Dtype::uint8, {span}, stream);
        copy_bytes(copy.data, array.data + range.begin, span, stream);
        copy.data -= range.begin;
        copy.dtype = array.dtype;
        copy.shape = array.shape;
        copy.strides = array.strides;
        return copy;
    }
    ArrayView copy = temporary_array(context, array.dtype, array.shape, stream);
    const ArrayView gathered = gather_on_host(array, array.dtype);
    copy_bytes(copy.data, gathered.data, array.bytes(), stream);
    detail::check(cudaStreamSynchronize(stream), "cudaStreamSynchronize");
    return copy;
}

void copy_array(Context& context, const ArrayView& from, const ArrayView& to, cudaStream_t stream) {
    if (from.bytes() == 0) return;
    const bool are_apart = !overlap(from, to);  // An array may be a view of a SharedBuffer.
    if (are_apart && from.dtype == to.dtype && from.is_packed() && to.is_packed()) {
        copy_bytes(to.data, from.data, from.bytes(), stream);
    } else if (from.on_host) {
        copy_array(context, on_device(context, from, stream), to, stream);
    } else if (are_apart && from.is_aligned() && to.is_aligned()) {
        launch_elements(stream, plan_elements(from, to));
    } else {
        const ArrayView between = temporary_array(context, from.dtype, from.shape, stream);
        copy_array(context, from, between, stream);
        copy_array(context, between, to, stream);
    }
}

}  // namespace glcu::python
