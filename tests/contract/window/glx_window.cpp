#include "contract/window/glx_window.hpp"

#include <glad/gl.h>
// glad must come first, because it takes the place of the gl.h that glx.h includes.
#include <GL/glx.h>
#include <X11/Xlib.h>

#include <array>
#include <span>
#include <stdexcept>

namespace glcu::test {
namespace {

template <class T>
using XOwned = std::unique_ptr<T, decltype(&XFree)>;

/// GLX treats the depth and the samples as minimums, so this checks what each match really has.
GLXFBConfig choose_config(Display* display, const GlxWindow::Config& wanted) {
    const std::array<int, 7> attributes{GLX_RED_SIZE,
                                        8,
                                        GLX_X_VISUAL_TYPE,
                                        GLX_TRUE_COLOR,
                                        GLX_DOUBLEBUFFER,
                                        wanted.double_buffered ? 1 : 0,
                                        0};
    int count = 0;
    const XOwned<GLXFBConfig> configs{
        glXChooseFBConfig(display, XDefaultScreen(display), attributes.data(), &count), XFree};
    for (GLXFBConfig config : std::span{configs.get(), static_cast<std::size_t>(count)}) {
        const auto get = [&](int attribute) {
            int value = 0;
            glXGetFBConfigAttrib(display, config, attribute, &value);
            return value;
        };
        if (get(GLX_RED_SIZE) == 8 && get(GLX_DEPTH_SIZE) == (wanted.depth ? 24 : 0) &&
            get(GLX_SAMPLES) == wanted.samples) {
            return config;
        }
    }
    throw std::runtime_error{"GLX has no such framebuffer configuration"};
}

Window show_window(Display* display, GLXFBConfig config, int2 size) {
    const XOwned<XVisualInfo> visual{glXGetVisualFromFBConfig(display, config), XFree};
    const Window root = XDefaultRootWindow(display);
    XSetWindowAttributes attributes{};
    attributes.colormap = XCreateColormap(display, root, visual->visual, AllocNone);
    const Window window = XCreateWindow(
        display, root, 0, 0, static_cast<unsigned>(size.x), static_cast<unsigned>(size.y), 0,
        visual->depth, InputOutput, visual->visual, CWColormap | CWBorderPixel, &attributes);
    XMapWindow(display, window);
    XSync(display, False);
    return window;
}

}  // namespace

struct GlxWindow::Handles {
    /// Closing the display destroys the window.
    std::unique_ptr<Display, decltype(&XCloseDisplay)> display{XOpenDisplay(nullptr),
                                                               XCloseDisplay};
    Window window = 0;
    GLXDrawable drawable = 0;
    GLXContext context = nullptr;
};

GlxWindow::GlxWindow(const Config& config) : handles_{std::make_unique<Handles>()} {
    auto& [connection, window, drawable, context] = *handles_;
    Display* display = connection.get();
    if (display == nullptr) throw std::runtime_error{"cannot open the X display"};
    GLXFBConfig chosen = choose_config(display, config);
    window = show_window(display, chosen, config.size);
    drawable = config.glx_drawable ? glXCreateWindow(display, chosen, window, nullptr) : window;
    context = glXCreateNewContext(display, chosen, GLX_RGBA_TYPE, nullptr, True);
    const auto find = [](const char* name) {
        return glXGetProcAddress(reinterpret_cast<const GLubyte*>(name));
    };
    if (glXMakeCurrent(display, drawable, context) == False || gladLoadGL(find) == 0) {
        throw std::runtime_error{"cannot make a GLX context current"};
    }
}

GlxWindow::~GlxWindow() {
    auto& [display, window, drawable, context] = *handles_;
    glXMakeCurrent(display.get(), 0, nullptr);
    glXDestroyContext(display.get(), context);
    if (drawable != window) glXDestroyWindow(display.get(), drawable);
}

void GlxWindow::swap_buffers() const {
    glXSwapBuffers(handles_->display.get(), handles_->drawable);
}

void GlxWindow::resize(int2 size) const {
    XResizeWindow(handles_->display.get(), handles_->window, static_cast<unsigned>(size.x),
                  static_cast<unsigned>(size.y));
    XSync(handles_->display.get(), False);
}

}  // namespace glcu::test
