// The driver API's modules and launches.

#include "fake_cuda/modules.hpp"

#include <cstring>
#include <utility>

#include "fake_cuda/calls.hpp"

namespace fake_cuda {
namespace {

constexpr const char* scale_name = "scale";
constexpr Serial scale_handle = 1;
constexpr std::size_t scale_bytes = sizeof(double) + sizeof(float);

std::vector<ScaleArguments>& recorded_launches() {
    static std::vector<ScaleArguments> launches;
    return launches;
}

CUresult module_load(CUmodule* loaded, const void* /*image*/, unsigned /*count*/,
                     CUjit_option* /*options*/, void** /*values*/) {
    return driver_call([&] { *loaded = to_handle<CUmodule>(next_serial()); });
}

CUresult module_unload(CUmodule /*loaded*/) {
    return driver_call([] {}, Effect::releases);
}

CUresult module_get_function(CUfunction* kernel, CUmodule /*loaded*/, const char* name) {
    return driver_call([&] {
        require(std::string_view{name} == scale_name, cudaErrorSymbolNotFound);
        *kernel = to_handle<CUfunction>(scale_handle);
    });
}

CUresult module_get_function_count(unsigned* count, CUmodule /*loaded*/) {
    return driver_call([&] { *count = 1; });
}

CUresult module_enumerate_functions(CUfunction* kernels, unsigned count, CUmodule /*loaded*/) {
    return driver_call([&] {
        require(count >= 1);
        *kernels = to_handle<CUfunction>(scale_handle);
    });
}

CUresult func_get_name(const char** name, CUfunction /*kernel*/) {
    return driver_call([&] { *name = scale_name; });
}

CUresult func_get_param_info(CUfunction /*kernel*/, std::size_t index, std::size_t* offset,
                             std::size_t* size) {
    return driver_call([&] {
        require(index < 2);
        *offset = index == 0 ? 0 : sizeof(double);
        *size = index == 0 ? sizeof(double) : sizeof(float);
    });
}

CUresult func_get_attribute(int* value, CUfunction_attribute which, CUfunction /*kernel*/) {
    return driver_call(
        [&] { *value = which == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? 256 : 0; });
}

CUresult launch_kernel(CUfunction /*kernel*/, unsigned /*grid_x*/, unsigned /*grid_y*/,
                       unsigned /*grid_z*/, unsigned /*block_x*/, unsigned /*block_y*/,
                       unsigned /*block_z*/, unsigned /*shared_bytes*/, CUstream /*stream*/,
                       void** pointers, void** extra) {
    return driver_call([&] {
        require((pointers == nullptr) != (extra == nullptr));
        ScaleArguments given;
        if (pointers != nullptr) {
            std::memcpy(&given.value, pointers[0], sizeof given.value);
            std::memcpy(&given.factor, pointers[1], sizeof given.factor);
        } else {
            require(extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER &&
                    extra[2] == CU_LAUNCH_PARAM_BUFFER_SIZE &&
                    *static_cast<std::size_t*>(extra[3]) == scale_bytes);
            std::memcpy(static_cast<void*>(&given), extra[1], scale_bytes);
        }
        recorded_launches().push_back(given);
    });
}

}  // namespace

std::vector<ScaleArguments> take_launches() {
    const std::scoped_lock lock{state().mutex};
    return std::exchange(recorded_launches(), {});
}

void* module_entry_point(std::string_view symbol) {
    const auto table = std::to_array<std::pair<std::string_view, void*>>({
        {"cuFuncGetAttribute", reinterpret_cast<void*>(func_get_attribute)},
        {"cuFuncGetName", reinterpret_cast<void*>(func_get_name)},
        {"cuFuncGetParamInfo", reinterpret_cast<void*>(func_get_param_info)},
        {"cuLaunchKernel", reinterpret_cast<void*>(launch_kernel)},
        {"cuModuleEnumerateFunctions", reinterpret_cast<void*>(module_enumerate_functions)},
        {"cuModuleGetFunction", reinterpret_cast<void*>(module_get_function)},
        {"cuModuleGetFunctionCount", reinterpret_cast<void*>(module_get_function_count)},
        {"cuModuleLoadDataEx", reinterpret_cast<void*>(module_load)},
        {"cuModuleUnload", reinterpret_cast<void*>(module_unload)},
    });
    for (const auto& [name, function] : table) {
        if (name == symbol) return function;
    }
    return nullptr;
}

}  // namespace fake_cuda
