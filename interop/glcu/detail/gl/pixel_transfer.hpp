#pragma once

// Moves one level of a texture to or from a GL buffer.

#include "glcu/detail/base/in_place.hpp"
#include "glcu/detail/gl/owned.hpp"
#include "glcu/detail/gl/pixel_state.hpp"

namespace glcu::detail {

/// One level of a texture, and the layout of its texels in a buffer.
struct TextureLevel {
    GlName texture{};
    gl::Enum target{};
    int level{};
    int3 extent{};
    gl::Enum layout{};
    gl::Enum type{};
    size_t texel_bytes{};
    int3 origin{};  ///< Where `extent` starts, if it covers only some layers or faces.
};

/// NVIDIA's GL uploads from a pixel buffer into the wrong level or layer of a texture view. GL does
/// not say whether a texture is a view, so this includes every immutable one with several levels.
inline bool may_be_view(const Gl& gl, ImageName image) {
    if (!gl.features.has_texture_views) return false;
    const TextureParameters texture{gl, image.target, image.name};
    return texture.get(gl::texture_immutable_levels) > 1 ||
           texture.get(gl::texture_view_min_layer) != 0;
}

/// Transfers levels in one direction, through one buffer. With buffer 0, offsets are host
/// addresses.
class PixelTransfer : NonMovable {
public:
    enum class Into { buffer, texture };

    PixelTransfer(ShareGroup& group, Into into, GlName buffer)
        : gl_{group.gl()},
          group_{group},
          into_{into},
          buffer_{buffer},
          is_large_{buffer != 0 && BufferParameters{gl_, buffer}.size() > most_pixel_buffer_bytes},
          pixels_{gl_, into == Into::buffer ? pixel_pack : pixel_unpack, buffer} {}

    /// The level's texels are tightly packed in the buffer, from `offset` on.
    void transfer(const TextureLevel& level, size_t offset) {
        const auto transfer_box = [&](int3 at, int3 size) {
            at = {at.x, level.origin.y + at.y, level.origin.z + at.z};
            const size_t bytes = detail::texel_count(size) * level.texel_bytes;
            if (is_large_) {
                through_scratch(level, at, size, {buffer_, offset}, bytes);
            } else {
                call_gl(level, at, size, offset, bytes);
            }
            offset += bytes;
        };
        if (level.target != gl::texture_cube_map) {
            detail::for_each_slab(level.extent, level.texel_bytes, transfer_box);
            return;
        }
        // NVIDIA's driver gets the faces of a mutable cube map wrong when they are addressed by z.
        const TextureBinding bound{gl_, level.target, level.texture};
        const int3 face_extent{level.extent.x, level.extent.y, 1};
        if (detail::texel_count(face_extent) * level.texel_bytes > most_pixel_buffer_bytes) {
            fail(Reason::out_of_capacity,
                 {"texture ", level.texture,
                  " has cube faces of 2 GiB or more, which OpenGL cannot "
                  "transfer; use smaller faces, or a GL_TEXTURE_2D_ARRAY"});
        }
        for (int face = 0; face < level.extent.z; ++face) transfer_box({0, 0, face}, face_extent);
    }

private:
    static constexpr size_t most_pixel_buffer_bytes = (size_t{1} << 31) - 1;

    /// NVIDIA's GL gives wrong texels, and no error, in transfers that reach beyond 2 GiB of a
    /// buffer. Buffer copies are right there, so the texels pass through a smaller buffer.
    void through_scratch(const TextureLevel& level, int3 at, int3 size, BufferOffset place,
                         size_t bytes) {
        if (bytes > scratch_bytes_) {
            scratch_.emplace(group_, bytes);
            scratch_bytes_ = bytes;
        }
        const BufferOffset scratch{scratch_->name(), 0};
        const BufferBinding bound{
            gl_, into_ == Into::buffer ? gl::pixel_pack_buffer : gl::pixel_unpack_buffer,
            scratch.buffer};
        if (into_ == Into::texture) copy_buffer(gl_, place, scratch, bytes);
        call_gl(level, at, size, 0, bytes);
        if (into_ == Into::buffer) copy_buffer(gl_, scratch, place, bytes);
    }

    void call_gl(const TextureLevel& level, int3 at, int3 size, size_t offset, size_t bytes) const {
        void* pixels = reinterpret_cast<void*>(offset);
        if (level.target == gl::texture_cube_map) {
            const gl::Enum face = gl::texture_cube_map_positive_x + static_cast<gl::Enum>(at.z);
            if (into_ == Into::buffer) {
                gl_.GetTexImage(face, level.level, level.layout, level.type, pixels);
            } else {
                gl_.TexSubImage2D(face, level.level, 0, 0, size.x, size.y, level.layout, level.type,
                                  pixels);
            }
        } else if (into_ == Into::buffer) {
            gl_.GetTextureSubImage(level.texture, level.level, at.x, at.y, at.z, size.x, size.y,
                                   size.z, level.layout, level.type, static_cast<int>(bytes),
                                   pixels);
        } else if (level.target == gl::texture_1d) {
            gl_.TextureSubImage1D(level.texture, level.level, at.x, size.x, level.layout,
                                  level.type, pixels);
        } else if (level.target == gl::texture_2d || level.target == gl::texture_rectangle) {
            gl_.TextureSubImage2D(level.texture, level.level, at.x, at.y, size.x, size.y,
                                  level.layout, level.type, pixels);
        } else {
            gl_.TextureSubImage3D(level.texture, level.level, at.x, at.y, at.z, size.x, size.y,
                                  size.z, level.layout, level.type, pixels);
        }
    }

    const Gl& gl_;
    ShareGroup& group_;
    Into into_;
    GlName buffer_;
    bool is_large_;
    TightPixels pixels_;
    InPlace<GlBuffer> scratch_;
    size_t scratch_bytes_ = 0;
};

}  // namespace glcu::detail
