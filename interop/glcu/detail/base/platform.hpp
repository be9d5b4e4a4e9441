#pragma once

// Every call that depends on the operating system.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <string>

#if defined(_WIN32)
#include <share.h>

// <windows.h> declares the same, but would give every user of glcu its macros.
// NOLINTBEGIN
#if defined(NO_STRICT)
#define GLCU_WIN32_MODULE void*
#else
#define GLCU_WIN32_MODULE struct HINSTANCE__*
#endif
extern "C" {
union _LARGE_INTEGER;
__declspec(dllimport) GLCU_WIN32_MODULE __stdcall GetModuleHandleA(const char*);
__declspec(dllimport) int __stdcall GetModuleHandleExA(unsigned long, const char*,
                                                       GLCU_WIN32_MODULE*);
__declspec(dllimport) unsigned long __stdcall GetModuleFileNameA(GLCU_WIN32_MODULE, char*,
                                                                 unsigned long);
__declspec(dllimport) long long(__stdcall* __stdcall GetProcAddress(GLCU_WIN32_MODULE,
                                                                    const char*))();
__declspec(dllimport) int __stdcall QueryPerformanceCounter(_LARGE_INTEGER*);
__declspec(dllimport) int __stdcall QueryPerformanceFrequency(_LARGE_INTEGER*);
}
#undef GLCU_WIN32_MODULE
// NOLINTEND
#else
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#include <ctime>
#endif

namespace glcu::detail {

/// The two functions that glcu needs of EGL, GLX or WGL.
struct WindowSystem {
    const char* name = "";
    void* (*current_context)() = nullptr;
    void* (*find_function)(const char*) = nullptr;

    [[nodiscard]] bool has_current_context() const {
        return current_context != nullptr && current_context() != nullptr;
    }
};

#if defined(_WIN32)

static_assert(sizeof(void*) == 8, "glcu: CUDA needs a 64-bit program");

/// Looks only in an opengl32.dll that the program has loaded already.
inline void* opengl32_export(const char* name) {
    const auto library = GetModuleHandleA("opengl32.dll");
    return library == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(library, name));
}

/// WGL knows only the functions that came after OpenGL 1.1; the others are the library's exports.
/// Some drivers answer an unknown name with -1, 1, 2 or 3.
inline void* find_wgl_function(const char* name) {
    const auto find =
        reinterpret_cast<void* (*)(const char*)>(opengl32_export("wglGetProcAddress"));
    void* function = find == nullptr ? nullptr : find(name);
    const auto address = reinterpret_cast<std::intptr_t>(function);
    return address >= -1 && address <= 3 ? opengl32_export(name) : function;
}

/// The window system whose context is current on this thread, or an empty one.
inline WindowSystem current_window_system() {
    const WindowSystem wgl{"WGL",
                           reinterpret_cast<void* (*)()>(opengl32_export("wglGetCurrentContext")),
                           find_wgl_function};
    if (!wgl.has_current_context()) return {};
    // Keep the library loaded, so that its functions stay callable.
    constexpr unsigned long pin = 1;
    auto library = GetModuleHandleA("opengl32.dll");
    GetModuleHandleExA(pin, "opengl32.dll", &library);
    return wgl;
}

/// The file of the loaded library or program that `address` lies in, or "".
inline std::string file_holding(const void* address) {
    constexpr unsigned long by_address_without_reference = 4 | 2;
    decltype(GetModuleHandleA("")) library = nullptr;
    if (GetModuleHandleExA(by_address_without_reference, static_cast<const char*>(address),
                           &library) == 0) {
        return {};
    }
    constexpr unsigned long most = 1024;
    std::array<char, most> file{};
    const unsigned long length = GetModuleFileNameA(library, file.data(), most);
    return {file.data(), length < most ? length : 0};
}

/// WGL hands out the driver's own functions, which may crash when no context is current.
constexpr bool gl_calls_need_no_context = false;

inline bool runs_under_wsl() { return false; }

inline void call_in_forked_child(void (* /*function*/)()) {}

inline size_t page_bytes() { return 4096; }

/// Reads a monotonic clock.
inline long long now_nanoseconds() {
    long long ticks = 0;
    long long rate = 1;
    QueryPerformanceCounter(reinterpret_cast<_LARGE_INTEGER*>(&ticks));
    QueryPerformanceFrequency(reinterpret_cast<_LARGE_INTEGER*>(&rate));
    return ticks / rate * 1'000'000'000 + ticks % rate * 1'000'000'000 / rate;
}

/// MSVC's /sdl rejects _wfopen, and _wfopen_s would fail while an editor has the file open.
inline std::FILE* open_for_reading(const wchar_t* path) {
    return _wfsopen(path, L"rb", _SH_DENYNO);
}

#else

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
inline std::string file_holding(const void* address) {
    Dl_info info{};
    return dladdr(address, &info) != 0 && info.dli_fname != nullptr ? info.dli_fname : "";
}

/// libglvnd and Mesa answer a GL call without a context with zero, and do nothing else.
constexpr bool gl_calls_need_no_context = true;

inline bool runs_under_wsl() { return access("/dev/dxg", F_OK) == 0; }

inline void call_in_forked_child(void (*function)()) { pthread_atfork(nullptr, nullptr, function); }

inline size_t page_bytes() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

/// Reads a monotonic clock.
inline long long now_nanoseconds() {
    std::timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1'000'000'000LL + now.tv_nsec;
}

inline std::FILE* open_for_reading(const char* path) { return std::fopen(path, "rb"); }

#endif

}  // namespace glcu::detail
