#pragma once

// What diagnose() finds, and the reasoning about it. Nothing here calls GL or CUDA, waits, or
// throws an Error. Later releases may add members at the end of these structs.

#include <cuda_runtime_api.h>

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "glcu/compute_capability.hpp"
#include "glcu/detail/base/text.hpp"
#include "glcu/options.hpp"

namespace glcu {

/// The current GL context.
struct GlFacts {
    std::string vendor{};
    std::string renderer{};
    std::string version{};
    std::string window_system{};  ///< "EGL", "GLX", "WGL", or empty if only a loader knows.
    bool recent_enough = false;   ///< OpenGL 4.5 or later.
};

/// One CUDA device.
struct CudaDeviceFacts {
    std::string name{};
    ComputeCapability compute_capability{};
    size_t memory_bytes = 0;
};

/// The driver, the runtime and their devices.
struct CudaFacts {
    int driver_version = 0;  ///< 13000 for 13.0, or 0 without a driver.
    int runtime_version = 0;
    cudaError_t status = cudaSuccess;  ///< Of starting CUDA.
    std::vector<CudaDeviceFacts> devices{};
    int current_device = 0;
};

/// Words written by CUDA and read back through GL, on the route that would be taken.
struct RoundTripFacts {
    double microseconds = 0;
    std::string failure{};  ///< Empty if the right words arrived.
};

/// All that advise() reasons from.
struct Facts {
    std::optional<GlFacts> gl{};  ///< Empty without a current context.
    CudaFacts cuda{};
    bool wsl = false;               ///< Whether this is Linux under Windows.
    std::vector<int> gl_devices{};  ///< The CUDA devices that run the GL context.
    /// Of registering a buffer. Empty where that was not worth trying.
    std::optional<cudaError_t> registration{};
    std::optional<RoundTripFacts> round_trip{};
    std::vector<std::string> direct_formats{};  ///< Those that register here, such as "GL_RGBA8".
};

/// What keeps the direct route from working, if anything. New findings are added at the end.
enum class Finding {
    direct_works,
    no_driver,
    old_driver,
    no_device,
    no_gl_context,
    gl_too_old,
    wsl2,
    software_renderer,  ///< As on most remote desktops.
    hybrid_graphics,
    other_egl_device,
    other_gpu,
    registration_refused,
    round_trip_failed,
};

/// A finding, and its cause and remedy as sentences for the user.
struct Advice {
    Finding finding = Finding::direct_works;
    std::optional<Route> route{};  ///< What Route::automatic takes. Empty if nothing can work.
    std::string cause{};
    std::string remedy{};  ///< Empty if there is nothing to mend.
};

namespace detail {

inline bool mentions_any(const std::string& text, std::initializer_list<const char*> words) {
    bool found = false;
    for (const char* word : words) found = found || text.find(word) != std::string::npos;
    return found;
}

inline Advice advice(Finding finding, std::optional<Route> route, const Text& cause,
                     const Text& remedy) {
    return {finding, route, cause.str(), remedy.str()};
}

inline Text version_text(int version) { return {version / 1000, ".", version % 1000 / 10}; }

/// What keeps either API from working at all.
inline std::optional<Advice> advise_on_each(const Facts& facts) {
    const CudaFacts& cuda = facts.cuda;
    if (cuda.driver_version == 0) {
        return advice(
            Finding::no_driver, {}, "No NVIDIA driver is installed or loaded.",
            facts.wsl
                ? "Install NVIDIA's driver in Windows, and none inside WSL."
                : "Install NVIDIA's driver and check it with nvidia-smi. In a container, pass the "
                  "GPU in, with NVIDIA_DRIVER_CAPABILITIES=compute,utility,graphics.");
    }
    if (cuda.status == cudaErrorInsufficientDriver) {
        return advice(
            Finding::old_driver, {},
            {"The driver supports CUDA ", version_text(cuda.driver_version),
             ", but this program was built with CUDA ", version_text(cuda.runtime_version), "."},
            "Update the driver, or build with the older toolkit.");
    }
    if (cuda.status != cudaSuccess || cuda.devices.empty()) {
        return advice(Finding::no_device, {},
                      {"The driver offers no CUDA device that can be used (error ",
                       static_cast<int>(cuda.status), ")."},
                      "Check nvidia-smi and CUDA_VISIBLE_DEVICES, and restart the machine if the "
                      "driver was just updated.");
    }
    if (!facts.gl) {
        return advice(Finding::no_gl_context, {}, "No OpenGL context is current on this thread.",
                      "Create an OpenGL 4.5 context and make it current first. Without a display, "
                      "use EGL's device platform.");
    }
    if (!facts.gl->recent_enough) {
        return advice(Finding::gl_too_old, {},
                      {"The context is \"", facts.gl->version, "\", and glcu needs OpenGL 4.5."},
                      "Ask for a desktop OpenGL 4.5 context, or update the graphics driver.");
    }
    return {};
}

/// Why the two, which each work, cannot share memory.
inline Advice advise_on_both(const Facts& facts, const GlFacts& gl) {
    const int device = facts.cuda.current_device;
    const Text runs_on{"OpenGL runs on \"", gl.renderer, "\""};
    const Text pick_egl_device{"use the EGL device whose EGL_CUDA_DEVICE_NV attribute is ", device};
    const bool egl = gl.window_system == "EGL";
    if (facts.wsl) {
        return advice(
            Finding::wsl2, Route::copy,
            "Under WSL2, OpenGL runs through Direct3D 12, with which CUDA shares nothing.",
            "Keep to the copy route, or run the program on Windows or Linux itself.");
    }
    if (mentions_any(gl.renderer, {"llvmpipe", "softpipe", "SwiftShader", "Software", "GDI Generic",
                                   "Basic Render"})) {
        return advice(
            Finding::software_renderer, Route::copy,
            {runs_on, ", a software renderer, as on most remote desktops and under ssh -X."},
            {"Run on the GPU's own display, or through VirtualGL (vglrun). Headless, install "
             "NVIDIA's EGL library and ",
             pick_egl_device, "."});
    }
    if (!mentions_any(gl.vendor, {"NVIDIA"})) {
        return advice(
            Finding::hybrid_graphics, Route::copy,
            {runs_on, " (", gl.vendor, "), not on NVIDIA's driver, as on a laptop with two GPUs."},
            {"On Linux, start the program with __NV_PRIME_RENDER_OFFLOAD=1 "
             "__GLX_VENDOR_LIBRARY_NAME=nvidia. On Windows, choose the high-performance GPU for it "
             "in the graphics settings.",
             egl ? Text{" Headless, ", pick_egl_device, "."} : Text{""}});
    }
    if (facts.registration.has_value() || facts.gl_devices.empty()) {
        return advice(Finding::registration_refused, Route::copy,
                      {"The driver refuses to register OpenGL objects (error ",
                       static_cast<int>(facts.registration.value_or(cudaErrorUnknown)), ")."},
                      "Check that CUDA_VISIBLE_DEVICES does not hide the GPU that runs OpenGL, and "
                      "that the GL and CUDA libraries are of one driver version.");
    }
    const int gl_device = facts.gl_devices.front();
    const Text cause{
        runs_on, ", CUDA device ", gl_device, ", but the current CUDA device is ", device, "."};
    const Text set_device{"Call cudaSetDevice(", gl_device, ") before making an owner"};
    if (egl)
        return advice(Finding::other_egl_device, Route::copy, cause,
                      {set_device, ", or ", pick_egl_device, "."});
    return advice(Finding::other_gpu, Route::copy, cause, {set_device, "."});
}

}  // namespace detail

/// The route that these facts allow and, where it is not the direct one, why and what would help.
inline Advice advise(const Facts& facts) {
    if (std::optional<Advice> hopeless = detail::advise_on_each(facts)) return *hopeless;
    Advice advice = facts.registration == cudaSuccess ? Advice{Finding::direct_works, Route::direct,
                                                               "OpenGL and CUDA share memory."}
                                                      : detail::advise_on_both(facts, *facts.gl);
    if (!facts.round_trip || facts.round_trip->failure.empty()) return advice;
    return detail::advice(Finding::round_trip_failed, advice.route,
                          {"A round trip failed: ", facts.round_trip->failure},
                          "Check that the GPU has free memory and that no earlier kernel faulted, "
                          "then try the other route.");
}

}  // namespace glcu
