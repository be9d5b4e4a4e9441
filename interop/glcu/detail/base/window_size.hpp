#pragma once

// GL has no query for the size of the window's framebuffer, so this asks the window system.

#include <array>
#include <cstring>

#include "glcu/detail/base/config.hpp"
#include "glcu/detail/base/platform.hpp"

namespace glcu::detail {

#if defined(_WIN32)

/// The size in pixels of the window from which the current context reads, or zero.
inline int2 window_size(const WindowSystem& /*system*/) {
    const auto user32 = GetModuleHandleA("user32.dll");
    const auto device_context = reinterpret_cast<void* (*)()>(opengl32_export("wglGetCurrentDC"));
    if (user32 == nullptr || device_context == nullptr) return {};
    const auto find = [&](const char* name) {
        return reinterpret_cast<void*>(GetProcAddress(user32, name));
    };
    void* window = reinterpret_cast<void* (*)(void*)>(find("WindowFromDC"))(device_context());
    std::array<int, 4> area{};  // Left, top, right and bottom.
    reinterpret_cast<int (*)(void*, int*)>(find("GetClientRect"))(window, area.data());
    return {area[2], area[3]};
}

#else

/// The size in pixels of the window or pbuffer from which the current context reads, or zero.
inline int2 window_size(const WindowSystem& system) {
    if (system.find_function == nullptr) return {};
    int2 size{};
    if (std::strcmp(system.name, "EGL") == 0) {
        constexpr int read = 0x305A;
        constexpr int width = 0x3057;
        constexpr int height = 0x3056;
        const auto display =
            reinterpret_cast<void* (*)()>(system.find_function("eglGetCurrentDisplay"));
        const auto surface =
            reinterpret_cast<void* (*)(int)>(system.find_function("eglGetCurrentSurface"));
        const auto query = reinterpret_cast<unsigned (*)(void*, void*, int, int*)>(
            system.find_function("eglQuerySurface"));
        if (display == nullptr || surface == nullptr || query == nullptr) return {};
        query(display(), surface(read), width, &size.x);
        query(display(), surface(read), height, &size.y);
    } else {
        constexpr int width = 0x801D;
        constexpr int height = 0x801E;
        const auto display =
            reinterpret_cast<void* (*)()>(system.find_function("glXGetCurrentDisplay"));
        const auto drawable = reinterpret_cast<unsigned long (*)()>(
            system.find_function("glXGetCurrentReadDrawable"));
        const auto query = reinterpret_cast<void (*)(void*, unsigned long, int, int*)>(
            system.find_function("glXQueryDrawable"));
        if (display == nullptr || drawable == nullptr || query == nullptr) return {};
        query(display(), drawable(), width, &size.x);
        query(display(), drawable(), height, &size.y);
    }
    return size;
}

#endif

}  // namespace glcu::detail
