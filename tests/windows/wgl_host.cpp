// A Windows program with a WGL context, linked against the fake CUDA runtime.

#include <windows.h>

#include <glad/gl.h>
#include <glcu/glcu.hpp>
#include <glcu/shared_buffer.hpp>

#include <array>
#include <iostream>
#include <string>

#include "fake_cuda/fake_cuda.hpp"

namespace {

using Words = std::array<unsigned, 4>;
constexpr Words sent{0x01020304, 0xA0B0C0D0, 7, 0xFFFFFFFF};

int failures = 0;

void expect(bool holds, const char* claim) {
    std::cout << (holds ? "ok      " : "FAILED  ") << claim << '\n';
    failures += holds ? 0 : 1;
}

template <class Work>
bool refused(glcu::Reason reason, const Work& work) {
    try {
        work();
    } catch (const glcu::Error& error) {
        return error.reason() == reason;
    }
    return false;
}

HDC open_window() {
    HDC window = GetDC(CreateWindowA("STATIC", "glcu", WS_POPUP, 0, 0, 64, 64, nullptr, nullptr,
                                     nullptr, nullptr));
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof(format),
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                       .iPixelType = PFD_TYPE_RGBA,
                                       .cColorBits = 32};
    SetPixelFormat(window, ChoosePixelFormat(window, &format), &format);
    return window;
}

GLADapiproc find_function(const char* name) {
    PROC function = wglGetProcAddress(name);
    if (function == nullptr) function = GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
    return reinterpret_cast<GLADapiproc>(function);
}

/// Whether GL sees what CUDA writes into the buffer.
bool carries(const glcu::Buffer<unsigned>& buffer) {
    glcu::ScopedMap mapped{cudaStreamPerThread, buffer};
    cudaMemcpyAsync(mapped.span(buffer).data(), sent.data(), sizeof(sent), cudaMemcpyDefault,
                    cudaStreamPerThread);
    mapped.unmap();
    Words seen{};
    glGetNamedBufferSubData(buffer.gl_name(), 0, sizeof(seen), seen.data());
    return seen == sent;
}

bool carries(const glcu::Texture2D<unsigned>& texture) {
    glcu::ScopedMap mapped{cudaStreamPerThread, texture};
    glcu::copy(cudaStreamPerThread, glcu::Span{sent.data(), sent.size()}, mapped.surface(texture));
    mapped.unmap();
    Words seen{};
    glGetTextureImage(texture.gl_name(), 0, GL_RED_INTEGER, GL_UNSIGNED_INT, sizeof(seen),
                      seen.data());
    return seen == sent;
}

void try_route(glcu::Route route, HDC window, HGLRC own, HGLRC unrelated) {
    GLuint buffer_name = 0;
    GLuint texture_name = 0;
    glCreateBuffers(1, &buffer_name);
    glNamedBufferStorage(buffer_name, sizeof(Words), nullptr, GL_DYNAMIC_STORAGE_BIT);
    glCreateTextures(GL_TEXTURE_2D, 1, &texture_name);
    glTextureStorage2D(texture_name, 1, GL_R32UI, 2, 2);

    const glcu::Buffer<unsigned> buffer{buffer_name, {.route = route}};
    const glcu::Texture2D<unsigned> texture{texture_name, {.route = route}};
    expect(carries(buffer), "a buffer reaches GL");
    expect(carries(texture), "a texture reaches GL");

    const auto map = [&] { const glcu::ScopedMap mapped{cudaStreamPerThread, buffer}; };
    wglMakeCurrent(nullptr, nullptr);
    expect(refused(glcu::Reason::no_gl_context, map), "a map without a context is refused");
    wglMakeCurrent(window, unrelated);
    expect(refused(glcu::Reason::wrong_share_group, map), "a map in another context is refused");
    wglMakeCurrent(window, own);
}

}  // namespace

int main() try {
    expect(refused(glcu::Reason::no_gl_context, [] { const glcu::Buffer<int> buffer{1}; }),
           "an owner without a context is refused");
    HDC window = open_window();
    HGLRC own = wglCreateContext(window);
    HGLRC unrelated = wglCreateContext(window);
    if (wglMakeCurrent(window, own) == FALSE ||
        gladLoadGL(find_function) < GLAD_MAKE_VERSION(4, 5)) {
        std::cout << "there is no OpenGL 4.5\n";
        return 3;
    }

    const auto [facts, advice] = glcu::diagnose();
    expect(facts.gl && facts.gl->window_system == "WGL", "the diagnosis names WGL");
    expect(
        facts.round_trip && facts.round_trip->failure.empty() && facts.round_trip->microseconds > 0,
        "its round trip works and is timed");
    for (const glcu::Route route : {glcu::Route::direct, glcu::Route::copy})
        try_route(route, window, own, unrelated);

    std::string notice;
    glcu::set_message_handler([&](std::string_view text) { notice = text; });
    expect(carries(glcu::SharedBuffer<unsigned>{sent.size()}), "a SharedBuffer reaches GL");
    expect(notice.find("copy route") != std::string::npos, "it says that it copies");
    expect(glcu::detail::file_holding(&failures).ends_with("wgl_host.exe"),
           "an address leads to its file");

    expect(glGetError() == GL_NO_ERROR, "GL has no error");
    expect(fake_cuda::live() == fake_cuda::Live{} && fake_cuda::take_violations().empty(),
           "CUDA has no leak and saw no misuse");
    return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cout << error.what() << '\n';
    return 1;
}
