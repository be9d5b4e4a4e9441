#pragma once

// GL objects of glcu's own. Their ShareGroup deletes them, now or when it is next current.

#include <cstdint>
#include <utility>

#include "glcu/detail/gl/large_copies.hpp"
#include "glcu/detail/gl/parameters.hpp"
#include "glcu/detail/gl/share_group.hpp"

namespace glcu::detail {

/// Owns the name of an object that the member `Delete` of Gl deletes.
template <GlFunction<void(int, const GlName*)> Gl::* Delete>
class GlOwned : NonMovable {
public:
    explicit GlOwned(ShareGroup& group) : group_{group} {}
    ~GlOwned() {
        if (name_ == 0) return;
        group_.delete_object(
            [](const Gl& gl, std::uintptr_t object) {
                const auto name = static_cast<GlName>(object);
                (gl.*Delete)(1, &name);
            },
            name_);
    }

    [[nodiscard]] GlName name() const { return name_; }

    /// Leaves the object to be destroyed with its share group.
    void leak() noexcept { name_ = 0; }

protected:
    ShareGroup& group_;
    GlName name_ = 0;
};

class GlBuffer : public GlOwned<&Gl::DeleteBuffers> {
public:
    /// A buffer with no storage yet.
    explicit GlBuffer(ShareGroup& group) : GlOwned{group} {
        const Gl& gl = group.gl();
        (gl.features.is_es ? gl.GenBuffers : gl.CreateBuffers)(1, &name_);
    }

    /// `flags` are those of glBufferStorage. OpenGL ES takes none.
    GlBuffer(ShareGroup& group, size_t bytes, unsigned flags = 0) : GlBuffer{group} {
        const Gl& gl = group.gl();
        const auto size = static_cast<Gl::Bytes>(bytes);
        if (gl.features.is_es) {
            const BufferBinding bound{gl, gl::copy_write_buffer, name_};
            gl.BufferData(gl::copy_write_buffer, size, nullptr, gl::static_copy);
        } else {
            if (!gl.features.has_buffer_storage)
                refuse_context(gl, "make a buffer", extension::buffer_storage.name);
            gl.NamedBufferStorage(name_, size, nullptr, flags);
        }
        if (BufferParameters{gl, name_}.size() != bytes) {
            fail(Reason::out_of_memory,
                 {"OpenGL could not allocate a buffer of ", bytes, " bytes"});
        }
    }
};

[[noreturn]] inline void fail_image_allocation(const Storage& storage) {
    fail(Reason::out_of_memory,
         {"OpenGL could not allocate ", storage.extent, " texels of ", storage.format->name});
}

class GlTexture : public GlOwned<&Gl::DeleteTextures> {
public:
    /// A name that becomes a texture when it is first bound.
    explicit GlTexture(ShareGroup& group) : GlOwned{group} { group.gl().GenTextures(1, &name_); }

    /// An immutable texture with the target, format, size and levels of `storage`.
    GlTexture(ShareGroup& group, const Storage& storage) : GlTexture{group} {
        const Gl& gl = group.gl();
        require_extension(gl, extension::texture_storage, "make a texture");
        const TextureBinding bound{gl, storage.target, name_};
        const int3 size = storage.extent;
        if (storage.shape() == Shape::volume || storage.shape() == Shape::layered) {
            gl.TexStorage3D(storage.target, storage.levels, storage.format->gl_format, size.x,
                            size.y, size.z);
        } else {
            gl.TexStorage2D(storage.target, storage.levels, storage.format->gl_format, size.x,
                            size.y);
        }
        // glCopyImageSubData needs a complete texture, and integer formats are so only with these.
        gl.TexParameteri(storage.target, gl::texture_min_filter, gl::nearest);
        gl.TexParameteri(storage.target, gl::texture_mag_filter, gl::nearest);
        if (TextureParameters{gl, storage.target, name_}.of_level(0, gl::texture_width) != size.x) {
            fail_image_allocation(storage);
        }
    }
};

class GlRenderbuffer : public GlOwned<&Gl::DeleteRenderbuffers> {
public:
    /// It gets the declared format, sized or not, because glCopyImageSubData wants the same on both
    /// sides.
    GlRenderbuffer(ShareGroup& group, const Storage& storage) : GlOwned{group} {
        const Gl& gl = group.gl();
        gl.GenRenderbuffers(1, &name_);
        const RenderbufferBinding bound{gl, name_};
        gl.RenderbufferStorage(gl::renderbuffer, storage.declared_format, storage.extent.x,
                               storage.extent.y);
        if (RenderbufferParameters{gl, name_}.get(gl::renderbuffer_width) != storage.extent.x) {
            fail_image_allocation(storage);
        }
    }
};

/// A point in GL's command stream. A fence that was never set counts as passed.
class GlFence : NonMovable {
public:
    explicit GlFence(ShareGroup& group) : group_{group} {}
    ~GlFence() {
        if (sync_ == nullptr) return;
        group_.delete_object(
            [](const Gl& gl, std::uintptr_t sync) {
                gl.DeleteSync(reinterpret_cast<GlSync>(sync));
            },
            reinterpret_cast<std::uintptr_t>(sync_));
    }

    /// Until the next flush, only this context can wait for it.
    void set() {
        clear();
        sync_ = group_.gl().FenceSync(gl::sync_gpu_commands_complete, 0);
        if (sync_ == nullptr) fail_lost_gl_context("wait for OpenGL");
        context_ = current_context();
    }

    [[nodiscard]] bool passed(std::uint64_t wait_nanoseconds = 0) {
        if (sync_ == nullptr) return true;
        const gl::Enum result =
            group_.gl().ClientWaitSync(sync_, gl::sync_flush_commands_bit, wait_nanoseconds);
        if (result == gl::timeout_expired) return false;
        if (result == gl::wait_failed) fail_lost_gl_context("wait for OpenGL");
        clear();
        return true;
    }

    /// Blocks the host. A GPU reset makes every fence pass, or none, so this checks for one.
    void wait() {
        for (bool done = sync_ == nullptr; !done;) {
            done = passed(1'000'000'000);
            if (group_.is_lost()) fail_lost_gl_context("wait for OpenGL");
        }
    }

    /// Makes the current context's later commands wait for the fence. They do so anyway in the
    /// context that set it, where NVIDIA's glWaitSync would only block the host.
    void wait_in_gl() const {
        if (sync_ == nullptr || (context_ != nullptr && context_ == current_context())) return;
        group_.gl().WaitSync(sync_, 0, gl::timeout_ignored);
    }

private:
    /// Null if only a loader of the user's knows the window system.
    [[nodiscard]] void* current_context() const {
        const auto find = group_.gl().window_system.current_context;
        return find == nullptr ? nullptr : find();
    }

    void clear() {
        if (sync_ != nullptr) group_.gl().DeleteSync(std::exchange(sync_, nullptr));
    }

    ShareGroup& group_;
    GlSync sync_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace glcu::detail
