#pragma once

// GL objects of glcu's own. They are deleted only while their share group is current.

#include <cstdint>
#include <utility>

#include "glcu/detail/route/context_pair.hpp"

namespace glcu::detail {

class GlBuffer : Pinned {
public:
    explicit GlBuffer(const Home& home) : home_{home} { home.gl().create_buffers(1, &name_); }
    ~GlBuffer() {
        if (home_.gl_is_current()) home_.gl().delete_buffers(1, &name_);
    }

    [[nodiscard]] GlName name() const { return name_; }

    /// Leaves the buffer to its share group.
    void leak() noexcept { name_ = 0; }

    /// Throws if GL did not give the buffer its storage.
    void allocate(size_t bytes, unsigned flags) const {
        home_.gl().buffer_storage(name_, static_cast<Gl::Bytes>(bytes), nullptr, flags);
        if (static_cast<size_t>(home_.gl().of_buffer(name_, gl::buffer_size)) != bytes) {
            fail(Reason::out_of_memory,
                 {"OpenGL could not allocate a buffer of ", bytes, " bytes"});
        }
    }

private:
    const Home& home_;
    GlName name_ = 0;
};

class GlTexture2D : Pinned {
public:
    explicit GlTexture2D(const Home& home) : home_{home} {
        home.gl().create_textures(gl::texture_2d, 1, &name_);
    }
    ~GlTexture2D() {
        if (home_.gl_is_current()) home_.gl().delete_textures(1, &name_);
    }

    [[nodiscard]] GlName name() const { return name_; }

private:
    const Home& home_;
    GlName name_ = 0;
};

/// A point in GL's command stream. One that was never set counts as passed.
class GlFence : Pinned {
public:
    explicit GlFence(const Home& home) : home_{home} {}
    ~GlFence() {
        if (sync_ != nullptr && home_.gl_is_current()) clear();
    }

    /// Only this context can wait for it before the next flush.
    void set() {
        clear();
        sync_ = home_.gl().fence_sync(gl::sync_gpu_commands_complete, 0);
    }

    [[nodiscard]] bool passed(std::uint64_t wait_nanoseconds = 0) {
        if (sync_ == nullptr) return true;
        if (home_.gl().client_wait_sync(sync_, gl::sync_flush_commands_bit, wait_nanoseconds) ==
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
        if (sync_ != nullptr) home_.gl().wait_sync(sync_, 0, gl::timeout_ignored);
    }

private:
    void clear() {
        if (sync_ != nullptr) home_.gl().delete_sync(std::exchange(sync_, nullptr));
    }

    const Home& home_;
    GlSync sync_ = nullptr;
};

}  // namespace glcu::detail
