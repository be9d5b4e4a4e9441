#include "viewer/window/headless_context.hpp"

#include "viewer/window/shared_library.hpp"

#include <glcu/egl_device.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <vector>

namespace glcu::viewer {

struct HeadlessContext::Egl {
    SharedLibrary library{"libEGL.so.1", "libegl1", Reason::no_egl_device};
    // NOLINTBEGIN(readability-identifier-naming)
    GLCU_IMPORT(library, eglBindAPI);
    GLCU_IMPORT(library, eglCreateContext);
    GLCU_IMPORT(library, eglDestroyContext);
    GLCU_IMPORT(library, eglGetPlatformDisplay);
    GLCU_IMPORT(library, eglGetProcAddress);
    GLCU_IMPORT(library, eglInitialize);
    GLCU_IMPORT(library, eglMakeCurrent);
    GLCU_IMPORT(library, eglReleaseThread);
    // NOLINTEND(readability-identifier-naming)

    [[nodiscard]] std::vector<EGLDeviceEXT> devices(std::optional<int> cuda_device) const {
        const auto query =
            reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
        EGLint count = 0;
        if (query == nullptr || query(0, nullptr, &count) != EGL_TRUE || count == 0) return {};
        std::vector<EGLDeviceEXT> found(static_cast<std::size_t>(count));
        query(count, found.data(), &count);
        try {
            if (cuda_device) found.insert(found.begin(), glcu::egl_device(*cuda_device));
        } catch (const Error& error) {
            // Any other device will do: the pictures then take the copy route, with a notice.
            if (error.reason() != Reason::no_egl_device) throw;
        }
        return found;
    }
};

// The display is never terminated, because EGL hands the same one to every user of the device.
HeadlessContext::HeadlessContext(std::optional<int> cuda_device) : egl_{std::make_unique<Egl>()} {
    constexpr std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION,
                                            5, EGL_NONE};
    for (EGLDeviceEXT device : egl_->devices(cuda_device)) {
        display_ = egl_->eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (egl_->eglInitialize(display_, nullptr, nullptr) != EGL_TRUE) continue;
        egl_->eglBindAPI(EGL_OPENGL_API);
        context_ =
            egl_->eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        if (context_ == EGL_NO_CONTEXT) continue;
        if (egl_->eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE) {
            return;
        }
        egl_->eglDestroyContext(display_, context_);
    }
    detail::fail(Reason::no_egl_device,
                 "the viewer cannot draw without a window, because no EGL device offers OpenGL "
                 "4.5; install the GPU's OpenGL driver, or Mesa (libegl-mesa0 and "
                 "libgl1-mesa-dri)");
}

HeadlessContext::~HeadlessContext() {
    if (detail::drivers_are_gone()) return;
    egl_->eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    egl_->eglDestroyContext(display_, context_);
    egl_->eglReleaseThread();
}

}  // namespace glcu::viewer
