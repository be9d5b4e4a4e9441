#pragma once

// Controls a fake libEGL.so.1 that has only the device extensions.

#include <array>
#include <optional>
#include <vector>

namespace fake_egl {

struct Device {
    /// Whether it lists EGL_NV_device_cuda.
    bool nvidia = true;
    /// With a value, it lists EGL_EXT_device_persistent_id.
    std::optional<std::array<char, 16>> uuid{};
    /// The value of EGL_CUDA_DEVICE_NV. Without one, that query fails.
    std::optional<int> cuda_device{};
};

/// Sets the devices. With no list, eglGetProcAddress finds none of the device functions.
void configure(std::optional<std::vector<Device>> devices);

/// The EGLDeviceEXT at `index`.
void* handle(int index);

}  // namespace fake_egl
