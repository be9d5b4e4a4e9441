#include "common/headless.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <initializer_list>
#include <span>

namespace {

bool start_on(EGLDeviceEXT device) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
    eglBindAPI(EGL_OPENGL_API);
    const EGLint version[]{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    return context != EGL_NO_CONTEXT &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
}

}  // namespace

bool start_headless_gl(int cuda_device) {
    const auto list =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto ask = reinterpret_cast<PFNEGLQUERYDEVICEATTRIBEXTPROC>(
        eglGetProcAddress("eglQueryDeviceAttribEXT"));
    constexpr EGLint most = 32;
    EGLDeviceEXT devices[most]{};
    EGLint count = 0;
    if (list == nullptr || ask == nullptr || list(most, devices, &count) == EGL_FALSE) return false;

    for (const bool any : {false, true}) {
        for (EGLDeviceEXT device : std::span{devices, static_cast<unsigned>(count)}) {
            EGLAttrib ordinal = -1;
            ask(device, EGL_CUDA_DEVICE_NV, &ordinal);
            if ((any || ordinal == cuda_device) && start_on(device)) return true;
        }
    }
    return false;
}
