#pragma once

// Finds the image that is attached to a framebuffer, and brings it into a texture if it is not one.

#include <cstring>

#include "glcu/detail/base/window_size.hpp"
#include "glcu/detail/gl/convert/draw_state.hpp"
#include "glcu/detail/gl/convert/pack_shader.hpp"

namespace glcu::detail {

namespace gl {
constexpr Enum max_color_attachments = 0x8CDF;
constexpr Enum attachment_object_type = 0x8CD0;
constexpr Enum attachment_object_name = 0x8CD1;
constexpr Enum attachment_texture_level = 0x8CD2;
constexpr Enum attachment_cube_map_face = 0x8CD3;
constexpr Enum attachment_texture_layer = 0x8CD4;
constexpr Enum attachment_layered = 0x8DA7;
constexpr Enum attachment_component_type = 0x8211;
constexpr Enum attachment_red_size = 0x8212;
constexpr Enum attachment_alpha_size = 0x8215;
constexpr Enum attachment_depth_size = 0x8216;
constexpr Enum attachment_stencil_size = 0x8217;
constexpr Enum front_left = 0x0400;
constexpr Enum back_left = 0x0402;
constexpr Enum window_depth = 0x1801;
constexpr Enum read_buffer = 0x0C02;
constexpr Enum rgb8 = 0x8051;
constexpr Enum rgb32f = 0x8815;
}  // namespace gl

/// One attachment point of a framebuffer object.
struct AttachmentPoint {
    const ShaderGl& functions;
    GlName framebuffer;
    gl::Enum attachment;

    [[nodiscard]] int get(gl::Enum property) const {
        int value = 0;
        functions.GetNamedFramebufferAttachmentParameteriv(framebuffer, attachment, property,
                                                           &value);
        return value;
    }

    /// Mesa reports layer 0 for every array target but GL_TEXTURE_2D_ARRAY, whichever is attached.
    [[nodiscard]] bool hides_layer(const Gl& gl, gl::Enum target) const {
        return (target == gl::texture_1d_array || target == gl::texture_cube_map_array ||
                target == gl::texture_2d_multisample_array) &&
               get(gl::attachment_layered) == 0 && get(gl::attachment_texture_layer) == 0 &&
               std::strstr(gl.GetString(gl::version), "Mesa") != nullptr;
    }

    /// Narrows the whole level of the attached texture to the layer or face that is attached.
    void select_layer(TextureLevel& level) const {
        if (get(gl::attachment_layered) != 0) return;
        if (level.target == gl::texture_1d_array) {
            level.origin.y = get(gl::attachment_texture_layer);
            level.extent.y = 1;
            return;
        }
        const int face =
            level.target == gl::texture_cube_map ? get(gl::attachment_cube_map_face) : 0;
        level.origin.z = face != 0 ? face - static_cast<int>(gl::texture_cube_map_positive_x)
                                   : get(gl::attachment_texture_layer);
        level.extent.z = 1;
    }
};

inline FlatStorage renderbuffer_storage(const Gl& gl, GlName name) {
    const RenderbufferParameters renderbuffer{gl, name};
    return {static_cast<gl::Enum>(renderbuffer.get(gl::renderbuffer_internal_format)),
            {renderbuffer.get(gl::renderbuffer_width), renderbuffer.get(gl::renderbuffer_height)},
            renderbuffer.get(gl::renderbuffer_samples)};
}

/// Copies a renderbuffer into a scratch texture, with all its samples.
inline const SourceImage& copy_renderbuffer(const ShaderCache& cache, PackScratch& scratch,
                                            GlName name, const FlatStorage& storage,
                                            const Text& label) {
    const Gl& gl = cache.gl();
    if (!cache.features().has_image_copies)
        refuse_context(gl, {"pack ", label}, extension::copy_image.name);
    const QuietErrors quiet{gl};
    const ScratchTexture& texture = scratch.texture(storage);
    texture.copy_from(name);
    require_no_gl_error(gl, "pack", "renderbuffer", name);
    return texture.image();
}

/// Makes the window's framebuffer the one that GL reads, for a scope.
class WindowReader : NonMovable {
public:
    explicit WindowReader(const ShaderCache& cache)
        : gl_{cache.gl()},
          functions_{cache.functions()},
          framebuffer_{static_cast<GlName>(gl_.integer(gl::read_framebuffer_binding))} {
        functions_.BindFramebuffer(gl::read_framebuffer, 0);
        buffer_ = static_cast<gl::Enum>(gl_.integer(gl::read_buffer));
    }

