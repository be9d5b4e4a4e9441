#pragma once

// What diagnose() finds, and what advise() concludes. Later releases may add members at the end of
// these structs.

#include <optional>
#include <string>
#include <vector>

#include "glcu/compute_capability.hpp"
#include "glcu/options.hpp"

namespace glcu {

/// The current GL context.
struct GlFacts {
    std::string vendor{};
    std::string renderer{};
    std::string version{};
    std::string window_system{};  ///< "EGL", "GLX", "WGL", or empty if only a loader knows.
    bool recent_enough = false;   ///< Whether it has the extensions that glcu needs.
    std::string missing{};        ///< If not, the first one that it lacks.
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
    cudaError_t status = cudaSuccess;  ///< The result of starting CUDA.
    std::vector<CudaDeviceFacts> devices{};
    int current_device = 0;
};

/// A test in which CUDA writes a buffer and GL reads it back, on the route that would be taken.
struct RoundTripFacts {
    double microseconds = 0;
    std::string failure{};  ///< Empty if the right data arrived.
};

/// Everything that advise() looks at.
struct Facts {
    std::optional<GlFacts> gl{};  ///< Empty without a current context.
    CudaFacts cuda{};
    bool wsl = false;               ///< Whether this is Linux under Windows.
    std::vector<int> gl_devices{};  ///< The CUDA devices that run the GL context.
    /// The result of registering a buffer. Empty if that was not worth trying.
    std::optional<cudaError_t> registration{};
    std::optional<RoundTripFacts> round_trip{};
    std::vector<std::string> direct_formats{};  ///< Those that register here, such as "GL_RGBA8".
    /// Why GL could not import memory that CUDA exported, which SharedBuffer and SwapChain need for
    /// their direct route. Empty if it could, or if registration failed and so it was not tried.
    std::string export_failure{};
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
    std::string remedy{};  ///< Empty if there is nothing to fix.
};

}  // namespace glcu
