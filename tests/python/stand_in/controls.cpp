// What Python's tests need from the stand-in besides CUDA's own functions.

#include <glad/gl.h>

#include <string_view>

#include "fake_cuda/fake_cuda.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" GLADapiproc eglGetProcAddress(const char* name);

namespace {

/// Loads GL before there is a context. The addresses serve every context, of GLX too, but glad
/// would ask a context for its version.
[[maybe_unused]] const bool gl_is_loaded = [] {
    gladLoadGL([](const char* name) {
        if (std::string_view{name} != "glGetString") return eglGetProcAddress(name);
        return reinterpret_cast<GLADapiproc>(+[](GLenum) { return "4.5"; });
    });
    glad_glGetString = reinterpret_cast<PFNGLGETSTRINGPROC>(eglGetProcAddress("glGetString"));
    return true;
}();

}  // namespace

extern "C" {

void stand_in_configure(int driver_version, int gl_device) {
    fake_cuda::configure({.driver_version = driver_version, .gl_device = gl_device});
}

void stand_in_let_queries_run_work(bool run) { fake_cuda::configure({.queries_run_work = run}); }

/// Returns and clears the counts of maps, of waits by the host, and of bytes sent to the host.
void stand_in_take_activity(size_t* counts) {
    const fake_cuda::Activity activity = fake_cuda::take_activity();
    counts[0] = activity.map_calls;
    counts[1] = activity.waits;
    counts[2] = activity.bytes_to_host;
}

/// Returns the numbers of registered resources, mapped resources and allocations.
void stand_in_live(size_t* counts) {
    const fake_cuda::Live live = fake_cuda::live();
    counts[0] = live.registered;
    counts[1] = live.mapped;
    counts[2] = live.allocations;
}

/// Returns and clears the violations, one on each line.
const char* stand_in_take_violations() {
    static std::string lines;
    lines.clear();
    for (const std::string& violation : fake_cuda::take_violations()) lines += violation + '\n';
    return lines.c_str();
}

void stand_in_inject_failure(int calls_before, int status) {
    fake_cuda::inject_failure(calls_before, static_cast<cudaError_t>(status));
}

/// Returns whether a call has failed.
bool stand_in_end_injection() { return !fake_cuda::end_injection().empty(); }
}
