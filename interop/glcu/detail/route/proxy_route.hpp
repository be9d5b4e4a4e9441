#pragma once

// The direct route for objects that the driver refuses, or shares wrongly. CUDA registers a plain
// object of the same size, the proxy, and GL copies between the two on the GPU.

#include "glcu/detail/base/in_place.hpp"
#include "glcu/detail/route/copying_backend.hpp"
#include "glcu/detail/route/direct_route.hpp"

namespace glcu::detail {

class ProxyBackend final : public CopyingBackend {
public:
    ProxyBackend(const ContextPair& contexts, const Request& request, const Storage& storage)
        : CopyingBackend{contexts, request, storage},
          name_{make_proxy(contexts.group())},
          direct_{contexts, request, storage, name_} {}

    Registration* registration() override { return direct_.registration(); }
    void* pointer() override { return direct_.pointer(); }
    cudaArray_t array(Subimage subimage) override { return direct_.array(subimage); }
    cudaMipmappedArray_t mipmapped_array() override { return direct_.mipmapped_array(); }

private:
    GlName make_proxy(ShareGroup& group) {
        if (request_.kind == Kind::buffer) return buffer_.emplace(group, storage_.bytes).name();
        require_extension(gl_, extension::copy_image, {"share ", request_.label()});
        if (request_.kind == Kind::renderbuffer)
            return renderbuffer_.emplace(group, storage_).name();
        return texture_.emplace(group, storage_).name();
    }

    void copy_in_gl(Toward toward) override {
        if (buffer_) {
            copy_buffer_toward(toward, {name_, 0});
        } else {
            copy_image_toward(toward, {name_, storage_.target});
        }
    }

    InPlace<GlBuffer> buffer_;
    InPlace<GlTexture> texture_;
    InPlace<GlRenderbuffer> renderbuffer_;
    GlName name_;
    DirectBackend direct_;
};

/// Why this object must not be registered itself, or null.
inline const char* why_shared_wrongly(const Gl& gl, const Request& request,
                                      const Storage& storage) {
    if (storage.persistent)
        return "CUDA misses what the host writes to a buffer with GL_MAP_PERSISTENT_BIT";
    // Trying is not safe: the registration fails as if out of memory, and NVIDIA's GL may crash
    // later.
    if (storage.in_host_memory)
        return "GL keeps a buffer with GL_CLIENT_STORAGE_BIT or a READ usage hint in host memory";
    if (request.name_space() != gl::texture || !gl.features.has_texture_views) return nullptr;
    const TextureParameters texture{gl, storage.target, request.name};
    if (texture.get(gl::texture_view_min_level) != 0 ||
        texture.get(gl::texture_view_min_layer) != 0) {
        return "CUDA ignores the first level and layer of a glTextureView";
    }
    return nullptr;
}

/// Why the driver refused to register an object that exists, with this status. Null if a proxy
/// would not help.
inline const char* why_refused(const Request& request, cudaError_t status) {
    if (status == cudaErrorIllegalState) return "CUDA cannot register sparse storage";
    if (status == cudaErrorInvalidResourceHandle && request.name_space() == gl::texture) {
        return "CUDA cannot register a texture that already has a bindless handle";
    }
    return nullptr;
}

/// glCopyImageSubData refuses an incomplete texture, and only an immutable one is sure to keep a
/// complete mip chain.
inline bool can_have_proxy(const Gl& gl, const Request& request, const Storage& storage) {
    return request.name_space() != gl::texture ||
           TextureParameters{gl, storage.target, request.name}.get(gl::texture_immutable_format) !=
               0;
}

}  // namespace glcu::detail
