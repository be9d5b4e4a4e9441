#pragma once

// Chooses between the direct route and the copy route.

#include <memory>
#include <string>

#include "glcu/detail/cuda/gl_devices.hpp"
#include "glcu/detail/route/context_pair.hpp"
#include "glcu/options.hpp"

namespace glcu::detail {

/// Why this machine cannot share memory between the two contexts. Empty if sharing is worth trying.
inline std::string sharing_obstacle(const ContextPair& contexts) {
    const GlDevices gl_side;
    const int device = contexts.cuda().device();
    if (gl_side.includes(device)) return {};
    if (!gl_side.list().empty()) {
        return Text{"OpenGL runs on another GPU (CUDA device ", gl_side.list()[0],
                    ") than CUDA (device ", device, ")"}
            .str();
    }
    const Gl& gl = contexts.gl();
    if (gl.features.is_nvidia && gl_side.finds_no_context()) {
        return "this process has used CUDA with a context of another window system, and CUDA "
               "shares memory with either EGL or GLX, whichever it sees first";
    }
    if (gl.features.is_nvidia) return {};
    return Text{"OpenGL runs on \"", gl.GetString(gl::renderer), "\" (", gl.GetString(gl::vendor),
                "), not on NVIDIA's driver"}
        .str();
}

/// Whether a registration failed because of the machine, and not because of the object.
inline bool blames_machine(cudaError_t status) {
    return status == cudaErrorUnknown || status == cudaErrorOperatingSystem ||
           status == cudaErrorInvalidGraphicsContext || status == cudaErrorNotSupported ||
           status == cudaErrorNoDevice || status == cudaErrorInvalidDevice;
}

template <class Made>
struct Routed {
    Route route = Route::automatic;
    std::unique_ptr<Made> backend;
};

/// Calls `direct` or `copy` to make a backend, according to the route that was asked for and what
/// the machine allows. `direct` asks for the fallback by throwing Reason::direct_unavailable, or a
/// CUDA status that blames the machine. Usage errors pass through; they never trigger the fallback.
template <class Made, class MakeDirect, class MakeCopy>
Routed<Made> choose_route(const ContextPair& contexts, Route asked, const MakeDirect& direct,
                          const MakeCopy& copy) {
    if (asked == Route::copy) return {Route::copy, copy()};
    std::string obstacle = sharing_obstacle(contexts);
    if (asked == Route::direct || obstacle.empty()) {
        try {
            return {Route::direct, direct()};
        } catch (const Error& error) {
            const cudaError_t status = error.cuda_status();
            const bool explained = error.reason() == Reason::direct_unavailable;
            const bool suspected = !obstacle.empty() && error.reason() == Reason::cuda_failure;
            if (!explained && !suspected && !detail::blames_machine(status)) throw;
            if (asked == Route::direct) {
                detail::fail(Reason::direct_unavailable,
                             {error.what(), obstacle.empty() ? "" : ": ", obstacle,
                              "; use Route::automatic to copy instead, and see glcu::diagnose()"},
                             status);
            }
            obstacle = explained
                           ? error.what()
                           : Text{"the driver refuses to share memory with OpenGL here, with ",
                                  detail::status_text(status)}
                                 .str();
        }
    }
    try {
        Routed<Made> fallback{Route::copy, copy()};
        report_once(Text{"taking the copy route, through host memory, because ", obstacle,
                         "; glcu::diagnose() has advice"}
                        .str());
        return fallback;
    } catch (const Error& error) {
        if (error.reason() != Reason::gl_too_old) throw;
        fail(error.reason(), {error.what(), ", and the direct route is closed because ", obstacle});
    }
}

}  // namespace glcu::detail
