#pragma once

// The copy route. CUDA works on a device copy of the GL object, and the contents travel through
// staging memory on the host.

#include "glcu/detail/base/in_place.hpp"
#include "glcu/detail/gl/pixel_transfer.hpp"
#include "glcu/detail/route/copying_backend.hpp"
#include "glcu/detail/route/device_image.hpp"
#include "glcu/detail/route/staging.hpp"

namespace glcu::detail {

/// Makes each API wait until the other has finished with the staging memory.
class StagedBackend : public CopyingBackend {
public:
    void enter_cuda(cudaStream_t stream) final {
        if (!request_.keeps_contents()) return;
        fence_.wait();
        copy_in_cuda(Toward::cuda, stream);
    }

    void leave_cuda(cudaStream_t stream) final {
        if (request_.read_only) return;
        fence_.wait();
        copy_in_cuda(Toward::gl, stream);
    }

    void enter_gl(cudaStream_t stream) final {
        detail::check(cudaStreamSynchronize(stream), "cudaStreamSynchronize");
    }

protected:
    StagedBackend(const ContextPair& contexts, const Request& request, const Storage& storage,
                  size_t bytes)
        : CopyingBackend{contexts, request, storage}, staging_{contexts, bytes} {}

    virtual void copy_in_cuda(Toward toward, cudaStream_t stream) = 0;

    Staging staging_;

private:
    void after_copy_toward_cuda() final { set_fence(); }
};

class BufferCopy : public StagedBackend {
public:
    BufferCopy(const ContextPair& contexts, const Request& request, const Storage& storage)
        : StagedBackend{contexts, request, storage, storage.bytes},
          device_copy_{make_device_memory(contexts.cuda(), storage.bytes)} {}

    void* pointer() override { return device_copy_.get(); }

private:
    void copy_in_gl(Toward toward) override { copy_buffer_toward(toward, staging_.in_gl()); }

    void copy_in_cuda(Toward toward, cudaStream_t stream) override {
        void* from = staging_.data();
        void* to = device_copy_.get();
        if (toward == Toward::gl) std::swap(from, to);
        detail::check(cudaMemcpyAsync(to, from, storage_.bytes, cudaMemcpyDefault, stream),
                      "cudaMemcpyAsync");
    }

    CudaOwned<void*> device_copy_;
};

/// Every level is copied, because a CUDA graph may use a level whose view this map was never asked
/// for.
class ImageCopy final : public StagedBackend {
public:
    ImageCopy(const ContextPair& contexts, const Request& request, const Storage& storage)
        : StagedBackend{contexts, request, storage, level_offset(storage, storage.levels)},
          group_{contexts.group()},
          device_copy_{contexts.cuda(), storage, request.label()} {
        require_extension(gl_, extension::get_texture_sub_image, "take the copy route");
        if (request.kind == Kind::renderbuffer) {
            make_scratch();
        } else if (gl_.features.is_nvidia && may_be_view(gl_, {request.name, storage.target})) {
            scratch_.emplace(group_, storage);
        }
    }

    cudaArray_t array(Subimage subimage) override { return device_copy_.array(subimage); }
    cudaMipmappedArray_t mipmapped_array() override { return device_copy_.mipmapped_array(); }

private:
    static size_t level_offset(const Storage& storage, int level) {
        size_t offset = 0;
        for (int before = 0; before < level; ++before) offset += storage.level_bytes(before);
        return offset;
    }

    /// GL has no pixel transfers for renderbuffers, so theirs go through a texture. It gets the
    /// declared format, sized or not, because glCopyImageSubData wants the same on both sides.
    void make_scratch() {
        require_extension(gl_, extension::copy_image, "take the copy route");
        const TextureBinding bound{gl_, gl::texture_2d, scratch_.emplace(group_).name()};
        const TightPixels no_buffer{gl_, pixel_unpack, 0};
        gl_.TexImage2D(gl::texture_2d, 0, static_cast<int>(storage_.declared_format),
                       storage_.extent.x, storage_.extent.y, 0, storage_.format->pixel_layout(),
                       storage_.format->pixel_type(), nullptr);
        gl_.TexParameteri(gl::texture_2d, gl::texture_min_filter, gl::nearest);
        gl_.TexParameteri(gl::texture_2d, gl::texture_mag_filter, gl::nearest);
    }

    void copy_in_gl(Toward toward) override {
        const ImageName texture{
            scratch_ ? scratch_->name() : request_.name,
            request_.kind == Kind::renderbuffer ? gl::texture_2d : storage_.target};
        if (scratch_ && toward == Toward::cuda) copy_image_toward(toward, texture);
        const Format& format = *storage_.format;
        const BufferOffset staging = staging_.in_gl();
        PixelTransfer pixels{
            group_,
            toward == Toward::cuda ? PixelTransfer::Into::buffer : PixelTransfer::Into::texture,
            staging.buffer};
        for (int level = 0; level < storage_.levels; ++level) {
            pixels.transfer({texture.name, texture.target, level, storage_.level_extent(level),
                             format.pixel_layout(), format.pixel_type(), format.texel.bytes()},
                            staging.offset + level_offset(storage_, level));
        }
        if (scratch_ && toward == Toward::gl) copy_image_toward(toward, texture);
    }

    void copy_in_cuda(Toward toward, cudaStream_t stream) override {
        const size_t texel_bytes = storage_.format->texel.bytes();
        std::byte* texels = staging_.data();
        for (int level = 0; level < storage_.levels; ++level) {
            const int3 extent = storage_.array_extent(level);
            for (int face = 0; face < storage_.faces(); ++face) {
                detail::copy_box(stream, toward == Toward::cuda ? Into::array : Into::memory,
                                 array({level, face}), {}, extent,
                                 detail::tight_rows(texels, extent, texel_bytes));
                texels += detail::texel_count(extent) * texel_bytes;
            }
        }
    }

    ShareGroup& group_;
    DeviceImage device_copy_;
    InPlace<GlTexture> scratch_;
};

}  // namespace glcu::detail
