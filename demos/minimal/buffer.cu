// A kernel writes a vertex buffer, and OpenGL draws it.  Usage: glcu-minimal-buffer [FRAMES]

// libOpenGL exports every function of OpenGL 4.5. A loader such as glad or GLEW would do as well.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <glcu/glcu.hpp>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace {

constexpr int point_count = 4096;

__global__ void trace_curve(glcu::Span<float2> points, float time) {
    const unsigned i = (blockIdx.x * blockDim.x) + threadIdx.x;
    const float angle = 6.2831853F * static_cast<float>(i) / point_count;
    if (i < points.size()) points[i] = {0.9F * sinf((3 * angle) + time), 0.9F * sinf(4 * angle)};
}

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

void add_shader(GLuint pipeline, GLenum stage, GLbitfield bit, const char* source) {
    glUseProgramStages(pipeline, bit, glCreateShaderProgramv(stage, 1, &source));
}

void animate(GLFWwindow* window, long frames) {
    GLuint vertices = 0, layout = 0, pipeline = 0;
    glCreateBuffers(1, &vertices);
    glNamedBufferStorage(vertices, point_count * sizeof(float2), nullptr, 0);
    glCreateVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glBindVertexBuffer(0, vertices, 0, sizeof(float2));
    glVertexAttribFormat(0, 2, GL_FLOAT, GL_FALSE, 0);
    glEnableVertexAttribArray(0);
    glCreateProgramPipelines(1, &pipeline);
    glBindProgramPipeline(pipeline);
    add_shader(pipeline, GL_VERTEX_SHADER, GL_VERTEX_SHADER_BIT, R"(#version 450
        layout(location = 0) in vec4 point; out gl_PerVertex { vec4 gl_Position; };
        void main() { gl_Position = point; })");
    add_shader(pipeline, GL_FRAGMENT_SHADER, GL_FRAGMENT_SHADER_BIT, R"(#version 450
        out vec4 color; void main() { color = vec4(0.3, 0.9, 1.0, 1.0); })");

    glcu::Buffer<float2> points{vertices};  // Register the buffer once.
    for (long frame = 0; frame != frames && !glfwWindowShouldClose(window); ++frame) {
        {
            glcu::ScopedMap mapped{cudaStreamPerThread, points};  // Mapped for this scope.
            trace_curve<<<point_count / 256, 256, 0, cudaStreamPerThread>>>(
                mapped.span(points), static_cast<float>(glfwGetTime()));
            if (auto error = cudaGetLastError())
                throw std::runtime_error{cudaGetErrorString(error)};
        }
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_LINE_LOOP, 0, point_count);
        require_working_gl();
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

}  // namespace

int main(int argc, char** argv) try {
    const long frames = argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1;
    if (frames == 0) {
        std::fputs("usage: glcu-minimal-buffer [FRAMES]\n", stderr);
        return 2;
    }
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(720, 720, "glcu: vertex buffer", nullptr, nullptr);
    if (window == nullptr) throw std::runtime_error{"cannot open a window with OpenGL 4.5"};
    glfwMakeContextCurrent(window);
    require_working_gl();
    animate(window, frames);
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 3;
}
