#pragma once

// Chooses between the direct and the copy route.

#include <array>
#include <memory>
#include <string>

#include "glcu/detail/route/copy_route.hpp"
#include "glcu/detail/route/direct_route.hpp"

namespace glcu::detail {

/// CUDA's answer to which of its devices run the current GL context.
class GlDevices {
public:
    GlDevices() {
        constexpr int all_devices = 1;  // CU_GL_DEVICE_LIST_ALL
        const CUresult status = driver().gl_devices(&count_, found_.data(), most, all_devices);
        if (status != CUDA_SUCCESS || count_ > most) count_ = 0;
    }

    [[nodiscard]] Span<const int> list() const { return {found_.data(), count_}; }

    [[nodiscard]] bool includes(int device) const {
        for (const int gl_device : list()) {
            if (gl_device == device) return true;
        }
        return false;
    }

private:
    static constexpr unsigned most = 16;

    std::array<CUdevice, most> found_{};
    unsigned count_ = 0;
};

/// Why this machine cannot share memory between the two contexts. Empty if it is worth trying.
inline std::string sharing_obstacle(const ContextPair& contexts) {
    const GlDevices gl_side;
    const int device = contexts.cuda().device();
    if (gl_side.includes(device)) return {};
    if (!gl_side.list().empty()) {
        return Text{"OpenGL runs on another GPU (CUDA device ", gl_side.list()[0],
                    ") than CUDA (device ", device, ")"}
            .str();
    }
    if (contexts.gl().is_nvidia) return {};
    return Text{"OpenGL runs on \"", contexts.gl().get_string(gl::renderer), "\" (",
                contexts.gl().get_string(gl::vendor), "), not on NVIDIA's driver"}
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

using Connection = Routed<Backend>;

/// Makes the backend of the route that is asked for, or that the machine allows.
template <class Made = Backend, class MakeDirect, class MakeCopy>
Routed<Made> choose_route(const ContextPair& contexts, Route asked, const MakeDirect& direct,
                          const MakeCopy& copy) {
    if (asked == Route::copy) return {Route::copy, copy()};
    std::string obstacle = sharing_obstacle(contexts);
    if (asked == Route::direct || obstacle.empty()) {
        try {
            return {Route::direct, direct()};
        } catch (const Error& error) {
            const cudaError_t status = error.cuda_status();
            if (error.reason() != Reason::cuda_failure) throw;
            if (obstacle.empty()) {
                if (!detail::blames_machine(status)) throw;
                obstacle = Text{"the driver refuses to share OpenGL objects here, with ",
                                detail::status_text(status)}
                               .str();
            }
            if (asked == Route::direct) {
                detail::fail(Reason::direct_unavailable,
                             {error.what(), ": ", obstacle,
                              "; use Route::automatic to copy instead, and see glcu::diagnose()"},
                             status);
            }
        }
    }
    Routed<Made> connection{Route::copy, copy()};
    report_once(Text{"taking the copy route, through host memory, because ", obstacle,
                     "; glcu::diagnose() has advice"}
                    .str());
    return connection;
}

/// Connects an object that inspect() has accepted.
inline Connection connect(const ContextPair& contexts, const Request& request,
                          const Storage& storage) {
    using Made = std::unique_ptr<Backend>;
    if (request.kind == Kind::buffer && storage.bytes == 0) {
        const auto nothing = [] { return std::make_unique<Backend>(); };
        return choose_route(contexts, request.options.route, nothing, nothing);
    }
    if (request.kind == Kind::texture_cube) require_all_faces(contexts.gl(), request, storage);
    return choose_route(
        contexts, request.options.route,
        [&]() -> Made { return std::make_unique<DirectBackend>(contexts, request, storage); },
        [&]() -> Made {
            if (request.kind == Kind::buffer)
                return std::make_unique<BufferCopy>(contexts, request, storage);
            return std::make_unique<ImageCopy>(contexts, request, storage);
        });
}

}  // namespace glcu::detail
