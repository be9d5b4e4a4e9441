#pragma once

#include "glcu/detail/gl/owned.hpp"

namespace glcu::detail {

/// Keeps a later glBufferSubData from overtaking CUDA's work on a buffer.
///
/// NVIDIA's GL uploads at once into a buffer that none of its queued commands reads, even if the
/// stream has not finished with it, or a copy into it is still queued. The kernel would read the
/// new data, or overwrite it. Queuing a read of one byte makes GL order the upload, and the host
/// does not wait.
class UploadOrder {
public:
    explicit UploadOrder(ShareGroup& group) : gl_{group.gl()}, sink_{group, 1} {}

    /// Call this after the unmap. The buffer may have been reallocated or mapped during the map.
    void hold_back_uploads(GlName buffer) const {
        {
            const BufferParameters parameters{gl_, buffer};
            const auto mapping = parameters.get(gl::buffer_access_flags);
            if (parameters.size() == 0 || (mapping != 0 && (mapping & gl::map_persistent_bit) == 0))
                return;
        }
        copy_buffer(gl_, {buffer, 0}, {sink_.name(), 0}, 1);
    }

private:
    const Gl& gl_;
    GlBuffer sink_;
};

/// Waits until everything that the host has written to a buffer is in its storage. Call this before
/// registering it: NVIDIA's GL may still hold what was written through a mapping with
/// GL_MAP_INVALIDATE_BUFFER_BIT elsewhere, and the first map would miss it.
inline void finish_uploads(ShareGroup& group, GlName buffer) {
    const UploadOrder order{group};
    order.hold_back_uploads(buffer);
    GlFence read{group};
    read.set();
    read.wait();
}

}  // namespace glcu::detail
