#pragma once

// GL objects of glcu's own. They are deleted only while their share group is current.

#include <cstdint>
#include <utility>

#include "glcu/detail/route/context_pair.hpp"

namespace glcu::detail {

class GlBuffer : NonMovable {
public:
    explicit GlBuffer(const ContextPair& contexts) : contexts_{contexts} {
        contexts.gl().create_buffers(1, &name_);
    }
    ~GlBuffer() {
        if (contexts_.gl_is_current()) contexts_.gl().delete_buffers(1, &name_);
    }

    [[nodiscard]] GlName name() const { return name_; }

    /// Leaves the buffer to its share group.
    void leak() noexcept { name_ = 0; }

    /// Throws if GL did not give the buffer its storage.
    void allocate(size_t bytes, unsigned flags) const {
        contexts_.gl().buffer_storage(name_, static_cast<Gl::Bytes>(bytes), nullptr, flags);
        if (static_cast<size_t>(contexts_.gl().of_buffer(name_, gl::buffer_size)) != bytes) {
            fail(Reason::out_of_memory,
                 {"OpenGL could not allocate a buffer of ", bytes, " bytes"});
        }
    }

private:
    const ContextPair& contexts_;
    GlName name_ = 0;
};

class GlTexture2D : NonMovable {
public:
    explicit GlTexture2D(const ContextPair& contexts) : contexts_{contexts} {
        contexts.gl().create_textures(gl::texture_2d, 1, &name_);
    }
    ~GlTexture2D() {
        if (contexts_.gl_is_current()) contexts_.gl().delete_textures(1, &name_);
    }

    [[nodiscard]] GlName name() const { return name_; }

private:
    const ContextPair& contexts_;
    GlName name_ = 0;
};

/// A point in GL's command stream. One that was never set counts as passed.
class GlFence : NonMovable {
public:
    explicit GlFence(const ContextPair& contexts) : contexts_{contexts} {}
    ~GlFence() {
        if (sync_ != nullptr && contexts_.gl_is_current()) clear();
    }

    /// Only this context can wait for it before the next flush.
    void set() {
        clear();
        sync_ = contexts_.gl().fence_sync(gl::sync_gpu_commands_complete, 0);
    }

    [[nodiscard]] bool passed(std::uint64_t wait_nanoseconds = 0) {
        if (sync_ == nullptr) return true;
        if (contexts_.gl().client_wait_sync(sync_, gl::sync_flush_commands_bit, wait_nanoseconds) ==
            gl::timeout_expired) {
            return false;
        }
        clear();
        return true;
    }

    void wait() {
        while (!passed(1'000'000'000)) {
        }
    }

    /// Makes the current context's later commands wait for it, and not the host.
    void wait_in_gl() const {
        if (sync_ != nullptr) contexts_.gl().wait_sync(sync_, 0, gl::timeout_ignored);
    }

private:
    void clear() {
        if (sync_ != nullptr) contexts_.gl().delete_sync(std::exchange(sync_, nullptr));
    }

    const ContextPair& contexts_;
    GlSync sync_ = nullptr;
};

}  // namespace glcu::detail
