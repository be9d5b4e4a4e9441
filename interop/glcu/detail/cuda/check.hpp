#pragma once

// Turns CUDA's status codes into Errors.

#include <cuda.h>

#include "glcu/detail/base/report.hpp"
#include "glcu/detail/base/text.hpp"

namespace glcu::detail {

/// Whether a kernel caused this. The context is then lost, and every later call gives the same
/// code.
inline bool is_kernel_fault(cudaError_t status) {
    switch (status) {
        case cudaErrorIllegalAddress:
        case cudaErrorLaunchTimeout:
        case cudaErrorAssert:
        case cudaErrorHardwareStackError:
        case cudaErrorIllegalInstruction:
        case cudaErrorMisalignedAddress:
        case cudaErrorInvalidAddressSpace:
        case cudaErrorInvalidPc:
        case cudaErrorLaunchFailure: return true;
        default: return false;
    }
}

inline Reason reason_for(cudaError_t status) {
    switch (status) {
        case cudaErrorMemoryAllocation: return Reason::out_of_memory;
        case cudaErrorInsufficientDriver:
        case cudaErrorStubLibrary:
        case cudaErrorNoDevice: return Reason::no_cuda_device;
        default:
            return detail::is_kernel_fault(status) ? Reason::earlier_kernel_fault
                                                   : Reason::cuda_failure;
    }
}

/// "cudaErrorUnknown (999)"
inline Text status_text(cudaError_t status) {
    return {cudaGetErrorName(status), " (", static_cast<int>(status), ")"};
}

[[noreturn]] inline void fail_cuda(cudaError_t status, const Text& call) {
    const Reason reason = detail::reason_for(status);
    const Text code{detail::status_text(status), ", ", cudaGetErrorString(status)};
    if (reason == Reason::earlier_kernel_fault) {
        detail::fail(
            reason,
            {"an earlier kernel faulted with ", code, "; ", call,
             " only noticed it. The CUDA context is lost; find the kernel with compute-sanitizer"},
            status);
    }
    if (reason == Reason::no_cuda_device) {
        detail::fail(
            reason,
            {"no CUDA device can be used: ", call, " gave ", code, "; glcu::diagnose() has advice"},
            status);
    }
    detail::fail(reason, {call, " failed with ", code}, status);
}

/// Takes a failed runtime call's status out of cudaGetLastError, where it would mislead the caller.
inline cudaError_t cleared(cudaError_t status) noexcept {
    if (status != cudaSuccess) static_cast<void>(cudaGetLastError());
    return status;
}

/// The two APIs number their codes alike. The driver's never reach cudaGetLastError.
inline cudaError_t cleared(CUresult status) noexcept { return static_cast<cudaError_t>(status); }

template <class Code>
void check(Code status, const char* call) {
    if (const cudaError_t code = detail::cleared(status); code != cudaSuccess)
        detail::fail_cuda(code, call);
}

/// For destructors. It is silent where the whole context is lost or the program is ending.
template <class Code>
void check_release(Code status, const char* call) noexcept {
    const cudaError_t code = detail::cleared(status);
    if (code == cudaSuccess || code == cudaErrorCudartUnloading || detail::is_kernel_fault(code))
        return;
    or_report([&] { detail::fail_cuda(code, call); });
}

}  // namespace glcu::detail