    ~WindowReader() {
        if (chose_buffer_) functions_.ReadBuffer(buffer_);
        functions_.BindFramebuffer(gl::read_framebuffer, framebuffer_);
    }

    /// Copies the window's depth, or the colour buffer that it draws into, to a scratch texture. GL
    /// resolves the samples of a window when it is read.
    const SourceImage& copy(bool depth, PackScratch& scratch, const Text& label) {
        if (functions_.CheckFramebufferStatus(gl::read_framebuffer) != gl::framebuffer_complete) {
            fail(Reason::no_storage,
                 {"cannot pack ", label,
                  ": the current context has no window; name the framebuffer that you draw into"});
        }
        const gl::Enum colour = has(gl::back_left) ? gl::back_left : gl::front_left;
        const gl::Enum buffer = depth ? gl::window_depth : colour;
        if (!has(buffer))
            fail(Reason::no_storage, {"cannot pack ", label, ": the window has no such buffer"});
        const int2 size = window_size(gl_.window_system);
        if (size.x <= 0 || size.y <= 0) {
            fail(Reason::no_storage, {"cannot pack ", label,
                                      ": the window is empty, or is not one of EGL, GLX or WGL"});
        }
        const QuietErrors quiet{gl_};
        const ScratchTexture& texture = scratch.texture({format_of(buffer), size});
        // NVIDIA's GL copies no depth either while the read buffer is GL_NONE.
        functions_.ReadBuffer(colour);
        chose_buffer_ = true;
        const Capability stored_values{gl_, gl::framebuffer_srgb};
        const NeutralPixelTransfer unscaled{gl_};
        functions_.CopyTextureSubImage2D(texture.image().texture, 0, 0, 0, 0, 0, size.x, size.y);
        if (gl_.GetError() != 0) read_pixels(texture, scratch);
        require_no_gl_error(gl_, "pack", "framebuffer", 0);
        return texture.image();
    }

private:
    /// The slower way, for a driver that refuses to copy this window into a texture.
    void read_pixels(const ScratchTexture& texture, PackScratch& scratch) const {
        const auto [width, height] = texture.storage().size;
        const bool depth = texture.image().depth;
        const bool bytes = texture.image().red_bits == 8;
        const gl::Enum layout = depth ? gl::depth_component : gl::rgba;
        const gl::Enum type = bytes ? gl::type_unsigned_byte : gl::type_float;
        const GlName buffer =
            scratch.buffer(detail::texel_count({width, height, 1}) * (depth || bytes ? 4 : 16));
        const TightPixels packing{gl_, pixel_pack, buffer};
        const TightPixels unpacking{gl_, pixel_unpack, buffer};
        functions_.ReadPixels(0, 0, width, height, layout, type, nullptr);
        gl_.TextureSubImage2D(texture.image().texture, 0, 0, 0, width, height, layout, type,
                              nullptr);
    }

    [[nodiscard]] int get(gl::Enum buffer, gl::Enum property) const {
        int value = 0;
        functions_.GetFramebufferAttachmentParameteriv(gl::read_framebuffer, buffer, property,
                                                       &value);
        return value;
    }

    [[nodiscard]] bool has(gl::Enum buffer) const {
        return get(buffer, gl::attachment_object_type) != 0 &&
               (buffer != gl::window_depth || get(buffer, gl::attachment_depth_size) != 0);
    }

    /// A format that holds the buffer's values exactly.
    [[nodiscard]] gl::Enum format_of(gl::Enum buffer) const {
        if (buffer == gl::window_depth) {
            const int bits = get(buffer, gl::attachment_depth_size);
            if (bits == 24) return gl::depth_component24;
            return bits == 16 ? gl::depth_component16 : gl::depth_component32f;
        }
        const bool bytes = get(buffer, gl::attachment_red_size) == 8;
        if (get(buffer, gl::attachment_alpha_size) == 0) return bytes ? gl::rgb8 : gl::rgb32f;
        return bytes ? gl::rgba8 : gl::rgba32f;
    }

    const Gl& gl_;
    const ShaderGl& functions_;
    GlName framebuffer_;
    gl::Enum buffer_ = 0;
    bool chose_buffer_ = false;
};

}  // namespace glcu::detail
