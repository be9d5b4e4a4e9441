#pragma once

// Turns CUDA's status codes into Errors.

#include <cuda.h>

#include "glcu/detail/base/report.hpp"
#include "glcu/detail/base/shutdown.hpp"
#include "glcu/detail/base/text.hpp"

namespace glcu::detail {

/// Whether this status means that the CUDA context is lost, and that every later call returns it
/// too. These are the codes for which driver_types.h says that the process must be restarted. Those
/// that CUDA 12.0 lacks are given by number.
inline bool ends_context(cudaError_t status) {
    switch (static_cast<int>(status)) {
        case cudaErrorIllegalAddress:
        case cudaErrorLaunchTimeout:
        case cudaErrorAssert:
        case cudaErrorHardwareStackError:
        case cudaErrorIllegalInstruction:
        case cudaErrorMisalignedAddress:
        case cudaErrorInvalidAddressSpace:
        case cudaErrorInvalidPc:
        case cudaErrorLaunchFailure:
        case cudaErrorMpsClientTerminated:
        case cudaErrorExternalDevice:
        case 226:  // cudaErrorContained
        case 721:  // cudaErrorTensorMemoryLeak
            return true;
        default: return false;
    }
}

inline bool means_no_device(cudaError_t status) {
    return status == cudaErrorInsufficientDriver || status == cudaErrorStubLibrary ||
           status == cudaErrorNoDevice;
}

/// For example, "cudaErrorUnknown (999)".
inline Text status_text(cudaError_t status) {
    return {cudaGetErrorName(status), " (", static_cast<int>(status), ")"};
}

inline constexpr const char* fork_remedy =
    "CUDA cannot be used in a child of fork() once the parent has used it; start the child with "
    "exec (in Python, the \"spawn\" start method), or fork before the first CUDA call";

/// Throws if this process is the child of a fork() that came after glcu had started CUDA.
inline void refuse_if_forked(const Text& action) {
    if (is_forked_child()) fail(Reason::used_after_fork, {"cannot ", action, ": ", fork_remedy});
}

[[noreturn]] inline void fail_cuda(cudaError_t status, const Text& call) {
    const Text code{detail::status_text(status), ", ", cudaGetErrorString(status)};
    const Text failed{call, " failed with ", code};
    if (detail::means_no_device(status)) {
        detail::fail(
            Reason::no_cuda_device,
            {"no CUDA device can be used: ", call, " gave ", code, "; glcu::diagnose() has advice"},
            status);
    }
    switch (status) {
        case cudaErrorMemoryAllocation: detail::fail(Reason::out_of_memory, failed, status);
        case cudaErrorInitializationError:
            // A fork is known for certain only if the parent had used CUDA through glcu.
            if (is_forked_child())
                detail::fail(Reason::used_after_fork, {failed, ": ", fork_remedy}, status);
            detail::fail(Reason::cuda_failure,
                         {failed, ". The usual cause is fork(): ", fork_remedy}, status);
        case cudaErrorLaunchTimeout:
            detail::fail(
                Reason::kernel_timeout,
                {"the display watchdog ended an earlier kernel that ran too long (", code, "); ",
                 call, " only noticed it. The CUDA context is lost.",
                 " Use kernels of well under two seconds, or a GPU that drives no display"},
                status);
        case cudaErrorMpsClientTerminated:
        case cudaErrorExternalDevice:
            detail::fail(
                Reason::cuda_failure,
                {failed, ". The cause lies outside this program, and the CUDA context is lost"},
                status);
        default: break;
    }
    if (detail::ends_context(status)) {
        detail::fail(
            Reason::earlier_kernel_fault,
            {"an earlier kernel faulted with ", code, "; ", call,
             " only noticed it. The CUDA context is lost; find the kernel with compute-sanitizer"},
            status);
    }
    detail::fail(Reason::cuda_failure, failed, status);
}

/// Returns `status`, after clearing it from cudaGetLastError, where it would mislead the user.
inline cudaError_t cleared(cudaError_t status) noexcept {
    if (status != cudaSuccess) static_cast<void>(cudaGetLastError());
    return status;
}

/// The driver API uses the same numbers as the runtime, and does not set cudaGetLastError.
inline cudaError_t cleared(CUresult status) noexcept { return static_cast<cudaError_t>(status); }

template <class Code>
void check(Code status, const char* call) {
    if (const cudaError_t code = detail::cleared(status); code != cudaSuccess)
        detail::fail_cuda(code, call);
}

/// check() for destructors: it reports instead of throwing, and stays silent if the whole context
/// is lost or the program is exiting.
template <class Code>
void check_release(Code status, const char* call) noexcept {
    const cudaError_t code = detail::cleared(status);
    if (code == cudaSuccess || code == cudaErrorCudartUnloading || detail::ends_context(code))
        return;
    or_report([&] { detail::fail_cuda(code, call); });
}

}  // namespace glcu::detail
