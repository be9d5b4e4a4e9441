// OpenGL renders a scene from 16 cameras, and one kernel gets all their colours and depths in a
// single hand-off.  Usage: glcu-minimal-cameras [FRAMES]

// libOpenGL exports every function of OpenGL 4.5. A loader such as glad or GLEW would do as well.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <glcu/glcu.hpp>
#include <glcu/pack.hpp>
#include <glcu/shared_buffer.hpp>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace {

constexpr int side = 128, columns = 4, cameras = columns * columns, sheet_side = columns * side;

// Lays the pictures out on a contact sheet, with colours on the left and depths on the right.
// There is one block for each row of each camera, and one thread for each pixel.
__global__ void make_sheet(glcu::Span<uchar4> colours, glcu::Span<float> depths,
                           glcu::Surface2D<uchar4> sheet) {
    const int x = threadIdx.x, y = blockIdx.x, camera = blockIdx.y;
    const int i = (((camera * side) + y) * side) + x;
    const int2 at{(camera % columns * side) + x, (camera / columns * side) + y};
    const float distance = 1 / (1 - depths[i]);  // This undoes the vertex shader's projection.
    const float grey = 1.25F - (distance / 10);
    sheet.write(at.x, at.y, colours[i]);
    sheet.write(at.x + sheet_side, at.y, glcu::to_unorm8(make_float4(grey, grey, grey, 1)));
}

// Draws 25 pillars, seen from a camera that circles them. The near plane is at 1, and the far plane
// is at infinity.
constexpr const char* vertex_shader = R"(#version 450
    layout(location = 0) uniform vec2 camera;  // Its bearing and its elevation, in radians.
    out gl_PerVertex { vec4 gl_Position; };
    layout(location = 0) out vec3 colour;
    vec2 turn(vec2 v, float a) { return mat2(cos(a), sin(a), -sin(a), cos(a)) * v; }
    void main() {
        vec3 corner = vec3(ivec3(0x287A, 0x02AF, 0x31E3) >> gl_VertexID & 1);  // A cube as a strip.
        float height = 1.3 + sin(2.4 * gl_InstanceID);
        vec3 p = corner * vec3(0.6, height, 0.6) + vec3(gl_InstanceID % 5, 1.3, gl_InstanceID / 5) - 2.3;
        p.xz = turn(p.xz, camera.x);
        p.yz = turn(p.yz, camera.y);
        gl_Position = vec4(2 * p.xy, 6 - p.z, 8 - p.z);
        colour = (0.6 + 0.4 * cos(gl_InstanceID + vec3(0, 2, 4))) * (0.4 + 0.6 * corner.y);
    })";

constexpr const char* fragment_shader = R"(#version 450
    layout(location = 0) in vec3 colour; out vec4 result; void main() { result = vec4(colour, 1); })";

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

// Any format will do, including those that CUDA cannot register. A renderbuffer would work too, but
// a texture is packed faster.
void attach(GLuint framebuffer, GLenum attachment, GLenum format) {
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &texture);
    glTextureStorage2DMultisample(texture, 4, format, side, side, GL_TRUE);
    glNamedFramebufferTexture(framebuffer, attachment, texture, 0);
}

void animate(GLFWwindow* window, long frames) {
    GLuint scene = 0, shown = 0, texture = 0, layout = 0, pipeline = 0;
    glCreateFramebuffers(1, &scene);
    attach(scene, GL_COLOR_ATTACHMENT0, GL_RGB8);
    attach(scene, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA8, 2 * sheet_side, sheet_side);
    glCreateFramebuffers(1, &shown);
    glNamedFramebufferTexture(shown, GL_COLOR_ATTACHMENT0, texture, 0);
    glCreateVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glCreateProgramPipelines(1, &pipeline);
    glBindProgramPipeline(pipeline);
    const GLuint vertex_stage = glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &vertex_shader);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, vertex_stage);
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT,
                       glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &fragment_shader));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, scene);
    glViewport(0, 0, side, side);
    glClearColor(0.1F, 0.1F, 0.15F, 1);
    glEnable(GL_DEPTH_TEST);

    glcu::SharedBuffer<uchar4> colours{size_t{cameras} * side * side};
    glcu::SharedBuffer<float> depths{colours.size()};
    glcu::Texture2D<uchar4> sheet{texture, {glcu::Access::write_discard}};
    for (long frame = 0; frame != frames && !glfwWindowShouldClose(window); ++frame) {
        const auto time = static_cast<float>(glfwGetTime());
        size_t at = 0;
        for (int camera = 0; camera < cameras; ++camera) {
            const auto step = static_cast<float>(camera);
            glProgramUniform2f(vertex_stage, 0, (0.4F * step) + (0.3F * time),
                               1.2F - (0.07F * step));
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 14, 25);
            glcu::pack(glcu::Framebuffer{scene, glcu::Attachment::color0}, colours, at);
            at += glcu::pack(glcu::Framebuffer{scene, glcu::Attachment::depth}, depths, at);
        }
        {
            glcu::ScopedMap mapped{cudaStreamPerThread, colours, depths, sheet};  // One hand-off.
            make_sheet<<<dim3(side, cameras), side, 0, cudaStreamPerThread>>>(
                mapped.span(colours), mapped.span(depths), mapped.surface(sheet));
            if (auto error = cudaGetLastError())
                throw std::runtime_error{cudaGetErrorString(error)};
        }
        glBlitNamedFramebuffer(shown, 0, 0, 0, 2 * sheet_side, sheet_side, 0, 0, 2 * sheet_side,
                               sheet_side, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        require_working_gl();
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

}  // namespace

int main(int argc, char** argv) try {
    const long frames = argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1;
    if (frames == 0) {
        std::fputs("usage: glcu-minimal-cameras [FRAMES]\n", stderr);
        return 2;
    }
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow* window =
        glfwCreateWindow(2 * sheet_side, sheet_side, "glcu: many cameras", nullptr, nullptr);
    if (window == nullptr) throw std::runtime_error{"cannot open a window with OpenGL 4.5"};
    glfwMakeContextCurrent(window);
    require_working_gl();
    animate(window, frames);
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 3;
}
