#pragma once

// The two backends of a SharedBuffer, each of which owns its GL buffer.

#include <cstring>
#include <memory>
#include <utility>

#include "glcu/detail/route/copy_route.hpp"
#include "glcu/detail/route/exported_buffer.hpp"
#include "glcu/detail/route/registration.hpp"

namespace glcu::detail {

/// Exported memory does not need to be mapped. It needs only the ordering between the two APIs that
/// any map gives. So this registers a small buffer, the token, and a guard maps at most one such
/// token.
class ExportedBackend final : public Backend {
public:
    ExportedBackend(ContextPair& contexts, size_t bytes)
        : contexts_{contexts},
          memory_{contexts, bytes},
          token_{contexts.group(), token_bytes},
          registration_{contexts, {Kind::buffer, token_.name()}, token_.name(), 0} {}
    ~ExportedBackend() override { contexts_.stream_events().wait(contexts_.cuda()); }

    [[nodiscard]] GlName gl_name() const { return memory_.gl_name(); }

    Registration* registration() override { return &registration_; }
    [[nodiscard]] bool needs_only_order() const override { return true; }
    void enter_gl(cudaStream_t /*stream*/) override { memory_.expect_cuda_writes(); }
    void* pointer() override { return memory_.data(); }

private:
    static constexpr size_t token_bytes = 256;

    ContextPair& contexts_;
    ExportedBuffer memory_;
    GlBuffer token_;
    Registration registration_;
};

/// The copy route, for a GL buffer that it owns.
class OwningBufferCopy final : public BufferCopy {
public:
    OwningBufferCopy(const ContextPair& contexts, const Request& request, size_t bytes,
                     std::unique_ptr<GlBuffer> buffer)
        : BufferCopy{contexts, request, {bytes}}, buffer_{std::move(buffer)} {
        // NVIDIA's GL can crash in glClearNamedBufferSubData, so the zeros are copied in.
        std::memset(staging_.data(), 0, bytes);
        write_back();
    }

private:
    std::unique_ptr<GlBuffer> buffer_;
};

}  // namespace glcu::detail
