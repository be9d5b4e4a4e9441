#pragma once

#include <memory>
#include <utility>

#include "glcu/detail/map/resource_state.hpp"
#include "glcu/detail/route/exported_route.hpp"

namespace glcu::detail {

/// Allocates a SharedBuffer's memory in both APIs, and fills it with zeros.
inline std::unique_ptr<ResourceState> make_shared_state(size_t bytes, Options options) {
    const std::shared_ptr<ContextPair> contexts = ContextPair::current("make a SharedBuffer");
    if (options.access == Access::read_only) {
        fail(Reason::invalid_argument,
             "a SharedBuffer is always writable; leave out Access::read_only");
    }
    require_extension(contexts->gl(), extension::direct_state_access, "make a SharedBuffer");
    const RelaxedCaptureScope relaxed;
    Request request{Kind::buffer, 0, {}, false, options};
    Connection connection = choose_route<Backend>(
        *contexts, options.route,
        [&] {
            auto backend = std::make_unique<ExportedBackend>(*contexts, bytes);
            request.name = backend->gl_name();
            return backend;
        },
        [&] {
            auto buffer = std::make_unique<GlBuffer>(contexts->group(), bytes);
            request.name = buffer->name();
            return std::make_unique<OwningBufferCopy>(*contexts, request, bytes, std::move(buffer));
        });
    const CudaOwned<cudaStream_t> stream = make_stream(contexts->cuda());
    detail::check(cudaMemsetAsync(connection.backend->pointer(), 0, bytes, stream.get()),
                  "cudaMemsetAsync");
    detail::check(cudaStreamSynchronize(stream.get()), "cudaStreamSynchronize");
    return std::make_unique<ResourceState>(contexts, request, bytes, std::move(connection));
}

}  // namespace glcu::detail
