#pragma once

// Every call that depends on the operating system.

#include <dlfcn.h>
#include <unistd.h>

#include <cstddef>
#include <initializer_list>

namespace glcu::detail {

/// The two functions that glcu needs of EGL or GLX.
struct WindowSystem {
    const char* name = "";
    void* (*current_context)() = nullptr;
    void* (*find_function)(const char*) = nullptr;

    [[nodiscard]] bool has_current_context() const {
        return current_context != nullptr && current_context() != nullptr;
    }
};

/// Looks only in a library that the program has loaded already; dlsym(RTLD_DEFAULT) would miss one
/// that a toolkit opened privately. The handle is kept, so that the functions stay callable.
inline WindowSystem loaded_window_system(const char* name, const char* library, const char* current,
                                         const char* find) {
    void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) return {};
    return {name, reinterpret_cast<void* (*)()>(dlsym(handle, current)),
            reinterpret_cast<void* (*)(const char*)>(dlsym(handle, find))};
}

/// The window system whose context is current on this thread, or an empty one.
inline WindowSystem current_window_system() {
    const WindowSystem egl =
        loaded_window_system("EGL", "libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress");
    if (egl.has_current_context()) return egl;
    for (const char* library : {"libGLX.so.0", "libGL.so.1"}) {
        const WindowSystem glx =
            loaded_window_system("GLX", library, "glXGetCurrentContext", "glXGetProcAddressARB");
        if (glx.has_current_context()) return glx;
    }
    return {};
}

/// The file of the loaded library or program that `address` lies in, or "".
inline const char* file_holding(const void* address) {
    Dl_info info{};
    return dladdr(address, &info) != 0 && info.dli_fname != nullptr ? info.dli_fname : "";
}

/// libglvnd and Mesa answer a GL call without a context with zero, and do nothing else.
constexpr bool gl_calls_need_no_context = true;

inline bool runs_under_wsl() { return access("/dev/dxg", F_OK) == 0; }

inline size_t page_bytes() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace glcu::detail
