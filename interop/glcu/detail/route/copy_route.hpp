#pragma once

// CUDA works on a twin of the GL object, and the contents cross through a Staging.

#include <memory>
#include <vector>

#include "glcu/detail/cuda/array_copy.hpp"
#include "glcu/detail/gl/inspect.hpp"
#include "glcu/detail/gl/pixel_transfer.hpp"
#include "glcu/detail/route/backend.hpp"
#include "glcu/detail/route/staging.hpp"

namespace glcu::detail {

/// Decides what crosses and who waits; its subclasses move the bytes.
class CopyBackend : public Backend {
public:
    void leave_gl() final {
        if (!request_.keeps_contents()) return;
        staging_.fence().wait_in_gl();  // The last unmap may have been another context's.
        // Shader writes are otherwise not ordered before copies.
        gl_.memory_barrier(gl::buffer_update_barrier_bit | gl::texture_update_barrier_bit |
                           gl::pixel_buffer_barrier_bit);
        copy_in_gl(Toward::staging);
        staging_.fence().set();
        gl_.flush();
    }

    void enter_cuda(cudaStream_t stream) final {
        if (!request_.keeps_contents()) return;
        staging_.fence().wait();
        copy_in_cuda(Toward::object, stream);
    }

    void leave_cuda(cudaStream_t stream) final {
        if (request_.read_only) return;
        staging_.fence().wait();
        copy_in_cuda(Toward::staging, stream);
    }

    void enter_gl(cudaStream_t stream) final {
        detail::check(cudaStreamSynchronize(stream), "cudaStreamSynchronize");
        if (request_.read_only || !is_unchanged()) return;
        copy_in_gl(Toward::object);
        staging_.fence().set();
        gl_.flush();
    }

protected:
    enum class Toward { staging, object };

    CopyBackend(const ContextPair& contexts, const Request& request, const Storage& storage,
                size_t bytes)
        : gl_{contexts.gl()}, request_{request}, storage_{storage}, staging_{contexts, bytes} {}

    virtual void copy_in_gl(Toward toward) = 0;
    virtual void copy_in_cuda(Toward toward, cudaStream_t stream) = 0;

    const Gl& gl_;
    Request request_;
    Storage storage_;
    Staging staging_;

private:
    /// Writes to an object that was deleted or reallocated during the map go nowhere, as they do on
    /// the direct route.
    [[nodiscard]] bool is_unchanged() const {
        if (!exists(gl_, request_) || inspect(gl_, request_) != storage_) return false;
        if (request_.kind == Kind::texture_cube) require_all_faces(gl_, request_, storage_);
        return true;
    }
};

class BufferCopy : public CopyBackend {
public:
    BufferCopy(const ContextPair& contexts, const Request& request, const Storage& storage)
        : CopyBackend{contexts, request, storage, storage.bytes},
          twin_{make_device_memory(contexts.cuda(), storage.bytes)} {}

    void* pointer() override { return twin_.get(); }

private:
    void copy_in_gl(Toward toward) override {
        const auto offset = static_cast<Gl::Bytes>(staging_.gl_offset());
        const auto bytes = static_cast<Gl::Bytes>(storage_.bytes);
        if (toward == Toward::staging) {
            gl_.copy_buffer(request_.name, staging_.gl_name(), 0, offset, bytes);
        } else {
            gl_.copy_buffer(staging_.gl_name(), request_.name, offset, 0, bytes);
        }
    }

    void copy_in_cuda(Toward toward, cudaStream_t stream) override {
        void* from = staging_.data();
        void* to = twin_.get();
        if (toward == Toward::staging) std::swap(from, to);
        detail::check(cudaMemcpyAsync(to, from, storage_.bytes, cudaMemcpyDefault, stream),
                      "cudaMemcpyAsync");
    }

    CudaOwned<void*> twin_;
};

/// Every level crosses, because a CUDA graph may use a level of which this map was asked no view.
class ImageCopy final : public CopyBackend {
public:
    ImageCopy(const ContextPair& contexts, const Request& request, const Storage& storage)
        : CopyBackend{contexts, request, storage, level_offset(storage, storage.levels)} {
        for (int level = 0; level < storage.levels; ++level) {
            for (int face = 0; face < storage.faces(); ++face)
                twins_.push_back(make_twin(contexts, level));
        }
        if (request.kind == Kind::renderbuffer) make_scratch(contexts);
    }

    cudaArray_t array(Part part) override {
        const int index = part.level * storage_.faces() + part.face;
        return twins_[static_cast<size_t>(index)].get();
    }

private:
    static size_t level_offset(const Storage& storage, int level) {
        size_t offset = 0;
        for (int before = 0; before < level; ++before) offset += storage.level_bytes(before);
        return offset;
    }

