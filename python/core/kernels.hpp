#pragma once

// Every kernel launch of the package. They are in a file of their own so that nothing else needs
// nvcc, and so that the tests can replace them with code that runs on the CPU.

#include <glcu/any_view.hpp>
#include <glcu/pixels.hpp>
#include <glcu/transfer_options.hpp>

#include "core/elements.hpp"

namespace glcu::python {

void launch_transfer(cudaStream_t stream, const AnyPixels& from, const AnySurface& to,
                     const TransferOptions& options);
void launch_transfer(cudaStream_t stream, const AnySurface& from, const AnyPixels& to,
                     const TransferOptions& options);
void launch_transfer(cudaStream_t stream, const AnyPixels& from, const AnyPixels& to,
                     const TransferOptions& options);

// These jobs must not be empty.
void launch_elements(cudaStream_t stream, const ElementJob& job);
void launch_merge(cudaStream_t stream, const MergeJob& job);

}  // namespace glcu::python
