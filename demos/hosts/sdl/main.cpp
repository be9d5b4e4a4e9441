// Draws a Scene in an SDL window that changes its size, on each route.

#include "sdl/scene.hpp"

#include <SDL.h>

#include <memory>

#include "common/checks.hpp"

namespace {

void require_sdl(bool succeeded) {
    if (!succeeded) throw std::runtime_error{std::string{"SDL: "} + SDL_GetError()};
}

int2 drawable_size(SDL_Window* window) {
    int2 size{};
    SDL_GL_GetDrawableSize(window, &size.x, &size.y);
    return size;
}

void wait_for_resize() {
    constexpr int patience_ms = 5000;
    for (SDL_Event event; SDL_WaitEventTimeout(&event, patience_ms) != 0;) {
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
            return;
    }
    throw std::runtime_error{"the window kept its size"};
}

/// Draws off-screen first, since the pixels of a covered window are undefined.
host::Picture show(SDL_Window* window, const Scene& scene, int2 size) {
    GLuint colour = 0;
    GLuint framebuffer = 0;
    glCreateRenderbuffers(1, &colour);
    glNamedRenderbufferStorage(colour, GL_RGBA8, size.x, size.y);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.x, size.y);
    glClear(GL_COLOR_BUFFER_BIT);
    scene.draw();

    host::Picture seen(static_cast<size_t>(size.x * size.y));
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, seen.data());
    glBlitNamedFramebuffer(framebuffer, 0, 0, 0, size.x, size.y, 0, 0, size.x, size.y,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &colour);
    SDL_GL_SwapWindow(window);
    return seen;
}

/// The quad grows in each frame, so the check detects stale vertices as well as stale texels.
void check_frames(SDL_Window* window, Scene& scene, cudaStream_t stream, const char* route_name) {
    constexpr int frames = 8;
    const int2 size = drawable_size(window);
    for (int frame = 1; frame <= frames; ++frame) {
        const int rows = size.y * frame / frames;
        const float top = (2 * static_cast<float>(rows) / static_cast<float>(size.y)) - 1;
        const host::Picture picture = host::test_picture(size.x, size.y, frame);
        scene.update(stream, {{{-1, -1}, {1, -1}, {-1, top}, {1, top}}},
                     {picture.data(), picture.size()});

        host::Picture wanted = host::test_picture(size.x, rows, frame);
        wanted.resize(picture.size());
        host::expect_same(show(window, scene, size), wanted, "frame " + std::to_string(frame));
        host::expect(glGetError() == GL_NO_ERROR, "an OpenGL error");
    }
    std::printf("%s route: %d frames of %d x %d\n", route_name, frames, size.x, size.y);
}

void run_window(glcu::Route route, const char* route_name) {
    const std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window{
        SDL_CreateWindow("glcu", 0, 0, 160, 120, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE),
        SDL_DestroyWindow};
    require_sdl(window != nullptr);
    const std::unique_ptr<void, void (*)(SDL_GLContext)> context{SDL_GL_CreateContext(window.get()),
                                                                 SDL_GL_DeleteContext};
    require_sdl(context != nullptr);
    // Under EGL, GLEW loads the GL functions and then reports that there is no GLX display.
    const GLenum loaded = glewInit();
    if (loaded != GLEW_OK && loaded != GLEW_ERROR_NO_GLX_DISPLAY)
        throw std::runtime_error{reinterpret_cast<const char*>(glewGetErrorString(loaded))};
    std::printf("drawn by %s through %s\n", glGetString(GL_RENDERER), SDL_GetCurrentVideoDriver());

    {
        const host::Stream stream;
        Scene scene{drawable_size(window.get()), route};
        check_frames(window.get(), scene, stream.get(), route_name);
        for (const int2 size : {int2{301, 203}, int2{130, 45}}) {
            SDL_FlushEvent(SDL_WINDOWEVENT);
            SDL_SetWindowSize(window.get(), size.x, size.y);
            wait_for_resize();
            scene.resize(drawable_size(window.get()));
            check_frames(window.get(), scene, stream.get(), route_name);
        }
    }
    host::expect(glGetError() == GL_NO_ERROR, "an OpenGL error at the scene's end");
}

}  // namespace

int main() {
    return host::run([] {
        glcu::set_message_handler(host::fail);
        require_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        run_window(glcu::Route::direct, "direct");
        run_window(glcu::Route::copy, "copy");
        SDL_Quit();
    });
}
