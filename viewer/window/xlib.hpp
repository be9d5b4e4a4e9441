#pragma once

// Xlib's headers define many short macros, so only window.cpp includes this.

#include "viewer/window/shared_library.hpp"

#include <GL/glx.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <atomic>
#include <mutex>

namespace glcu::viewer {

struct Xlib {
    SharedLibrary x11{"libX11.so.6", "libx11-6", Reason::no_display};
    SharedLibrary glx{"libGLX.so.0", "libglx0", Reason::no_display};
    // NOLINTBEGIN(readability-identifier-naming)
    GLCU_IMPORT(x11, XChangeProperty);
    GLCU_IMPORT(x11, XCloseDisplay);
    GLCU_IMPORT(x11, XConnectionNumber);
    GLCU_IMPORT(x11, XCreateColormap);
    GLCU_IMPORT(x11, XCreateWindow);
    GLCU_IMPORT(x11, XDefaultScreen);
    GLCU_IMPORT(x11, XFree);
    GLCU_IMPORT(x11, XInitThreads);
    GLCU_IMPORT(x11, XInternAtom);
    GLCU_IMPORT(x11, XLookupKeysym);
    GLCU_IMPORT(x11, XMapWindow);
    GLCU_IMPORT(x11, XNextEvent);
    GLCU_IMPORT(x11, XOpenDisplay);
    GLCU_IMPORT(x11, XPending);
    GLCU_IMPORT(x11, XRootWindow);
    GLCU_IMPORT(x11, XSetErrorHandler);
    GLCU_IMPORT(x11, XSetWMProtocols);
    GLCU_IMPORT(x11, XStoreName);
    GLCU_IMPORT(x11, XSync);
    GLCU_IMPORT(x11, XWithdrawWindow);
    GLCU_IMPORT(glx, glXChooseFBConfig);
    GLCU_IMPORT(glx, glXDestroyContext);
    GLCU_IMPORT(glx, glXGetProcAddressARB);
    GLCU_IMPORT(glx, glXGetVisualFromFBConfig);
    GLCU_IMPORT(glx, glXMakeCurrent);
    GLCU_IMPORT(glx, glXQueryExtensionsString);
    GLCU_IMPORT(glx, glXSwapBuffers);
    // NOLINTEND(readability-identifier-naming)

    template <class Pointer>
    [[nodiscard]] Pointer extension(const char* name) const {
        return reinterpret_cast<Pointer>(
            glXGetProcAddressARB(reinterpret_cast<const GLubyte*>(name)));
    }
};

/// Xlib has one error handler for the whole process, and its default one exits. While this lives,
/// the errors of its thread are ignored, and those of other threads go where they went before.
class IgnoredXErrors {
public:
    explicit IgnoredXErrors(const Xlib& xlib) : xlib_{&xlib} {
        const std::lock_guard lock{state().mutex};
        is_ignored() = true;
        ++state().users;
        if (state().is_installed) return;
        state().previous = xlib.XSetErrorHandler(handle);
        state().is_installed = true;
    }

    IgnoredXErrors(const IgnoredXErrors&) = delete;
    IgnoredXErrors& operator=(const IgnoredXErrors&) = delete;

    ~IgnoredXErrors() {
        const std::lock_guard lock{state().mutex};
        is_ignored() = false;
        if (--state().users > 0) return;
        // A handler that the program has set since then stays, and may still call this one.
        const XErrorHandler current = xlib_->XSetErrorHandler(state().previous);
        if (current == handle) {
            state().is_installed = false;
        } else {
            xlib_->XSetErrorHandler(current);
        }
    }

private:
    struct State {
        std::mutex mutex;
        int users = 0;
        bool is_installed = false;
        std::atomic<XErrorHandler> previous = nullptr;
    };

    GLCU_LOCAL static State& state() {
        static State shared;
        return shared;
    }

    GLCU_LOCAL static bool& is_ignored() {
        thread_local bool ignored = false;
        return ignored;
    }

    static int handle(Display* display, XErrorEvent* error) {
        const XErrorHandler previous = state().previous;
        return is_ignored() || previous == nullptr ? 0 : previous(display, error);
    }

    const Xlib* xlib_;
};

}  // namespace glcu::viewer
