#pragma once

// Keeps the host's later writes to a buffer from overtaking queued work on it. NVIDIA's GL writes
// at once into a buffer that it takes to be idle, with glBufferSubData or through an invalidating
// mapping. A kernel would then read the new data, or overwrite it.

#include "glcu/detail/gl/owned.hpp"

namespace glcu::detail {

/// GL orders every write to a buffer that backs a buffer texture, so this keeps one attached.
/// Nothing samples it, and it costs a map nothing. Use it only on a buffer that can be mapped. Any
/// other may be imported memory, on which a texture can hang the GPU.
class OrderingTexture : GlTexture {
public:
    OrderingTexture(ShareGroup& group, GlName buffer) : GlTexture{group} {
        const TextureBinding bound{group.gl(), gl::texture_buffer, name_};
        group.gl().TexBuffer(gl::texture_buffer, gl::r8, buffer);
    }
};

/// Queues a read of one byte, which makes GL order the next glBufferSubData without a wait on the
/// host. It serves buffers that cannot be mapped, and those that glcu copies into, which may be in
/// host memory.
class OrderingRead {
public:
    explicit OrderingRead(ShareGroup& group) : gl_{group.gl()}, sink_{group, 1} {}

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
