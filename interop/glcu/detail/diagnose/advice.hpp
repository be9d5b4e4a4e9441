#pragma once

// The rules behind glcu::advise.

#include <initializer_list>
#include <optional>
#include <string>

#include "glcu/detail/base/text.hpp"
#include "glcu/facts.hpp"

namespace glcu::detail {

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
                      "Create an OpenGL context and make it current first. Without a display, "
                      "use EGL's device platform.");
    }
    if (!facts.gl->recent_enough) {
        return advice(
            Finding::gl_too_old, {},
            {"The context is \"", facts.gl->version, "\", and glcu needs ",
             facts.gl->missing.empty() ? "GL_ARB_direct_state_access" : facts.gl->missing, "."},
            "Update the graphics driver to one that supports OpenGL 4.5. With such a driver, your "
            "program may ask for OpenGL 3.2 or later, or for OpenGL ES 3.2.");
    }
    return {};
}

/// For a machine on which GL objects can be registered.
inline Advice advise_on_sharing(const Facts& facts) {
    if (facts.export_failure.empty())
        return {Finding::direct_works, Route::direct, "OpenGL and CUDA share memory."};
    return advice(
        Finding::direct_works, Route::direct,
        {"OpenGL and CUDA share GL's objects, but SharedBuffer and SwapChain cannot take the "
         "direct route: ",
         facts.export_failure, "."},
        "Use Buffer in place of SharedBuffer here, or accept the copy route for those two.");
}

/// Why the two APIs, which each work, cannot share memory.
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
        return advice(
            Finding::registration_refused, Route::copy,
            facts.registration ? Text{"The driver refuses to register OpenGL objects (error ",
                                      static_cast<int>(*facts.registration), ")."}
                               : Text{"CUDA finds no device for this OpenGL context."},
            "Check that CUDA_VISIBLE_DEVICES does not hide the GPU that runs OpenGL, that "
            "the GL and CUDA libraries are of one driver version, and that the process "
            "does not use CUDA with both EGL and GLX contexts.");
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

}  // namespace glcu::detail