    [[nodiscard]] CudaOwned<cudaArray_t> make_twin(const ContextPair& contexts, int level) const {
        const TexelLayout texel = storage_.format->texel;
        const auto bits = [&](int channel) { return channel < texel.channels ? texel.bits : 0; };
        cudaChannelFormatDesc channels{bits(0), bits(1), bits(2), bits(3),
                                       cudaChannelFormatKindFloat};
        if (texel.kind == ChannelKind::signed_integer) channels.f = cudaChannelFormatKindSigned;
        if (texel.kind == ChannelKind::unsigned_integer) channels.f = cudaChannelFormatKindUnsigned;

        const Shape shape = shape_of(request_.kind);
        const bool deep = shape == Shape::volume || shape == Shape::layered;
        const int3 size = storage_.part_extent(level);
        const cudaExtent extent{static_cast<size_t>(size.x), static_cast<size_t>(size.y),
                                deep ? static_cast<size_t>(size.z) : 0};
        unsigned flags = cudaArraySurfaceLoadStore;
        if (shape == Shape::layered) flags |= cudaArrayLayered;

        cudaArray_t twin = nullptr;
        const cudaError_t status =
            detail::cleared(cudaMalloc3DArray(&twin, &channels, extent, flags));
        if (status != cudaSuccess) {
            detail::fail_cuda(status,
                              {"cudaMalloc3DArray of ", size, " texels for ", request_.label()});
        }
        return {contexts.cuda(), twin, cudaFreeArray};
    }

    /// GL has no pixel transfer for renderbuffers, so theirs goes through a texture. It is given
    /// the declared format, sized or not, which glCopyImageSubData wants on both sides.
    void make_scratch(const ContextPair& contexts) {
        scratch_ = std::make_unique<GlTexture2D>(contexts);
        const TextureBinding bound{gl_, gl::texture_2d, gl::texture_binding_2d, scratch_->name()};
        const TightPixels no_buffer{gl_, into_textures, 0};
        gl_.bound_image_2d(gl::texture_2d, 0, static_cast<int>(storage_.declared_format),
                           storage_.extent.x, storage_.extent.y, 0, storage_.format->pixel_layout(),
                           storage_.format->pixel_type(), nullptr);
        gl_.set_texture(scratch_->name(), gl::texture_min_filter, gl::nearest);
        gl_.set_texture(scratch_->name(), gl::texture_mag_filter, gl::nearest);
    }

    [[nodiscard]] PixelTransfer transfer(int level) const {
        return {.texture = scratch_ ? scratch_->name() : request_.name,
                .target = scratch_ ? gl::texture_2d : storage_.target,
                .level = level,
                .extent = storage_.level_extent(level),
                .layout = storage_.format->pixel_layout(),
                .type = storage_.format->pixel_type(),
                .texel_bytes = storage_.format->texel.bytes(),
                .buffer_offset = staging_.gl_offset() + level_offset(storage_, level)};
    }

    void copy_whole(GlName from, gl::Enum from_target, GlName to, gl::Enum to_target) const {
        gl_.copy_image(from, from_target, 0, 0, 0, 0, to, to_target, 0, 0, 0, 0, storage_.extent.x,
                       storage_.extent.y, 1);
    }

    void copy_in_gl(Toward toward) override {
        if (toward == Toward::staging) {
            if (scratch_)
                copy_whole(request_.name, gl::renderbuffer, scratch_->name(), gl::texture_2d);
            const TightPixels pixels{gl_, out_of_textures, staging_.gl_name()};
            for (int level = 0; level < storage_.levels; ++level) transfer(level).into_buffer(gl_);
        } else {
            const TightPixels pixels{gl_, into_textures, staging_.gl_name()};
            for (int level = 0; level < storage_.levels; ++level) transfer(level).into_texture(gl_);
            if (scratch_)
                copy_whole(scratch_->name(), gl::texture_2d, request_.name, gl::renderbuffer);
        }
    }

    void copy_in_cuda(Toward toward, cudaStream_t stream) override {
        const size_t texel_bytes = storage_.format->texel.bytes();
        std::byte* texels = staging_.data();
        for (int level = 0; level < storage_.levels; ++level) {
            const int3 extent = storage_.part_extent(level);
            for (int face = 0; face < storage_.faces(); ++face) {
                detail::copy_box(stream, toward == Toward::object ? Into::array : Into::memory,
                                 array({level, face}), {}, extent,
                                 detail::tight_rows(texels, extent, texel_bytes));
                texels += detail::texel_count(extent) * texel_bytes;
            }
        }
    }

    std::vector<CudaOwned<cudaArray_t>> twins_;
    std::unique_ptr<GlTexture2D> scratch_;
};

}  // namespace glcu::detail
