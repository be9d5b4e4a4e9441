#pragma once

// Arrays in the package's own device memory: the results of read(), and temporary copies.

#include "core/context.hpp"

namespace glcu::python {

/// A result in C order.
class DeviceArray {
public:
    /// Allocates it for work on `stream`. This needs the lock and the context.
    DeviceArray(Context& context, Dtype dtype, const Shape& shape, cudaStream_t stream);

    /// Its `keeper` shares the memory.
    [[nodiscard]] const ArrayView& view() const { return view_; }

    /// Marks the work now on `stream` as that which fills the array. This needs the context.
    void mark_filled(cudaStream_t stream) const;

    // These enter the context themselves, and need no lock.

    /// Makes later work on `stream` wait until the array is filled. A stream that is being captured
    /// cannot wait for work outside its graph, so then the host waits.
    void order_before(cudaStream_t stream) const;
    /// Makes the host wait until the array is filled.
    void wait() const;
    /// Waits, and copies the bytes to an array on the host.
    void download(const ArrayView& to) const;

private:
    Context* context_;
    cudaEvent_t filled_;
    ArrayView view_;
};

/// Copies an array on the host into new host memory, in C order. plan_elements() says which types
/// can differ.
ArrayView gather_on_host(const ArrayView& array, Dtype dtype);

// These need the lock and the context.

/// Allocates an array in C order for work on `stream` alone. Drop it before the call returns.
ArrayView temporary_array(Context& context, Dtype dtype, const Shape& shape, cudaStream_t stream);

/// Copies an array on the host to a temporary_array(), unless it is on the device already.
ArrayView on_device(Context& context, const ArrayView& array, cudaStream_t stream);

/// Queues a copy between two arrays of one shape. `to` is on the device, and may be misaligned if
/// it is packed and has the type of `from`. So may `from`, on the same terms. plan_elements() says
/// which types can differ. The two may overlap.
void copy_array(Context& context, const ArrayView& from, const ArrayView& to, cudaStream_t stream);

}  // namespace glcu::python
