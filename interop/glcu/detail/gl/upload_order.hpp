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

}  // namespace glcu::detail
