// A kernel writes a 3D texture, and OpenGL shows one slice after another.
// Usage: glcu-minimal-texture3d [FRAMES]

// libOpenGL exports every function of OpenGL 4.5. A loader such as glad or GLEW would do as well.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <glcu/fill.cuh>
#include <glcu/glcu.hpp>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace {

constexpr int side = 128;
constexpr int window_side = 720;

// Computes each texel from its coordinates. A __device__ lambda would do as well.
struct Gyroid {
    float time;

    __device__ float4 operator()(int3 p) const {
        const float x = (0.1F * p.x) + time, y = 0.1F * p.y, z = 0.1F * p.z;
        const float wave = (sinf(x) * cosf(y)) + (sinf(y) * cosf(z)) + (sinf(z) * cosf(x));
        const float glow = expf(-6 * wave * wave);
        return {glow, glow * p.y / side, 0.3F + (0.2F * wave), 1};
    }
};

// A dead context can ignore commands, or never finish them, without raising an error. So have GL
// write a number, and read it back. Exits at once, since destructors could wait forever for GL.
void require_working_gl() {
    static GLuint buffer = 0, serial = 0;
    if (serial++ == 0) {
        glCreateBuffers(1, &buffer);
        glNamedBufferStorage(buffer, sizeof serial, nullptr, 0);
    }
    glClearNamedBufferData(buffer, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, &serial);
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    const GLenum status = glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 30'000'000'000);
    glDeleteSync(fence);
    GLuint written = 0;
    if (status != GL_TIMEOUT_EXPIRED) glGetNamedBufferSubData(buffer, 0, sizeof written, &written);
    if (written == serial && glGetGraphicsResetStatus() == GL_NO_ERROR) return;
    std::fputs("the OpenGL context is lost: it was reset or has stopped executing commands\n",
               stderr);
    std::_Exit(3);
}

void show_slices(GLFWwindow* window, long frames) {
    GLuint name = 0, slice = 0;
    glCreateTextures(GL_TEXTURE_3D, 1, &name);
    glTextureStorage3D(name, 1, GL_RGBA32F, side, side, side);
    glCreateFramebuffers(1, &slice);

    glcu::Texture3D<float4> volume{name};  // Checks the target, the storage and the format.
    for (long frame = 0; frame != frames && !glfwWindowShouldClose(window); ++frame) {
        {
            glcu::ScopedMap mapped{cudaStreamPerThread, volume};
            glcu::fill(cudaStreamPerThread, mapped.surface(volume),
                       Gyroid{static_cast<float>(glfwGetTime())});
        }  // The unmap makes OpenGL's next commands wait for the kernel. It does not block the CPU.
        const int z = std::abs(static_cast<int>(frame / 2 % ((2 * side) - 2)) - (side - 1));
        glNamedFramebufferTextureLayer(slice, GL_COLOR_ATTACHMENT0, name, 0, z);
        glBlitNamedFramebuffer(slice, 0, 0, 0, side, side, 0, 0, window_side, window_side,
                               GL_COLOR_BUFFER_BIT, GL_LINEAR);
        require_working_gl();
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

}  // namespace

int main(int argc, char** argv) try {
    const long frames = argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1;
    if (frames == 0) {
        std::fputs("usage: glcu-minimal-texture3d [FRAMES]\n", stderr);
        return 2;
    }
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(window_side, window_side, "glcu: 3D", nullptr, nullptr);
    if (window == nullptr) throw std::runtime_error{"cannot open a window with OpenGL 4.5"};
    glfwMakeContextCurrent(window);
    require_working_gl();
    show_slices(window, frames);
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 3;
}
