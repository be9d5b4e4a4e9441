#pragma once

// Finds the EGL device that is the same GPU as a CUDA device, for programs without a window.

#include "glcu/detail/gl/egl_devices.hpp"

namespace glcu {

/// An EGLDeviceEXT, declared without EGL's headers. It converts to EGLDeviceEXT implicitly.
using EglDevice = detail::no_adl::OpaqueEglDevice*;

/// The EGL device for the CUDA device `cuda_device`, numbered as for cudaSetDevice. A GL context
/// that is created on it can share memory with that CUDA device directly.
///
///     EGLDisplay display =
///         eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, glcu::egl_device(0), nullptr);
///
/// EGL orders its devices differently from CUDA, and CUDA_VISIBLE_DEVICES does not affect that
/// order, so the same number can mean another GPU. This function compares the devices' UUIDs, or
/// with older drivers asks for EGL_CUDA_DEVICE_NV.
///
/// It needs no GL context and creates no CUDA context. It loads libEGL.so.1 if the program has not.
/// Throws Reason::no_cuda_device if there is no such CUDA device, and Reason::no_egl_device if EGL
/// is missing or does not list that GPU. On Windows, where NVIDIA has no EGL, it always throws.
[[nodiscard]] inline EglDevice egl_device(int cuda_device,
                                          SourceLocation where = SourceLocation::current()) {
    return detail::located(where, [&] { return detail::find_egl_device(cuda_device).handle; });
}

/// The position of egl_device(cuda_device) in the list from eglQueryDevicesEXT. It is for libraries
/// that select a GPU by that index, such as ModernGL and MuJoCo. Throws like egl_device().
[[nodiscard]] inline int egl_device_index(int cuda_device,
                                          SourceLocation where = SourceLocation::current()) {
    return detail::located(where, [&] { return detail::find_egl_device(cuda_device).index; });
}

}  // namespace glcu
