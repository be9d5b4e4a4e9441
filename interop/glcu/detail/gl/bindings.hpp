#pragma once

// Guards that bind an object for a scope, and then restore the user's binding.

#include <array>

#include "glcu/detail/base/non_movable.hpp"
#include "glcu/detail/gl/functions.hpp"

namespace glcu::detail {

struct BindingPoint {
    gl::Enum target;
    gl::Enum binding;  ///< What glGetIntegerv takes to report the texture that is bound there.
    bool in_es;
};

/// Every texture target, the most usual first.
constexpr std::array<BindingPoint, 11> texture_binding_points() {
    return {{{gl::texture_2d, 0x8069, true},
             {gl::texture_3d, 0x806A, true},
             {gl::texture_2d_array, 0x8C1D, true},
             {gl::texture_cube_map, 0x8514, true},
             {gl::texture_rectangle, 0x84F6, false},
             {gl::texture_1d, 0x8068, false},
             {gl::texture_1d_array, 0x8C1C, false},
             {gl::texture_cube_map_array, 0x900A, true},
             {gl::texture_2d_multisample, 0x9104, true},
             {gl::texture_2d_multisample_array, 0x9105, true},
             {gl::texture_buffer, 0x8C2C, true}}};
}

/// Uses a texture unit that has nothing bound to the target, if there is one, because a texture
/// that another context has deleted could not be bound again.
class TextureBinding : NonMovable {
public:
    TextureBinding(const Gl& gl, gl::Enum target, GlName texture)
        : gl_{gl}, target_{target}, unit_{static_cast<gl::Enum>(gl.integer(gl::active_texture))} {
        for (const BindingPoint point : texture_binding_points()) {
            if (point.target == target) binding_ = point.binding;
        }
        for (int unit = gl.integer(gl::max_combined_texture_image_units); unit-- > 0;) {
            gl_.ActiveTexture(gl::texture0 + static_cast<gl::Enum>(unit));
            previous_ = bound();
            if (previous_ == 0) break;
        }
        gl_.BindTexture(target_, texture);
    }

    ~TextureBinding() {
        gl_.BindTexture(target_, gl_.IsTexture(previous_) != 0 ? previous_ : 0);
        gl_.ActiveTexture(unit_);
    }

    [[nodiscard]] GlName bound() const { return static_cast<GlName>(gl_.integer(binding_)); }

private:
    const Gl& gl_;
    gl::Enum target_;
    gl::Enum binding_ = 0;
    gl::Enum unit_;
    GlName previous_ = 0;
};

/// Binds a buffer to GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER or a pixel buffer target.
class BufferBinding : NonMovable {
public:
    BufferBinding(const Gl& gl, gl::Enum target, GlName buffer)
        : gl_{gl}, target_{target}, previous_{static_cast<GlName>(gl.integer(binding_of(target)))} {
        gl_.BindBuffer(target_, buffer);
    }

    // A buffer that another context has deleted cannot be bound again.
    ~BufferBinding() { gl_.BindBuffer(target_, gl_.IsBuffer(previous_) != 0 ? previous_ : 0); }

private:
    static gl::Enum binding_of(gl::Enum target) {
        if (target == gl::pixel_pack_buffer) return gl::pixel_pack_buffer_binding;
        return target == gl::pixel_unpack_buffer ? gl::pixel_unpack_buffer_binding : target;
    }

    const Gl& gl_;
    gl::Enum target_;
    GlName previous_;
};

class RenderbufferBinding : NonMovable {
public:
    RenderbufferBinding(const Gl& gl, GlName renderbuffer)
        : gl_{gl}, previous_{static_cast<GlName>(gl.integer(gl::renderbuffer_binding))} {
        gl_.BindRenderbuffer(gl::renderbuffer, renderbuffer);
    }

    ~RenderbufferBinding() {
        gl_.BindRenderbuffer(gl::renderbuffer, gl_.IsRenderbuffer(previous_) != 0 ? previous_ : 0);
    }

private:
    const Gl& gl_;
    GlName previous_;
};

}  // namespace glcu::detail
