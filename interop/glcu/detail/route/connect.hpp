#pragma once

// Picks the backend for one of the user's GL objects.

#include <memory>

#include "glcu/detail/gl/cube_faces.hpp"
#include "glcu/detail/gl/inspect.hpp"
#include "glcu/detail/route/converted_route.hpp"
#include "glcu/detail/route/copy_route.hpp"
#include "glcu/detail/route/proxy_route.hpp"
#include "glcu/detail/route/routing.hpp"

namespace glcu::detail {

using Connection = Routed<Backend>;

/// Registers the object itself if that is safe, and otherwise a proxy. `ambiguous` is from
/// ObjectIdentity.
inline std::unique_ptr<Backend> connect_directly(const ContextPair& contexts,
                                                 const Request& request, const Storage& storage,
                                                 bool ambiguous) {
    const char* cause = why_shared_wrongly(contexts.gl(), request, storage);
    if (cause == nullptr && ambiguous && can_have_proxy(contexts.gl(), request, storage)) {
        cause = "its debug label hides whether its name has been reused";
    }
    if (cause == nullptr && !request.read_only &&
        !attach_cube_faces(contexts.gl(), request.name, storage)) {
        cause = "GL can miss CUDA's writes to a mutable cube map that it cannot draw into";
    }
    if (cause == nullptr) {
        try {
            return make_backend<DirectBackend>(contexts, request, storage, request.name);
        } catch (const Error& error) {
            cause = detail::why_refused(request, error.cuda_status());
            if (cause == nullptr) throw;
        }
    }
    if (!can_have_proxy(contexts.gl(), request, storage)) {
        fail(Reason::direct_unavailable, {cause, " (make the owner first, or use glTexStorage)"});
    }
    auto proxy = make_backend<ProxyBackend>(contexts, request, storage);
    report_once(
        Text{"sharing a ", request.noun(), " through a copy on the GPU, because ", cause}.str());
    return proxy;
}

/// `storage` is what inspect() has accepted.
inline Connection connect(const ContextPair& contexts, const Request& request,
                          const Storage& storage, bool ambiguous) {
    using Made = std::unique_ptr<Backend>;
    const bool buffer = request.kind == Kind::buffer;
    if (storage.empty()) {
        const auto nothing = [&]() -> Made {
            if (buffer) return make_backend<Backend>();
            return make_backend<EmptyImage>(contexts.cuda(), request, storage);
        };
        return choose_route<Backend>(contexts, request.options.route, nothing, nothing);
    }
    require_all_faces(contexts.gl(), request, storage);
    if (storage.converted) {
        const auto converted = [&](Route route) -> Made {
            return Made{request.converter()(contexts, request, storage, route)};
        };
        return choose_route<Backend>(
            contexts, request.options.route, [&] { return converted(Route::direct); },
            [&] { return converted(Route::copy); });
    }
    return choose_route<Backend>(
        contexts, request.options.route,
        [&] { return connect_directly(contexts, request, storage, ambiguous); },
        [&]() -> Made {
            if (buffer) return make_backend<BufferCopy>(contexts, request, storage);
            return make_backend<ImageCopy>(contexts, request, storage);
        });
}

}  // namespace glcu::detail
