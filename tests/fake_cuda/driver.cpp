// The driver API's devices and contexts, and the lookup of driver functions by name.

#include <cstdio>
#include <string_view>
#include <utility>

#include "fake_cuda/calls.hpp"
#include "fake_cuda/modules.hpp"

namespace fake_cuda {
namespace {

CUcontext handle_of(Context* context) { return reinterpret_cast<CUcontext>(context); }
Context* context_of(CUcontext handle) { return reinterpret_cast<Context*>(handle); }

/// The context of `handle`, or the current context if `handle` is null.
Context& active_context(CUcontext handle = nullptr) {
    Context* context = handle != nullptr ? context_of(handle) : this_thread().context();
    require(context != nullptr, cudaErrorDeviceUninitialized);
    require(context->id != 0, cudaErrorContextIsDestroyed);
    return *context;
}

void push(Context& context) {
    ThreadState& thread = this_thread();
    ++thread.top;
    thread.context() = &context;
}

Context* pop() {
    ThreadState& thread = this_thread();
    Context* context = std::exchange(thread.context(), nullptr);
    require(context != nullptr, cudaErrorDeviceUninitialized);
    if (thread.top > 0) --thread.top;
    return context;
}

CUresult device_get(CUdevice* device, int ordinal) {
    return driver_call([&] { *device = primary_context(ordinal).device; });
}

CUresult device_get_name(char* name, int capacity, CUdevice device) {
    return driver_call([&] {
        std::snprintf(name, static_cast<std::size_t>(capacity), "%s", properties_of(device).name);
    });
}

CUresult device_get_uuid(CUuuid* uuid, CUdevice device) {
    return driver_call([&] { *uuid = properties_of(device).uuid; });
}

CUresult device_total_mem(std::size_t* bytes, CUdevice device) {
    return driver_call([&] { *bytes = properties_of(device).totalGlobalMem; });
}

/// Every attribute but the compute capability is taken for a limit, and is 1024.
CUresult device_get_attribute(int* value, CUdevice_attribute which, CUdevice device) {
    return driver_call([&] {
        const cudaDeviceProp properties = properties_of(device);
        *value = 1024;
        if (which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) *value = properties.major;
        if (which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR) *value = properties.minor;
    });
}

CUresult ctx_synchronize() {
    return driver_call([] { wait_for(active_context()); });
}

/// The event then counts as reached, because the work that it stands for has been run.
CUresult ctx_record_event(CUcontext handle, CUevent event) {
    return driver_call([&] {
        const Context& context = active_context(handle);
        for (const auto& [serial, stream] : state().streams) {
            if (stream->context != &context) continue;
            refuse_if_captured(*stream);
            run(*stream);
        }
        find(state().events, event).mark = {};
    });
}

CUresult ctx_create(CUcontext* handle, CUctxCreateParams* /*parameters*/, unsigned /*flags*/,
                    CUdevice device) {
    return driver_call([&] {
        state().created_contexts.push_back({.device = primary_context(device).device});
        push(activate(state().created_contexts.back()));
        *handle = handle_of(this_thread().context());
    });
}

CUresult ctx_destroy(CUcontext handle) {
    return driver_call(
        [&] {
            deactivate(active_context(handle));
            if (this_thread().context() == context_of(handle)) pop();
        },
        Effect::releases);
}

CUresult ctx_get_current(CUcontext* handle) {
    return driver_call([&] { *handle = handle_of(this_thread().context()); });
}

CUresult ctx_set_current(CUcontext handle) {
    return driver_call([&] { this_thread().context() = context_of(handle); });
}

CUresult ctx_get_device(CUdevice* device) {
    return driver_call([&] { *device = active_context().device; });
}

CUresult ctx_get_id(CUcontext handle, unsigned long long* id) {
    return driver_call([&] { *id = active_context(handle).id; });
}

CUresult ctx_push_current(CUcontext handle) {
    return driver_call([&] {
        require(handle != nullptr);
        push(*context_of(handle));
    });
}

CUresult ctx_pop_current(CUcontext* handle) {
    return driver_call(
        [&] {
            Context* context = pop();
            if (handle != nullptr) *handle = handle_of(context);
        },
        Effect::releases);
}

CUresult primary_ctx_get_state(CUdevice device, unsigned* flags, int* active) {
    return driver_call([&] {
        *flags = 0;
        *active = primary_context(device).id != 0 ? 1 : 0;
    });
}

CUresult primary_ctx_retain(CUcontext* handle, CUdevice device) {
    return driver_call([&] {
        Context& context = activate(primary_context(device));
        ++context.retains;
        *handle = handle_of(&context);
    });
}

CUresult primary_ctx_release(CUdevice device) {
    return driver_call(
        [&] {
            Context& context = primary_context(device);
            require(expect(context.retains > 0, "a release without a retain"),
                    cudaErrorDeviceUninitialized);
            --context.retains;
        },
        Effect::releases);
}

CUresult stream_get_ctx(CUstream stream, CUcontext* handle) {
    return driver_call([&] { *handle = handle_of(find_stream(stream)->context); });
}

/// From CUDA 12.5 on, looking up cuStreamGetCtx gives this version.
CUresult stream_get_ctx_v2(CUstream stream, CUcontext* handle, CUgreenCtx* green) {
    *green = nullptr;
    return stream_get_ctx(stream, handle);
}

/// Mesa cannot import the fake runtime's memory, so the first call of an export fails.
CUresult mem_get_granularity(std::size_t* /*bytes*/, const CUmemAllocationProp* /*properties*/,
                             CUmemAllocationGranularity_flags /*kind*/) {
    return driver_call([] { require(false, cudaErrorNotSupported); });
}

template <class Function>
void* erased(Function* function) {
    return reinterpret_cast<void*>(function);
}

CUresult get_proc_address(const char* symbol, void** function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult* result);

/// Like NVIDIA's driver, it fails the call if `version` is newer than the driver.
void* entry_point(std::string_view symbol, int version) {
    require(version <= state().settings.driver_version);
    for (const std::string_view exporting :
         {"cuMemGetAllocationGranularity", "cuMemCreate", "cuMemRelease", "cuMemAddressReserve",
          "cuMemAddressFree", "cuMemMap", "cuMemUnmap", "cuMemSetAccess",
          "cuMemExportToShareableHandle"}) {
        if (symbol == exporting) return erased(mem_get_granularity);
    }
    const auto table = std::to_array<std::pair<std::string_view, void*>>({
        {"cuCtxCreate", erased(ctx_create)},
        {"cuCtxDestroy", erased(ctx_destroy)},
        {"cuCtxGetCurrent", erased(ctx_get_current)},
        {"cuCtxGetDevice", erased(ctx_get_device)},
        {"cuCtxGetId", erased(ctx_get_id)},
        {"cuCtxPopCurrent", erased(ctx_pop_current)},
        {"cuCtxPushCurrent", erased(ctx_push_current)},
        {"cuCtxRecordEvent", erased(ctx_record_event)},
        {"cuCtxSetCurrent", erased(ctx_set_current)},
        {"cuCtxSynchronize", erased(ctx_synchronize)},
        {"cuDeviceGet", erased(device_get)},
        {"cuDeviceGetAttribute", erased(device_get_attribute)},
        {"cuDeviceGetName", erased(device_get_name)},
        {"cuDeviceGetUuid", erased(device_get_uuid)},
        {"cuDevicePrimaryCtxGetState", erased(primary_ctx_get_state)},
        {"cuDevicePrimaryCtxRelease", erased(primary_ctx_release)},
        {"cuDevicePrimaryCtxRetain", erased(primary_ctx_retain)},
        {"cuDeviceTotalMem", erased(device_total_mem)},
        {"cuGLGetDevices", erased(gl_get_devices)},
        {"cuGetProcAddress", erased(get_proc_address)},
        {"cuMemHostRegister", erased(mem_host_register)},
        {"cuMemHostUnregister", erased(mem_host_unregister)},
        {"cuStreamGetCtx", version < 12050 ? erased(stream_get_ctx) : erased(stream_get_ctx_v2)},
    });
    for (const auto& [name, function] : table) {
        if (name == symbol) return function;
    }
    return module_entry_point(symbol);
}

CUresult get_proc_address(const char* symbol, void** function, int version, cuuint64_t /*flags*/,
                          CUdriverProcAddressQueryResult* result) {
    return driver_call([&] {
        *function = entry_point(symbol, version);
        if (result == nullptr) return;
        *result = *function != nullptr ? CU_GET_PROC_ADDRESS_SUCCESS
                                       : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    });
}

}  // namespace
}  // namespace fake_cuda

cudaError_t cudaGetDriverEntryPointByVersion(const char* symbol, void** function, unsigned version,
                                             unsigned long long /*flags*/,
                                             cudaDriverEntryPointQueryResult* result) {
    return fake_cuda::call([&] {
        *function = fake_cuda::entry_point(symbol, static_cast<int>(version));
        if (result == nullptr) return;
        *result =
            *function != nullptr ? cudaDriverEntryPointSuccess : cudaDriverEntryPointSymbolNotFound;
    });
}
