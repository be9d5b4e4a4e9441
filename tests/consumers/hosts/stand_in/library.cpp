// Turns tests/fake_cuda into a shared library for unmodified programs. It loads the GL functions
// itself, and makes the process fail at exit if there was a leak or an invalid use of CUDA.

#include <glad/gl.h>

#include <EGL/egl.h>

#include <cstdio>
#include <cstdlib>

#include "fake_cuda/fake_cuda.hpp"

namespace {

/// Runs at the stand-in's first GL call. Under libglvnd, EGL's functions work in GLX contexts too.
const GLubyte* load_and_get_string(GLenum name) {
    if (gladLoadGL(eglGetProcAddress) != 0) return glGetString(name);
    glad_glGetString = load_and_get_string;
    return nullptr;
}

[[gnu::constructor]] void prepare() { glad_glGetString = load_and_get_string; }

[[gnu::destructor]] void audit() {
    const fake_cuda::Live live = fake_cuda::live();
    const auto violations = fake_cuda::take_violations();
    std::printf("stand-in at exit: %s\n", fake_cuda::describe(live).c_str());
    for (const auto& violation : violations) std::printf("violation: %s\n", violation.c_str());
    if (live == fake_cuda::Live{} && violations.empty()) return;
    std::puts("FAILED: the stand-in found a leak or a violation");
    std::fflush(stdout);
    std::_Exit(EXIT_FAILURE);
}

}  // namespace
