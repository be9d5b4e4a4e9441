#pragma once

// One buffer of one frame of a SwapChain: memory that the producer writes, and a GL buffer.

#include "glcu/detail/route/exported_buffer.hpp"
#include "glcu/detail/route/staging.hpp"

namespace glcu::detail {

class FrameChannel : NonMovable {
public:
    virtual ~FrameChannel() = default;

    [[nodiscard]] virtual void* data() const = 0;
    [[nodiscard]] virtual GlName gl_name() const = 0;

    /// The producer's part of bringing the first `bytes` to GL. It makes no GL call.
    virtual void send(cudaStream_t /*stream*/, size_t /*bytes*/) {}

    /// The GL thread's part, once the stream has finished. It makes no CUDA call.
    virtual void receive(size_t /*bytes*/) {}
};

class ExportedChannel final : public FrameChannel {
public:
    ExportedChannel(const ContextPair& contexts, size_t bytes) : buffer_{contexts, bytes} {}

    [[nodiscard]] void* data() const override { return buffer_.data(); }
    [[nodiscard]] GlName gl_name() const override { return buffer_.gl_name(); }

    void receive(size_t /*bytes*/) override { buffer_.admit_foreign_writes(); }

private:
    ExportedBuffer buffer_;
};

/// Through host memory, so the producer's device need not be GL's.
class StagedChannel final : public FrameChannel {
public:
    StagedChannel(const ContextPair& contexts, size_t bytes)
        : gl_{contexts.gl()},
          memory_{make_device_memory(contexts.cuda(), bytes)},
          staging_{contexts, bytes},
          buffer_{contexts} {
        buffer_.allocate(bytes, 0);
    }

    [[nodiscard]] void* data() const override { return memory_.get(); }
    [[nodiscard]] GlName gl_name() const override { return buffer_.name(); }

    void send(cudaStream_t stream, size_t bytes) override {
        detail::check(
            cudaMemcpyAsync(staging_.data(), memory_.get(), bytes, cudaMemcpyDefault, stream),
            "cudaMemcpyAsync");
    }

    void receive(size_t bytes) override {
        gl_.copy_buffer(staging_.gl_name(), buffer_.name(),
                        static_cast<Gl::Bytes>(staging_.gl_offset()), 0,
                        static_cast<Gl::Bytes>(bytes));
    }

private:
    const Gl& gl_;
    CudaOwned<void*> memory_;
    Staging staging_;
    GlBuffer buffer_;
};

}  // namespace glcu::detail
