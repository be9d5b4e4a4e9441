// A library for LD_PRELOAD that makes a healthy GL context behave like a dead or a slow one. It
// replaces functions whether a program links them or loads them through EGL or GLFW.
//
//   FAULTY_GL         the fault, as listed in faulty_gl.hpp
//   FAULTY_GL_AFTER   the number of fences that the program creates before the fault begins
//   FAULTY_GL_IS_GPU  if set, the renderer's name is not that of a software renderer

#include "unit/common/faulty_gl.hpp"

#include <dlfcn.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <string_view>
#include <thread>

namespace {

using namespace std::chrono_literals;

std::atomic<long> fences = 0;

bool has_fault(std::string_view name) {
    const char* fault = std::getenv("FAULTY_GL");
    const char* after = std::getenv("FAULTY_GL_AFTER");
    return fault != nullptr && name == fault &&
           fences >= (after == nullptr ? 0 : std::strtol(after, nullptr, 10));
}

void spin_for(std::chrono::milliseconds duration) {
    const auto end = std::chrono::steady_clock::now() + duration;
    while (std::chrono::steady_clock::now() < end) std::this_thread::yield();
}

/// Applies the fault to a call that gives the GPU work, and returns whether to make the call.
bool executes_work() {
    while (has_fault("block")) std::this_thread::sleep_for(1s);
    while (has_fault("spin")) spin_for(1s);
    static std::atomic<bool> was_slow = false;
    if (has_fault("slow") && !was_slow.exchange(true)) spin_for(3s);
    return !has_fault("drop") && !has_fault("reset");
}

/// libOpenGL's functions dispatch to the current context, whichever API created it.
template <class Function>
Function* real(const char* name) {
    static void* const library = dlopen("libOpenGL.so.0", RTLD_NOW);
    return reinterpret_cast<Function*>(dlsym(library, name));
}

void* own_library() {
    static void* const library = dlopen(demo::test::faulty_gl_path(), RTLD_NOW | RTLD_NOLOAD);
    return library;
}

void* load(const char* loader_library, const char* loader_name, const char* name) {
    if (std::string_view{name}.starts_with("gl")) {
        if (void* replacement = dlsym(own_library(), name)) return replacement;
    }
    void* const loader = dlsym(dlopen(loader_library, RTLD_NOW), loader_name);
    return reinterpret_cast<void* (*)(const char*)>(loader)(name);
}

}  // namespace

const char* demo::test::faulty_gl_path() {
    Dl_info info{};
    dladdr(&fences, &info);
    return info.dli_fname;
}

#define REAL(name) real<decltype(name)>(#name)

// NOLINTBEGIN(readability-identifier-naming): these are EGL's, GLFW's and GL's names.
extern "C" {

void* eglGetProcAddress(const char* name) { return load("libEGL.so.1", "eglGetProcAddress", name); }

void* glfwGetProcAddress(const char* name) {
    return load("libglfw.so.3", "glfwGetProcAddress", name);
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count) {
    if (executes_work() && !has_fault("drop-draws")) REAL(glDrawArrays)(mode, first, count);
}

void glDispatchCompute(GLuint x, GLuint y, GLuint z) {
    if (executes_work() && !has_fault("drop-dispatches")) REAL(glDispatchCompute)(x, y, z);
}

void glClearNamedBufferData(GLuint buffer, GLenum internal_format, GLenum format, GLenum type,
                            const void* data) {
    if (executes_work()) REAL(glClearNamedBufferData)(buffer, internal_format, format, type, data);
}

void glGetTextureImage(GLuint texture, GLint level, GLenum format, GLenum type, GLsizei size,
                       void* pixels) {
    if (executes_work()) REAL(glGetTextureImage)(texture, level, format, type, size, pixels);
}

GLsync glFenceSync(GLenum condition, GLbitfield flags) {
    ++fences;
    return REAL(glFenceSync)(condition, flags);
}

GLenum glClientWaitSync(GLsync sync, GLbitfield flags, GLuint64 timeout) {
    return has_fault("fence") ? GL_TIMEOUT_EXPIRED : REAL(glClientWaitSync)(sync, flags, timeout);
}

void glFinish() {
    while (has_fault("fence")) std::this_thread::sleep_for(1s);
    REAL(glFinish)();
}

GLenum glGetError() { return has_fault("error") ? GL_CONTEXT_LOST : REAL(glGetError)(); }

GLenum glGetGraphicsResetStatus() {
    return has_fault("reset") ? GL_UNKNOWN_CONTEXT_RESET : REAL(glGetGraphicsResetStatus)();
}

const GLubyte* glGetString(GLenum name) {
    if (name != GL_RENDERER || std::getenv("FAULTY_GL_IS_GPU") == nullptr) {
        return REAL(glGetString)(name);
    }
    return reinterpret_cast<const GLubyte*>("a GPU");
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)
