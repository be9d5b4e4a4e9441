#pragma once

// The driver functions behind Device, Module and Kernel. They have a table of their own, so that
// programs which only map resources never fetch them.

#include "glcu/detail/cuda/driver.hpp"

namespace glcu::detail {

struct ModuleDriver {
    // clang-format off
    PFN_cuDeviceGetName_v2000 device_name = DriverFunction{"cuDeviceGetName", 2000};
    PFN_cuDeviceTotalMem_v3020 device_memory = DriverFunction{"cuDeviceTotalMem", 3020};
    PFN_cuDeviceGetAttribute_v2000 device_attribute = DriverFunction{"cuDeviceGetAttribute", 2000};
    PFN_cuCtxSynchronize_v2000 wait_for_context = DriverFunction{"cuCtxSynchronize", 2000};
    PFN_cuModuleLoadDataEx_v2010 load = DriverFunction{"cuModuleLoadDataEx", 2010};
    PFN_cuModuleUnload_v2000 unload = DriverFunction{"cuModuleUnload", 2000};
    PFN_cuModuleGetFunction_v2000 find_kernel = DriverFunction{"cuModuleGetFunction", 2000};
    PFN_cuModuleGetGlobal_v3020 find_global = DriverFunction{"cuModuleGetGlobal", 3020};
    PFN_cuModuleGetFunctionCount_v12040 count_kernels = DriverFunction{"cuModuleGetFunctionCount", 12040};
    PFN_cuModuleEnumerateFunctions_v12040 list_kernels = DriverFunction{"cuModuleEnumerateFunctions", 12040};
    PFN_cuFuncGetName_v12030 kernel_name = DriverFunction{"cuFuncGetName", 12030};
    PFN_cuFuncGetParamInfo_v12040 parameter = DriverFunction{"cuFuncGetParamInfo", 12040};
    PFN_cuFuncGetAttribute_v2020 kernel_attribute = DriverFunction{"cuFuncGetAttribute", 2020};
    PFN_cuFuncSetAttribute_v9000 set_kernel_attribute = DriverFunction{"cuFuncSetAttribute", 9000};
    PFN_cuLaunchKernel_v4000 launch = DriverFunction{"cuLaunchKernel", 4000};
    // clang-format on
};

/// Throws where there is no driver.
GLCU_LOCAL inline const ModuleDriver& module_driver() {
    static const ModuleDriver functions;
    return functions;
}

}  // namespace glcu::detail
