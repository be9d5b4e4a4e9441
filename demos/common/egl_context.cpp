#include "common/egl_context.hpp"

#include "common/errors.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <mutex>
#include <sstream>
#include <string>
#include <vector>

namespace demo {
namespace {

template <class Function>
Function extension(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

bool is_cuda_device(EGLDeviceEXT device, int ordinal) {
    const auto query = extension<PFNEGLQUERYDEVICEATTRIBEXTPROC>("eglQueryDeviceAttribEXT");
    EGLAttrib value = -1;
    return query != nullptr && query(device, EGL_CUDA_DEVICE_NV, &value) == EGL_TRUE &&
           value == ordinal;
}

std::vector<EGLDeviceEXT> devices_by_preference(std::optional<int> cuda_device) {
    const auto query = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    EGLint count = 0;
    if (query == nullptr || query(0, nullptr, &count) != EGL_TRUE || count == 0) return {};
    std::vector<EGLDeviceEXT> devices(static_cast<std::size_t>(count));
    query(count, devices.data(), &count);
    const auto match = std::ranges::find_if(devices, [&](EGLDeviceEXT device) {
        return cuda_device && is_cuda_device(device, *cuda_device);
    });
    if (match != devices.end()) std::rotate(devices.begin(), match, match + 1);
    return devices;
}

EGLenum api_of(GlVersion version) { return version.es ? EGL_OPENGL_ES_API : EGL_OPENGL_API; }

EGLContext create_context(EGLDisplay display, EGLContext share, const EglOptions& options) {
    const EGLint profile = options.compatibility ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
                                                 : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
    // OpenGL ES has no profiles, so its list ends early.
    const std::array<EGLint, 7> attributes{
        EGL_CONTEXT_MAJOR_VERSION,
        options.version.major,
        EGL_CONTEXT_MINOR_VERSION,
        options.version.minor,
        options.version.es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
        profile,
        EGL_NONE};
    if (eglInitialize(display, nullptr, nullptr) != EGL_TRUE) return EGL_NO_CONTEXT;
    eglBindAPI(api_of(options.version));
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, share, attributes.data());
}

}  // namespace

GlVersion default_gl_version() {
    const char* text = std::getenv("GLCU_GL_VERSION");
    if (text == nullptr) return {};
    GlVersion version;
    char dot = 0;
    if (!(std::istringstream{text} >> version.major >> dot >> version.minor) || dot != '.') {
        throw Unavailable{std::string{"GLCU_GL_VERSION is \""} + text +
                          "\", not a version such as 3.3"};
    }
    return version;
}

// The display is never terminated: EGL hands the same one to every context of the device.
struct EglContext::Handles {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext context = EGL_NO_CONTEXT;
    EGLenum api = EGL_OPENGL_API;

    Handles() = default;
    Handles(const Handles&) = delete;
    Handles(Handles&&) = delete;
    Handles& operator=(const Handles&) = delete;
    Handles& operator=(Handles&&) = delete;
    ~Handles() {
        if (context == EGL_NO_CONTEXT) return;
        if (eglGetCurrentContext() == context) release();
        eglDestroyContext(display, context);
    }
};

EglContext::EglContext(const EglOptions& options) : handles_{std::make_unique<Handles>()} {
    Handles& own = *handles_;
    own.api = api_of(options.version);
    if (options.share != nullptr) {
        own.display = options.share->handles_->display;
        own.context = create_context(own.display, options.share->handles_->context, options);
    } else {
        for (EGLDeviceEXT device : devices_by_preference(options.cuda_device)) {
            own.display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
            own.context = create_context(own.display, EGL_NO_CONTEXT, options);
            if (own.context != EGL_NO_CONTEXT) break;
        }
    }
    if (own.context == EGL_NO_CONTEXT) {
        throw Unavailable{"no EGL device offers OpenGL " + std::to_string(options.version.major) +
                          "." + std::to_string(options.version.minor) +
                          "; install the GPU's OpenGL driver, or Mesa "
                          "(libegl-mesa0 and libgl1-mesa-dri)"};
    }
    make_current();
    // EGL's function pointers serve every context, and other threads may be calling through them.
    static std::once_flag loaded;
    std::call_once(loaded, [] {
        if (gladLoadGL(eglGetProcAddress) == 0) throw Unavailable{"cannot load OpenGL through EGL"};
    });
}

EglContext::EglContext(EglContext&&) noexcept = default;
EglContext& EglContext::operator=(EglContext&&) noexcept = default;
EglContext::~EglContext() = default;

void EglContext::make_current() const {
    eglBindAPI(handles_->api);
    if (eglMakeCurrent(handles_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, handles_->context) !=
        EGL_TRUE) {
        throw Unavailable{"cannot make the EGL context current on this thread"};
    }
}

void EglContext::release() noexcept {
    EGLDisplay display = eglGetCurrentDisplay();
    if (display != EGL_NO_DISPLAY) {
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
}

}  // namespace demo
