#pragma once

#include "glcu/detail/gl/owned.hpp"
#include "glcu/detail/route/backend.hpp"
#include "glcu/detail/route/context_pair.hpp"

namespace glcu::detail {

/// The base of the backends in which GL copies the object to somewhere that CUDA can reach, and
/// back. It orders those copies, and its subclasses make them.
class CopyingBackend : public Backend {
public:
    [[nodiscard]] bool is_copy() const final { return true; }

    void leave_gl() final {
        fence_.wait_in_gl();  // The last unmap may have been in another context.
        if (!request_.keeps_contents()) return;
        // Without a barrier, a copy may miss what shaders wrote, or what the host wrote through a
        // mapping.
        gl_.memory_barrier(gl::buffer_update_barrier_bit | gl::texture_update_barrier_bit |
                           gl::pixel_buffer_barrier_bit |
                           (storage_.persistent ? gl::client_mapped_buffer_barrier_bit : 0));
        copy_in_gl(Toward::cuda);
        after_copy_toward_cuda();
    }

    void write_back() final {
        copy_in_gl(Toward::gl);
        // While a buffer is mapped persistently, the host may write any part of it at any time. A
        // copy that was still queued would overwrite that, so the host waits for it here.
        const bool host_has_it = storage_.persistent && BufferParameters{gl_, request_.name}.get(
                                                            gl::buffer_access_flags) != 0;
        if (host_has_it) gl_.memory_barrier(gl::client_mapped_buffer_barrier_bit);
        set_fence();
        if (host_has_it) fence_.wait();
    }

protected:
    enum class Toward { cuda, gl };

    CopyingBackend(const ContextPair& contexts, const Request& request, const Storage& storage)
        : gl_{contexts.gl()}, request_{request}, storage_{storage}, fence_{contexts.group()} {}

    virtual void copy_in_gl(Toward toward) = 0;
    virtual void after_copy_toward_cuda() {}

    /// The flush lets other contexts wait for the fence.
    void set_fence() {
        fence_.set();
        gl_.Flush();
    }

    /// Copies between the object, which must be a buffer, and `copy`.
    void copy_buffer_toward(Toward toward, BufferOffset copy) const {
        const BufferOffset object{request_.name, 0};
        copy_buffer(gl_, toward == Toward::cuda ? object : copy,
                    toward == Toward::cuda ? copy : object, storage_.bytes);
    }

    /// Copies between the object, which must be an image, and `copy`.
    void copy_image_toward(Toward toward, ImageName copy) const {
        const ImageName object{request_.name, storage_.target};
        copy_image(gl_, toward == Toward::cuda ? object : copy,
                   toward == Toward::cuda ? copy : object, storage_);
    }

    const Gl& gl_;
    Request request_;
    Storage storage_;
    GlFence fence_;  ///< Follows GL's last copy.
};

}  // namespace glcu::detail
