// The last error, and the names of errors.

#include <algorithm>

#include "fake_cuda/calls.hpp"

namespace {

struct Description {
    cudaError_t status;
    const char* name;
    const char* text;
};

constexpr auto descriptions = std::to_array<Description>({
    {cudaSuccess, "cudaSuccess", "no error"},
    {cudaErrorInvalidValue, "cudaErrorInvalidValue", "an argument is invalid"},
    {cudaErrorMemoryAllocation, "cudaErrorMemoryAllocation", "memory is exhausted"},
    {cudaErrorInsufficientDriver, "cudaErrorInsufficientDriver",
     "the driver is older than the runtime"},
    {cudaErrorNoDevice, "cudaErrorNoDevice", "there is no device"},
    {cudaErrorInvalidDevice, "cudaErrorInvalidDevice", "there is no such device"},
    {cudaErrorDeviceUninitialized, "cudaErrorDeviceUninitialized", "no context is current"},
    {cudaErrorAlreadyMapped, "cudaErrorAlreadyMapped", "the resource is mapped already"},
    {cudaErrorNotMapped, "cudaErrorNotMapped", "the resource is not mapped"},
    {cudaErrorInvalidGraphicsContext, "cudaErrorInvalidGraphicsContext",
     "the graphics context is invalid"},
    {cudaErrorOperatingSystem, "cudaErrorOperatingSystem", "a system call failed"},
    {cudaErrorInvalidResourceHandle, "cudaErrorInvalidResourceHandle", "a handle is invalid"},
    {cudaErrorIllegalAddress, "cudaErrorIllegalAddress", "a kernel used an illegal address"},
    {cudaErrorContextIsDestroyed, "cudaErrorContextIsDestroyed", "the context was destroyed"},
    {cudaErrorMisalignedAddress, "cudaErrorMisalignedAddress",
     "a kernel used a misaligned address"},
    {cudaErrorLaunchFailure, "cudaErrorLaunchFailure", "a kernel failed"},
    {cudaErrorNotSupported, "cudaErrorNotSupported", "the operation is not supported"},
    {cudaErrorStreamCaptureUnsupported, "cudaErrorStreamCaptureUnsupported",
     "the call is not allowed during capture"},
    {cudaErrorStreamCaptureInvalidated, "cudaErrorStreamCaptureInvalidated",
     "the capture was ruined"},
    {cudaErrorStreamCaptureImplicit, "cudaErrorStreamCaptureImplicit",
     "the legacy stream would join a capture"},
    {cudaErrorUnknown, "cudaErrorUnknown", "the cause is unknown"},
});

Description describe(cudaError_t status) {
    const auto* found = std::ranges::find(descriptions, status, &Description::status);
    if (found != descriptions.end()) return *found;
    return {status, "unrecognized error code", "unrecognized error code"};
}

}  // namespace

const char* cudaGetErrorName(cudaError_t status) { return describe(status).name; }
const char* cudaGetErrorString(cudaError_t status) { return describe(status).text; }

cudaError_t cudaPeekAtLastError() {
    const std::scoped_lock lock{fake_cuda::state().mutex};
    fake_cuda::ThreadState& thread = fake_cuda::this_thread();
    const fake_cuda::Context* context = thread.context();
    return context != nullptr && context->fault != cudaSuccess ? context->fault : thread.last_error;
}

cudaError_t cudaGetLastError() {
    const cudaError_t status = cudaPeekAtLastError();
    fake_cuda::this_thread().last_error = cudaSuccess;
    return status;
}
