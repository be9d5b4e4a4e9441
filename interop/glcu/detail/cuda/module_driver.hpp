#pragma once

// The driver functions behind Module and Kernel.

#include "glcu/detail/cuda/driver.hpp"

namespace glcu::detail {

struct ModuleDriver {
    // clang-format off
    NoThrowDriverFunction<PFN_cuCtxSynchronize_v2000> wait_for_context{"cuCtxSynchronize", 2000};
    DriverFunction<PFN_cuModuleLoadDataEx_v2010> load{"cuModuleLoadDataEx", 2010};
    NoThrowDriverFunction<PFN_cuModuleUnload_v2000> unload{"cuModuleUnload", 2000};
    DriverFunction<PFN_cuModuleGetFunction_v2000> find_kernel{"cuModuleGetFunction", 2000};
    DriverFunction<PFN_cuModuleGetGlobal_v3020> find_global{"cuModuleGetGlobal", 3020};
    DriverFunction<PFN_cuFuncGetAttribute_v2020> kernel_attribute{"cuFuncGetAttribute", 2020};
    DriverFunction<PFN_cuFuncSetAttribute_v9000> set_kernel_attribute{"cuFuncSetAttribute", 9000};
    DriverFunction<PFN_cuLaunchKernel_v4000> launch{"cuLaunchKernel", 4000};

    // These came after CUDA 12.0, so older toolkits have no PFN types for them.
    DriverFunction<CUresult (*)(const char**, CUfunction)> kernel_name{"cuFuncGetName", 12030};
    DriverFunction<CUresult (*)(unsigned*, CUmodule)> count_kernels{"cuModuleGetFunctionCount", 12040};
    DriverFunction<CUresult (*)(CUfunction*, unsigned, CUmodule)> list_kernels{"cuModuleEnumerateFunctions", 12040};
    DriverFunction<CUresult (*)(CUfunction, size_t, size_t*, size_t*)> parameter{"cuFuncGetParamInfo", 12040};
    // clang-format on
};

/// Throws if there is no driver.
GLCU_LOCAL inline const ModuleDriver& module_driver() {
    static const ModuleDriver functions{};
    return functions;
}

}  // namespace glcu::detail
