#pragma once

// Guards that set up GL's pixel transfers for a scope, and then restore the user's state.

#include <array>

#include "glcu/detail/gl/bindings.hpp"
#include "glcu/detail/gl/features.hpp"

namespace glcu::detail {

/// Keeps the compatibility profile from scaling, biasing or mapping the texels that it transfers.
class NeutralPixelTransfer : NonMovable {
public:
    explicit NeutralPixelTransfer(const Gl& gl)
        : gl_{gl}, legacy_{gl.PixelTransferf && has_legacy_state(gl)} {
        if (!legacy_) return;
        for (Setting& setting : settings_) {
            gl_.GetFloatv(setting.name, &setting.saved);
            gl_.PixelTransferf(setting.name, setting.neutral);
        }
    }

    ~NeutralPixelTransfer() {
        if (!legacy_) return;
        for (const Setting& setting : settings_) gl_.PixelTransferf(setting.name, setting.saved);
    }

private:
    struct Setting {
        gl::Enum name;
        float neutral;
        float saved = 0;
    };

    const Gl& gl_;
    bool legacy_;
    // clang-format off
    std::array<Setting, 14> settings_{{
        {0x0D10, 0}, {0x0D11, 0},   // GL_MAP_COLOR, GL_MAP_STENCIL
        {0x0D12, 0}, {0x0D13, 0},   // GL_INDEX_SHIFT and GL_INDEX_OFFSET, which change the stencil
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
    std::array<gl::Enum, 7> settings;  ///< The alignment, then the settings that must be 0.
};

constexpr PixelPath pixel_pack{
    gl::pixel_pack_buffer,
    {gl::pack_alignment, gl::pack_row_length, gl::pack_image_height, gl::pack_skip_pixels,
     gl::pack_skip_rows, gl::pack_skip_images, gl::pack_swap_bytes}};

constexpr PixelPath pixel_unpack{
    gl::pixel_unpack_buffer,
    {gl::unpack_alignment, gl::unpack_row_length, gl::unpack_image_height, gl::unpack_skip_pixels,
     gl::unpack_skip_rows, gl::unpack_skip_images, gl::unpack_swap_bytes}};

/// Makes pixel transfers go through `buffer`, in tight rows. Direct state access obeys this state
/// too.
class TightPixels : NonMovable {
public:
    TightPixels(const Gl& gl, PixelPath path, GlName buffer)
        : gl_{gl},
          path_{path},
          buffer_{gl, path.target, buffer},
          inverted_{gl.features.has_pack_invert && gl.integer(gl::pack_invert_mesa) != 0} {
        if (inverted_) gl_.PixelStorei(gl::pack_invert_mesa, 0);
        for (size_t i = 0; i < values_.size(); ++i) {
            values_[i] = gl_.integer(path_.settings[i]);
            gl_.PixelStorei(path_.settings[i], i == 0 ? 1 : 0);
        }
    }

    ~TightPixels() {
        for (size_t i = 0; i < values_.size(); ++i) gl_.PixelStorei(path_.settings[i], values_[i]);
        if (inverted_) gl_.PixelStorei(gl::pack_invert_mesa, 1);
    }

private:
    const Gl& gl_;
    PixelPath path_;
    BufferBinding buffer_;
    bool inverted_;
    std::array<int, 7> values_{};
    NeutralPixelTransfer transfer_{gl_};
};

}  // namespace glcu::detail
