#pragma once

// The driver functions for contexts, devices and page-locked memory. Every CUDA 12 driver has them.

#include "glcu/detail/cuda/driver_function.hpp"

namespace glcu::detail {

struct Driver {
    // clang-format off
    NoThrowDriverFunction<PFN_cuCtxGetCurrent_v4000> current_context{"cuCtxGetCurrent", 4000};
    NoThrowDriverFunction<PFN_cuCtxGetId_v12000> context_id{"cuCtxGetId", 12000};
    NoThrowDriverFunction<PFN_cuCtxPushCurrent_v4000> push_context{"cuCtxPushCurrent", 4000};
    NoThrowDriverFunction<PFN_cuCtxPopCurrent_v4000> pop_context{"cuCtxPopCurrent", 4000};
    DriverFunction<PFN_cuDevicePrimaryCtxGetState_v7000> primary_state{"cuDevicePrimaryCtxGetState", 7000};
    DriverFunction<PFN_cuDevicePrimaryCtxRetain_v7000> retain_primary{"cuDevicePrimaryCtxRetain", 7000};
    NoThrowDriverFunction<PFN_cuDevicePrimaryCtxRelease_v11000> release_primary{"cuDevicePrimaryCtxRelease", 11000};
    DriverFunction<PFN_cuStreamGetCtx_v9020> stream_context{"cuStreamGetCtx", 9020};

    DriverFunction<PFN_cuDeviceGetName_v2000> device_name{"cuDeviceGetName", 2000};
    DriverFunction<PFN_cuDeviceGetUuid_v11040> device_uuid{"cuDeviceGetUuid", 11040};
    DriverFunction<PFN_cuDeviceTotalMem_v3020> device_memory{"cuDeviceTotalMem", 3020};
    DriverFunction<PFN_cuDeviceGetAttribute_v2000> device_attribute{"cuDeviceGetAttribute", 2000};

    // These are expected to fail on some machines, and glcu then takes another path. Unlike their
    // runtime equivalents, they leave the caller's cudaGetLastError unchanged when they fail.
    DriverFunction<CUresult (*)(unsigned*, CUdevice*, unsigned, int)> gl_devices{"cuGLGetDevices", 6050};
    NoThrowDriverFunction<PFN_cuMemHostRegister_v6050> lock_pages{"cuMemHostRegister", 6050};
    NoThrowDriverFunction<PFN_cuMemHostUnregister_v4000> unlock_pages{"cuMemHostUnregister", 4000};
    // clang-format on
};

/// Throws if there is no driver.
GLCU_LOCAL inline const Driver& driver() {
    static const Driver functions{};
    return functions;
}

}  // namespace glcu::detail
