#include "fake_egl.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace fake_egl {
namespace {

std::optional<std::vector<Device>> listed;

const Device& device_of(EGLDeviceEXT device) { return *static_cast<const Device*>(device); }

EGLBoolean query_devices(EGLint capacity, EGLDeviceEXT* devices, EGLint* count) {
    *count = static_cast<EGLint>(listed->size());
    if (devices == nullptr) return EGL_TRUE;
    if (capacity <= 0) return EGL_FALSE;
    *count = std::min(*count, capacity);
    for (int i = 0; i < *count; ++i) devices[i] = handle(i);
    return EGL_TRUE;
}

const char* query_string(EGLDeviceEXT device, EGLint name) {
    if (name != EGL_EXTENSIONS) return nullptr;
    if (device_of(device).uuid) {
        return device_of(device).nvidia ? "EGL_NV_device_cuda EGL_EXT_device_persistent_id"
                                        : "EGL_EXT_device_drm EGL_EXT_device_persistent_id";
    }
    return device_of(device).nvidia ? "EGL_EXT_device_drm EGL_NV_device_cuda" : "";
}

EGLBoolean query_attribute(EGLDeviceEXT device, EGLint name, EGLAttrib* value) {
    if (name != EGL_CUDA_DEVICE_NV || !device_of(device).cuda_device) return EGL_FALSE;
    *value = *device_of(device).cuda_device;
    return EGL_TRUE;
}

EGLBoolean query_binary(EGLDeviceEXT device, EGLint name, EGLint capacity, void* value,
                        EGLint* size) {
    if (name != EGL_DEVICE_UUID_EXT || !device_of(device).uuid || capacity < 16) return EGL_FALSE;
    std::ranges::copy(*device_of(device).uuid, static_cast<char*>(value));
    *size = 16;
    return EGL_TRUE;
}

/// Compiles only if `function` has the type that EGL's header gives it.
template <class Pointer>
__eglMustCastToProperFunctionPointerType as_proc(Pointer function) {
    return reinterpret_cast<__eglMustCastToProperFunctionPointerType>(function);
}

}  // namespace

void configure(std::optional<std::vector<Device>> devices) { listed = std::move(devices); }

void* handle(int index) { return &listed->at(static_cast<std::size_t>(index)); }

}  // namespace fake_egl

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* procname) {
    namespace fake = fake_egl;
    const std::string_view name{procname};
    if (!fake::listed) return nullptr;
    if (name == "eglQueryDevicesEXT")
        return fake::as_proc<PFNEGLQUERYDEVICESEXTPROC>(fake::query_devices);
    if (name == "eglQueryDeviceStringEXT")
        return fake::as_proc<PFNEGLQUERYDEVICESTRINGEXTPROC>(fake::query_string);
    if (name == "eglQueryDeviceAttribEXT")
        return fake::as_proc<PFNEGLQUERYDEVICEATTRIBEXTPROC>(fake::query_attribute);
    if (name == "eglQueryDeviceBinaryEXT")
        return fake::as_proc<PFNEGLQUERYDEVICEBINARYEXTPROC>(fake::query_binary);
    return nullptr;
}
