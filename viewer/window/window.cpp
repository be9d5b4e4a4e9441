#include "viewer/window/window.hpp"

#include <glcu/detail/base/shutdown.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include "viewer/window/xlib.hpp"

namespace glcu::viewer {
namespace {

constexpr int largest_window = 8192;

std::optional<Input> button_input(const XButtonEvent& event) {
    Input input{.position = {event.x, event.y}, .shift = (event.state & ShiftMask) != 0};
    if (event.button <= Button3) {
        input.type = event.type == ButtonPress ? Input::Type::press : Input::Type::release;
        input.button = event.button == Button1 ? Button::left : Button::other;
        return input;
    }
    if (event.type != ButtonPress || event.button > Button5) return std::nullopt;
    input.type = Input::Type::scroll;
    input.clicks = event.button == Button4 ? 1.0F : -1.0F;
    return input;
}

std::optional<Input> key_input(KeySym symbol) {
    if (symbol == XK_Escape) return Input{.type = Input::Type::close};
    if (symbol == XK_Up) return Input{.type = Input::Type::key, .key = Input::key_up};
    if (symbol == XK_Down) return Input{.type = Input::Type::key, .key = Input::key_down};
    if (symbol >= 128) return std::nullopt;
    return Input{.type = Input::Type::key, .key = static_cast<int>(symbol)};
}

}  // namespace

/// Closing the display also destroys the window and its colour map.
struct Window::Connection : Xlib {
    Connection() = default;
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    ~Connection() {
        if (display == nullptr || detail::drivers_are_gone()) return;
        if (context != nullptr) {
            glXMakeCurrent(display, None, nullptr);
            glXDestroyContext(display, context);
        }
        XCloseDisplay(display);
    }

    [[nodiscard]] GLXFBConfig choose_config() const {
        constexpr std::array<int, 9> wanted{
            GLX_DOUBLEBUFFER, True, GLX_RED_SIZE, 8, GLX_GREEN_SIZE, 8, GLX_BLUE_SIZE, 8, None};
        int count = 0;
        GLXFBConfig* const configs = glXChooseFBConfig(display, screen, wanted.data(), &count);
        // The deepest colours come first, but a visual of 32 bits would be translucent.
        GLXFBConfig chosen = nullptr;
        for (int index = 0; index < count && chosen == nullptr; ++index) {
            XVisualInfo* const visual = glXGetVisualFromFBConfig(display, configs[index]);
            if (visual == nullptr) continue;
            if (visual->depth == 24) chosen = configs[index];
            XFree(visual);
        }
        if (configs != nullptr) XFree(configs);
        if (chosen == nullptr) {
            detail::fail(Reason::no_display, "the X display offers no OpenGL in 24-bit colour");
        }
        return chosen;
    }

    void create_window(GLXFBConfig config, const std::string& title, Size size) {
        XVisualInfo* const visual = glXGetVisualFromFBConfig(display, config);
        const ::Window root = XRootWindow(display, screen);
        XSetWindowAttributes attributes{};
        attributes.colormap = XCreateColormap(display, root, visual->visual, AllocNone);
        attributes.event_mask = ExposureMask | StructureNotifyMask | KeyPressMask |
                                ButtonPressMask | ButtonReleaseMask | PointerMotionMask |
                                LeaveWindowMask;
        window =
            XCreateWindow(display, root, 0, 0, static_cast<unsigned>(size.width),
                          static_cast<unsigned>(size.height), 0, visual->depth, InputOutput,
                          visual->visual, CWColormap | CWEventMask | CWBorderPixel, &attributes);
        XFree(visual);
        XStoreName(display, window, title.c_str());
        XChangeProperty(display, window, XInternAtom(display, "_NET_WM_NAME", False),
                        XInternAtom(display, "UTF8_STRING", False), 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(title.data()),
                        static_cast<int>(title.size()));
        close_request = XInternAtom(display, "WM_DELETE_WINDOW", False);
        XSetWMProtocols(display, window, &close_request, 1);
    }

