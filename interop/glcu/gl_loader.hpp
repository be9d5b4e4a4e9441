#pragma once

#include <cstddef>
#include <mutex>
#include <type_traits>
#include <utility>

#include "glcu/detail/base/settings.hpp"

namespace glcu {

/// Makes glcu find its GL functions through `loader`, such as glfwGetProcAddress or
/// SDL_GL_GetProcAddress. Few programs need this: by default glcu asks whichever of EGL,
/// GLX and WGL has a current context. Call it before making an owner. Each shared library built
/// with -fvisibility=hidden has its own loader. It throws no Error and waits for nothing.
template <class Loader, detail::EnableIf<std::is_invocable_v<Loader, const char*>> = 0>
GLCU_LOCAL void set_gl_loader(Loader loader) {
    const std::lock_guard lock{detail::settings().mutex};
    detail::settings().gl_loader = [load = std::move(loader)](const char* name) mutable {
        return reinterpret_cast<void*>(load(name));
    };
}

/// Restores the default.
GLCU_LOCAL inline void set_gl_loader(std::nullptr_t) {
    const std::lock_guard lock{detail::settings().mutex};
    detail::settings().gl_loader = nullptr;
}

}  // namespace glcu
