#pragma once

// One buffer of one frame of a SwapChain: the memory that the producer writes, and its GL buffer.

#include "glcu/detail/route/exported_buffer.hpp"
#include "glcu/detail/route/staging.hpp"

namespace glcu::detail {

class FrameChannel : NonMovable {
public:
    virtual ~FrameChannel() = default;

    [[nodiscard]] virtual void* data() const = 0;
    [[nodiscard]] virtual GlName gl_name() const = 0;

    /// Starts bringing the first `bytes` to GL, on the producer's thread. It makes no GL call.
    virtual void send(cudaStream_t /*stream*/, size_t /*bytes*/) {}

    /// Completes that on the GL thread, once the stream has finished. It makes no CUDA call.
    virtual void receive(size_t /*bytes*/) {}
};

class ExportedChannel final : public FrameChannel {
public:
    ExportedChannel(const ContextPair& contexts, size_t bytes) : buffer_{contexts, bytes} {}

    [[nodiscard]] void* data() const override { return buffer_.data(); }
    [[nodiscard]] GlName gl_name() const override { return buffer_.gl_name(); }

    void receive(size_t /*bytes*/) override { buffer_.expect_cuda_writes(); }

private:
    ExportedBuffer buffer_;
};

/// Goes through host memory, so the producer's device need not be the one that runs GL.
class StagedChannel final : public FrameChannel {
public:
    StagedChannel(const ContextPair& contexts, size_t bytes)
        : gl_{contexts.gl()},
          memory_{make_device_memory(contexts.cuda(), bytes)},
          staging_{contexts, bytes},
          buffer_{contexts.group(), bytes} {}

    [[nodiscard]] void* data() const override { return memory_.get(); }
    [[nodiscard]] GlName gl_name() const override { return buffer_.name(); }

    void send(cudaStream_t stream, size_t bytes) override {
        detail::check(
            cudaMemcpyAsync(staging_.data(), memory_.get(), bytes, cudaMemcpyDefault, stream),
            "cudaMemcpyAsync");
    }

    void receive(size_t bytes) override {
        copy_buffer(gl_, staging_.in_gl(), {buffer_.name(), 0}, bytes);
    }

private:
    const Gl& gl_;
    CudaOwned<void*> memory_;
    Staging staging_;
    GlBuffer buffer_;
};

}  // namespace glcu::detail
