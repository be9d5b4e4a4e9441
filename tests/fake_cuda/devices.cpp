// Devices and their primary contexts, as the runtime sees them.

#include <string_view>

#include "fake_cuda/calls.hpp"

namespace fake_cuda {

Context& primary_context(int device) {
    require(state().settings.device_count > 0, cudaErrorNoDevice);
    require(device >= 0 && device < state().settings.device_count, cudaErrorInvalidDevice);
    return state().primaries.try_emplace(device, Context{.device = device}).first->second;
}

cudaDeviceProp properties_of(int device) {
    cudaDeviceProp properties{};
    properties.pciBusID = primary_context(device).device + 1;
    properties.uuid.bytes[15] = static_cast<char>(properties.pciBusID);
    std::string_view{"CUDA stand-in"}.copy(properties.name, sizeof properties.name - 1);
    properties.major = 9;
    properties.totalGlobalMem = device_bytes;
    return properties;
}

Context& activate(Context& context) {
    if (context.id == 0) context.id = next_serial();
    return context;
}

Context& current_context() {
    Context*& context = this_thread().context();
    if (context == nullptr) context = &primary_context(0);
    if (context == &primary_context(context->device)) activate(*context);
    require(context->id != 0, cudaErrorContextIsDestroyed);
    require_success(context->fault);
    return *context;
}

void deactivate(Context& context) {
    State& all = state();
    const auto owned = [&](const auto& entry) { return entry.second.context == &context; };
    std::erase_if(all.streams,
                  [&](const auto& entry) { return entry.second->context == &context; });
    std::erase_if(all.events, owned);
    std::erase_if(all.graphs, owned);
    std::erase_if(all.blocks, owned);
    std::erase_if(all.arrays, owned);
    std::erase_if(all.mipmapped_arrays, owned);
    std::erase_if(all.objects, owned);
    std::erase_if(all.resources, owned);
    context.id = 0;
    context.fault = cudaSuccess;
}

}  // namespace fake_cuda

namespace fake = fake_cuda;

namespace {

int current_device() {
    const fake::Context* context = fake::this_thread().context();
    return fake::primary_context(context != nullptr ? context->device : 0).device;
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) {
    return fake::call([&] {
        *count = fake::state().settings.device_count;
        fake::require(*count > 0, cudaErrorNoDevice);
    });
}

cudaError_t cudaGetDevice(int* device) {
    return fake::call([&] { *device = current_device(); });
}

cudaError_t cudaSetDevice(int device) {
    return fake::call(
        [&] { fake::this_thread().context() = &fake::activate(fake::primary_context(device)); });
}

cudaError_t cudaInitDevice(int device, unsigned /*device_flags*/, unsigned /*flags*/) {
    return fake::call([&] { fake::activate(fake::primary_context(device)); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    return fake::call([&] { *properties = fake::properties_of(device); });
}

cudaError_t cudaDriverGetVersion(int* version) {
    return fake::call([&] { *version = fake::state().settings.driver_version; });
}

cudaError_t cudaRuntimeGetVersion(int* version) {
    return fake::call([&] { *version = CUDART_VERSION; });
}

cudaError_t cudaDeviceSynchronize() {
    return fake::call([] {
        fake::Context& context = fake::current_context();
        for (const auto& [handle, stream] : fake::state().streams) {
            if (stream->context == &context) fake::refuse_if_captured(*stream);
        }
        fake::wait_for(context);
    });
}

cudaError_t cudaDeviceReset() {
    return fake::call([] {
        fake::deactivate(fake::primary_context(current_device()));
        fake::this_thread().last_error = cudaSuccess;
    });
}
