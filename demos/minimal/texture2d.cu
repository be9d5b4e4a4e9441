// A kernel samples one texture and writes a rippled copy to another, which OpenGL shows.
// Usage: glcu-minimal-texture2d IMAGE [FRAMES], where IMAGE is a PNG or JPEG file.

// libOpenGL exports every function of OpenGL 4.5. A loader such as glad or GLEW would do as well.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <stb_image.h>
#include <glcu/convert.hpp>
#include <glcu/fill.cuh>
#include <glcu/glcu.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace {

constexpr int side = 720;

// Computes each pixel of the result from its coordinates.
struct Ripple {
    glcu::Sampler2D<const uchar4> source;
    float time;

    __device__ uchar4 operator()(int2 p) const {
        const float u = (p.x + 0.5F) / side, v = (p.y + 0.5F) / side;
        return glcu::to_unorm8(source.sample(u + (0.01F * sinf((30 * v) + (3 * time))), v));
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

void ripple(GLFWwindow* window, const stbi_uc* pixels, int2 size, long frames) {
    GLuint names[2] = {}, framebuffer = 0;
    glCreateTextures(GL_TEXTURE_2D, 2, names);
    glTextureStorage2D(names[0], 1, GL_RGBA8, size.x, size.y);
    glTextureSubImage2D(names[0], 0, 0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTextureStorage2D(names[1], 1, GL_RGBA8, side, side);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, names[1], 0);

    glcu::Texture2D<const uchar4> photo{names[0]};  // const means that CUDA only reads it.
    glcu::Texture2D<uchar4> canvas{names[1]};
    for (long frame = 0; frame != frames && !glfwWindowShouldClose(window); ++frame) {
        glcu::ScopedMap mapped{cudaStreamPerThread, photo, canvas};
        const auto source = mapped.sampler(photo);  // Filters linearly by default.
        glcu::fill(cudaStreamPerThread, mapped.surface(canvas),
                   Ripple{source, static_cast<float>(glfwGetTime())});
        mapped.unmap();  // OpenGL may use both textures again.
        glBlitNamedFramebuffer(framebuffer, 0, 0, 0, side, side, 0, 0, side, side,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
        require_working_gl();
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

// With other formats, stb_image can read past its buffer or accept a truncated file.
bool is_png_or_jpeg(const char* path) {
    std::ifstream file{path, std::ios::binary};
    const int first = file.get(), second = file.get();
    return (first == 0x89 && second == 'P') || (first == 0xFF && second == 0xD8);
}

}  // namespace

int main(int argc, char** argv) try {
    int2 size{};
    stbi_set_flip_vertically_on_load(1);  // OpenGL's first row is the bottom one.
    const bool safe = argc > 1 && is_png_or_jpeg(argv[1]);
    stbi_uc* pixels = safe ? stbi_load(argv[1], &size.x, &size.y, nullptr, 4) : nullptr;
    const long frames = argc > 2 ? std::strtol(argv[2], nullptr, 10) : -1;
    if (pixels == nullptr || frames == 0) {
        std::fputs("give a readable PNG or JPEG file: glcu-minimal-texture2d IMAGE [FRAMES]\n",
                   stderr);
        return 2;
    }
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(side, side, "glcu: 2D texture", nullptr, nullptr);
    if (window == nullptr) throw std::runtime_error{"cannot open a window with OpenGL 4.5"};
    glfwMakeContextCurrent(window);
    require_working_gl();
    ripple(window, pixels, size, frames);
    stbi_image_free(pixels);
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 3;
}
