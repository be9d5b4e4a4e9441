#pragma once

// Lists EGL's devices and matches them with CUDA's, without EGL's headers and without linking EGL.

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "glcu/detail/cuda/primary_context.hpp"

#if !defined(_WIN32)
#include <dlfcn.h>
#endif

namespace glcu::detail {

namespace no_adl {
struct OpaqueEglDevice;
}  // namespace no_adl

/// eglGetProcAddress.
using EglLookup = void* (*)(const char*);

[[noreturn]] inline void fail_egl(int cuda_device, const Text& cause) {
    fail(Reason::no_egl_device,
         {"cannot find the EGL device of CUDA device ", cuda_device, ": ", cause});
}

/// The library is never closed, because device handles are valid only while it is loaded.
inline EglLookup load_egl(int cuda_device) {
#if defined(_WIN32)
    fail_egl(cuda_device, "NVIDIA's driver for Windows has no EGL; create the context with WGL");
#else
    void* library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_LOCAL);
    void* lookup = library == nullptr ? nullptr : dlsym(library, "eglGetProcAddress");
    if (lookup == nullptr) {
        const char* cause = dlerror();
        fail_egl(cuda_device, {"EGL cannot be loaded (", cause == nullptr ? "libEGL.so.1" : cause,
                               "); install it, which is the package libegl1 on Debian and Ubuntu"});
    }
    return reinterpret_cast<EglLookup>(lookup);
#endif
}

/// EGL's device extensions. A function that this EGL lacks is null.
class EglDeviceQueries {
public:
    explicit EglDeviceQueries(EglLookup lookup)
        : query_devices_{reinterpret_cast<QueryDevices>(lookup("eglQueryDevicesEXT"))},
          query_string_{reinterpret_cast<QueryString>(lookup("eglQueryDeviceStringEXT"))},
          query_attribute_{reinterpret_cast<QueryAttribute>(lookup("eglQueryDeviceAttribEXT"))},
          query_binary_{reinterpret_cast<QueryBinary>(lookup("eglQueryDeviceBinaryEXT"))} {}

    [[nodiscard]] bool can_list() const {
        return query_devices_ != nullptr && query_string_ != nullptr && query_attribute_ != nullptr;
    }

    [[nodiscard]] std::vector<void*> list() const {
        std::int32_t count = 0;
        if (query_devices_(0, nullptr, &count) == 0 || count <= 0) return {};
        std::vector<void*> devices(static_cast<size_t>(count));
        if (query_devices_(count, devices.data(), &count) == 0) return {};
        devices.resize(static_cast<size_t>(count));
        return devices;
    }

    /// Whether NVIDIA's driver provides the device. Mesa may list the same GPU a second time, but
    /// its contexts cannot share memory with CUDA.
    [[nodiscard]] bool supports_cuda(void* device) const {
        return has_extension(device, "EGL_NV_device_cuda");
    }

    /// The UUID decides if the device has one, because it does not depend on how
    /// CUDA_VISIBLE_DEVICES and CUDA_DEVICE_ORDER number the GPUs.
    [[nodiscard]] bool is_same_gpu(void* device, int cuda_device, const CUuuid& cuda_uuid) const {
        CUuuid uuid{};
        constexpr std::int32_t uuid_bytes = sizeof uuid.bytes;
        std::int32_t size = 0;
        if (query_binary_ != nullptr && has_extension(device, "EGL_EXT_device_persistent_id") &&
            query_binary_(device, egl_device_uuid_ext, uuid_bytes, uuid.bytes, &size) != 0 &&
            size == uuid_bytes) {
            return std::memcmp(uuid.bytes, cuda_uuid.bytes, sizeof uuid.bytes) == 0;
        }
        // This query fails for a GPU that is hidden from CUDA.
        std::intptr_t ordinal = -1;
        return query_attribute_(device, egl_cuda_device_nv, &ordinal) != 0 &&
               ordinal == cuda_device;
    }

private:
    using QueryDevices = unsigned (*)(std::int32_t, void**, std::int32_t*);
    using QueryString = const char* (*)(void*, std::int32_t);
    using QueryAttribute = unsigned (*)(void*, std::int32_t, std::intptr_t*);
    using QueryBinary = unsigned (*)(void*, std::int32_t, std::int32_t, void*, std::int32_t*);

    enum : std::int32_t {
        egl_extensions = 0x3055,
        egl_cuda_device_nv = 0x323A,
        egl_device_uuid_ext = 0x335C,
    };

    [[nodiscard]] bool has_extension(void* device, const char* name) const {
        const char* names = query_string_(device, egl_extensions);
        if (names == nullptr) return false;
        return Text{" ", names, " "}.str().find(Text{" ", name, " "}.str()) != std::string::npos;
    }

    QueryDevices query_devices_;
    QueryString query_string_;
    QueryAttribute query_attribute_;
    QueryBinary query_binary_;
};

struct FoundEglDevice {
    no_adl::OpaqueEglDevice* handle = nullptr;
    int index = 0;
};

inline FoundEglDevice find_egl_device(int cuda_device) {
    require_device(cuda_device);
    CUuuid uuid{};
    detail::check(driver().device_uuid(&uuid, cuda_device), "cuDeviceGetUuid");

    const EglDeviceQueries egl{load_egl(cuda_device)};
    const char* const install_driver =
        "; install the OpenGL libraries of the NVIDIA driver, and in a container add \"graphics\" "
        "to NVIDIA_DRIVER_CAPABILITIES";
    if (!egl.can_list()) {
        fail_egl(cuda_device, {"this EGL lacks EGL_EXT_device_base", install_driver});
    }
    int index = 0;
    int nvidia_devices = 0;
    for (void* device : egl.list()) {
        if (egl.supports_cuda(device)) {
            if (egl.is_same_gpu(device, cuda_device, uuid)) {
                return {static_cast<no_adl::OpaqueEglDevice*>(device), index};
            }
            ++nvidia_devices;
        }
        ++index;
    }
    if (nvidia_devices == 0) {
        fail_egl(cuda_device,
                 {"EGL lists no NVIDIA GPU (its devices: ", index, ")", install_driver});
    }
    fail_egl(cuda_device, {"EGL lists only other NVIDIA GPUs (", nvidia_devices,
                           "); this one may be a MIG instance or have no graphics support, so "
                           "choose another CUDA device"});
}

}  // namespace glcu::detail
