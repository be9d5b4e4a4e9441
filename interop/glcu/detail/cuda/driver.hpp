#pragma once

// Driver API functions, fetched through the runtime so that programs need not link libcuda.

#include <cudaTypedefs.h>

#include "glcu/detail/cuda/check.hpp"

namespace glcu::detail {

/// Converts to the function pointer that it initialises. A name can stand for several signatures,
/// so `version` must be the one in the name of that pointer's type.
struct DriverFunction {
    const char* name;
    unsigned version;

    template <class Function>
    operator Function*() const {
        void* function = nullptr;
        cudaDriverEntryPointQueryResult found{};
        detail::check(cudaGetDriverEntryPointByVersion(name, &function, version,
                                                       cudaEnableLegacyStream, &found),
                      "cudaGetDriverEntryPointByVersion");
        if (function == nullptr) {
            fail(Reason::no_cuda_device,
                 {"the NVIDIA driver lacks ", name, "; install one for CUDA 12.5 or later"});
        }
        return reinterpret_cast<Function*>(function);
    }
};

struct Driver {
    // clang-format off
    PFN_cuCtxGetCurrent_v4000 current_context = DriverFunction{"cuCtxGetCurrent", 4000};
    PFN_cuCtxGetId_v12000 context_id = DriverFunction{"cuCtxGetId", 12000};
    PFN_cuCtxPushCurrent_v4000 push_context = DriverFunction{"cuCtxPushCurrent", 4000};
    PFN_cuCtxPopCurrent_v4000 pop_context = DriverFunction{"cuCtxPopCurrent", 4000};
    PFN_cuDevicePrimaryCtxGetState_v7000 primary_state = DriverFunction{"cuDevicePrimaryCtxGetState", 7000};
    PFN_cuDevicePrimaryCtxRetain_v7000 retain_primary = DriverFunction{"cuDevicePrimaryCtxRetain", 7000};
    PFN_cuDevicePrimaryCtxRelease_v11000 release_primary = DriverFunction{"cuDevicePrimaryCtxRelease", 11000};
    PFN_cuStreamGetCtx_v9020 stream_context = DriverFunction{"cuStreamGetCtx", 9020};

    // These are expected to fail on some machines. Unlike the runtime's forms, they then leave the
    // caller's cudaGetLastError as it was.
    CUresult (*gl_devices)(unsigned*, CUdevice*, unsigned, int) = DriverFunction{"cuGLGetDevices", 6050};
    PFN_cuMemHostRegister_v6050 lock_pages = DriverFunction{"cuMemHostRegister", 6050};
    PFN_cuMemHostUnregister_v4000 unlock_pages = DriverFunction{"cuMemHostUnregister", 4000};
    // clang-format on
};

/// Throws where there is no driver.
GLCU_LOCAL inline const Driver& driver() {
    static const Driver functions;
    return functions;
}

}  // namespace glcu::detail
