#pragma once

// Guards that borrow a piece of the caller's GL state and give it back.

#include <array>

#include "glcu/detail/base/non_movable.hpp"
#include "glcu/detail/gl/functions.hpp"

namespace glcu::detail {

/// Binds a texture on a unit that has none of that target, if there is one: a binding that another
/// context has deleted could not be put back.
class TextureBinding : NonMovable {
public:
    TextureBinding(const Gl& gl, gl::Enum target, gl::Enum binding, GlName texture)
        : gl_{gl}, target_{target}, unit_{static_cast<gl::Enum>(gl.integer(gl::active_texture))} {
        for (int unit = gl.integer(gl::max_combined_texture_image_units); unit-- > 0;) {
            gl_.active_texture(gl::texture0 + static_cast<gl::Enum>(unit));
            previous_ = static_cast<GlName>(gl.integer(binding));
            if (previous_ == 0) break;
        }
        gl_.bind_texture(target_, texture);
    }

    ~TextureBinding() {
        gl_.bind_texture(target_, gl_.is_texture(previous_) != 0 ? previous_ : 0);
        gl_.active_texture(unit_);
    }

private:
    const Gl& gl_;
    gl::Enum target_;
    gl::Enum unit_;
    GlName previous_ = 0;
};

/// Keeps the compatibility profile from scaling, biasing or mapping the texels that it transfers.
class PlainColours : NonMovable {
public:
    explicit PlainColours(const Gl& gl)
        : gl_{gl}, legacy_{gl.pixel_transfer && gl.has_legacy_state()} {
        if (!legacy_) return;
        for (Setting& setting : settings_) {
            gl_.get_float(setting.name, &setting.found);
            gl_.pixel_transfer(setting.name, setting.neutral);
        }
    }

    ~PlainColours() {
        if (!legacy_) return;
        for (const Setting& setting : settings_) gl_.pixel_transfer(setting.name, setting.found);
    }

private:
    struct Setting {
        gl::Enum name;
        float neutral;
        float found = 0;
    };

    const Gl& gl_;
    bool legacy_;
    // clang-format off
    std::array<Setting, 11> settings_{{
        {0x0D10, 0},                // GL_MAP_COLOR
        {0x0D14, 1}, {0x0D15, 0},   // GL_RED_SCALE, GL_RED_BIAS
        {0x0D18, 1}, {0x0D19, 0},   // Green
        {0x0D1A, 1}, {0x0D1B, 0},   // Blue
        {0x0D1C, 1}, {0x0D1D, 0},   // Alpha
        {0x0D1E, 1}, {0x0D1F, 0}}}; // Depth
    // clang-format on
};

/// The pack or the unpack half of GL's pixel-transfer state.
struct PixelPath {
    gl::Enum target;
    gl::Enum binding;
    std::array<gl::Enum, 7> settings;  ///< The alignment, then those that are 0 for tight rows.
};

constexpr PixelPath out_of_textures{
    gl::pixel_pack_buffer,
    gl::pixel_pack_buffer_binding,
    {gl::pack_alignment, gl::pack_row_length, gl::pack_image_height, gl::pack_skip_pixels,
     gl::pack_skip_rows, gl::pack_skip_images, gl::pack_swap_bytes}};

constexpr PixelPath into_textures{
    gl::pixel_unpack_buffer,
    gl::pixel_unpack_buffer_binding,
    {gl::unpack_alignment, gl::unpack_row_length, gl::unpack_image_height, gl::unpack_skip_pixels,
     gl::unpack_skip_rows, gl::unpack_skip_images, gl::unpack_swap_bytes}};

/// Makes pixel transfers go through `buffer`, in tight rows. Direct state access obeys this state
/// too.
class TightPixels : NonMovable {
public:
    TightPixels(const Gl& gl, PixelPath path, GlName buffer)
        : gl_{gl},
          path_{path},
          buffer_{static_cast<GlName>(gl.integer(path.binding))},
          inverted_{gl.has_pack_invert && gl.integer(gl::pack_invert_mesa) != 0} {
        if (inverted_) gl_.pixel_store(gl::pack_invert_mesa, 0);
        gl_.bind_buffer(path_.target, buffer);
        for (size_t i = 0; i < values_.size(); ++i) {
            values_[i] = gl_.integer(path_.settings[i]);
            gl_.pixel_store(path_.settings[i], i == 0 ? 1 : 0);
        }
    }

    ~TightPixels() {
        for (size_t i = 0; i < values_.size(); ++i) gl_.pixel_store(path_.settings[i], values_[i]);
        if (inverted_) gl_.pixel_store(gl::pack_invert_mesa, 1);
        // A buffer that another context has deleted cannot be bound again.
        gl_.bind_buffer(path_.target, gl_.is_buffer(buffer_) != 0 ? buffer_ : 0);
    }

private:
    const Gl& gl_;
    PixelPath path_;
    GlName buffer_;
    bool inverted_;
    std::array<int, 7> values_{};
    PlainColours colours_{gl_};
};

}  // namespace glcu::detail