    void create_context(GLXFBConfig config) {
        constexpr std::array<int, 5> version{GLX_CONTEXT_MAJOR_VERSION_ARB, 4,
                                             GLX_CONTEXT_MINOR_VERSION_ARB, 5, None};
        const char* const listed = glXQueryExtensionsString(display, screen);
        const auto has = [extensions = std::string_view{listed == nullptr ? "" : listed}](
                             const char* name) { return extensions.find(name) != extensions.npos; };
        if (has("GLX_ARB_create_context")) {
            context = extension<PFNGLXCREATECONTEXTATTRIBSARBPROC>("glXCreateContextAttribsARB")(
                display, config, nullptr, True, version.data());
        }
        if (context == nullptr || glXMakeCurrent(display, window, context) != True) {
            detail::fail(Reason::no_display, "the X display offers no OpenGL 4.5");
        }
        // The viewer paces itself. A driver may spin while it waits for the refresh, and a
        // compositor may hold back a hidden window's swap for a second.
        if (has("GLX_EXT_swap_control")) {
            extension<PFNGLXSWAPINTERVALEXTPROC>("glXSwapIntervalEXT")(display, window, 0);
        }
    }

    IgnoredXErrors ignored_errors{*this};
    Display* display = nullptr;
    int screen = 0;
    ::Window window = None;
    GLXContext context = nullptr;
    Atom close_request = None;
};

Window::Window(const std::string& title, Size size) : size_{size} {
    const char* const name = std::getenv("DISPLAY");
    if (name == nullptr || *name == '\0') detail::fail(Reason::no_display, "DISPLAY is not set");
    x_ = std::make_unique<Connection>();
    x_->XInitThreads();
    x_->display = x_->XOpenDisplay(name);
    if (x_->display == nullptr) {
        detail::fail(Reason::no_display, {"the X display \"", name, "\" cannot be opened"});
    }
    x_->screen = x_->XDefaultScreen(x_->display);
    GLXFBConfig config = x_->choose_config();
    x_->create_window(config, title, size);
    x_->create_context(config);
    x_->XMapWindow(x_->display, x_->window);
    x_->XSync(x_->display, False);
}

Window::~Window() = default;

std::optional<Input> Window::next_input() {
    std::optional<Input> input;
    while (!input && has_input()) {
        XEvent event{};
        x_->XNextEvent(x_->display, &event);
        switch (event.type) {
            case MotionNotify: return Input{Input::Type::move, {event.xmotion.x, event.xmotion.y}};
            case LeaveNotify:
                if (event.xcrossing.mode == NotifyNormal) return Input{Input::Type::leave};
                break;
            case ButtonPress:
            case ButtonRelease: input = button_input(event.xbutton); break;
            case KeyPress: input = key_input(x_->XLookupKeysym(&event.xkey, 0)); break;
            case ConfigureNotify:
                size_ = {std::min(event.xconfigure.width, largest_window),
                         std::min(event.xconfigure.height, largest_window)};
                return Input{};
            case MapNotify:
            case UnmapNotify: minimised_ = event.type == UnmapNotify; return Input{};
            case Expose: return Input{};
            case DestroyNotify: return Input{Input::Type::close};
            case ClientMessage:
                if (static_cast<Atom>(event.xclient.data.l[0]) != x_->close_request) break;
                return Input{Input::Type::close};
            default: break;
        }
    }
    return input;
}

bool Window::has_input() const { return x_->XPending(x_->display) > 0; }

int Window::descriptor() const { return x_->XConnectionNumber(x_->display); }

void Window::swap_buffers() { x_->glXSwapBuffers(x_->display, x_->window); }

void Window::hide() {
    x_->XWithdrawWindow(x_->display, x_->window, x_->screen);
    x_->XSync(x_->display, False);
}

}  // namespace glcu::viewer
