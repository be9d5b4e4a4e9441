#pragma once

// Guards for the draw that writes a converted image back.

#include "glcu/detail/gl/convert/shader_cache.hpp"

namespace glcu::detail {

/// Disables or enables a capability for a scope.
class Capability : NonMovable {
public:
    /// Does nothing unless `exists`.
    Capability(const Gl& gl, gl::Enum name, bool wanted = false, bool exists = true)
        : gl_{gl},
          name_{name},
          wanted_{wanted},
          changed_{exists && (gl.IsEnabled(name) != 0) != wanted} {
        if (changed_) (wanted_ ? gl_.Enable : gl_.Disable)(name_);
    }

    ~Capability() {
        if (changed_) (wanted_ ? gl_.Disable : gl_.Enable)(name_);
    }

private:
    const Gl& gl_;
    gl::Enum name_;
    bool wanted_;
    bool changed_;
};

/// Whether the user has set state of a vendor's extension that NeutralDraw does not handle.
inline bool has_vendor_state(const ShaderCache& cache) {
    constexpr gl::Enum window_rectangle_mode = 0x8F13;
    constexpr gl::Enum num_window_rectangles = 0x8F15;
    constexpr int exclusive = 0x8F11;
    constexpr gl::Enum w_scale_x_coefficient = 0x937D;
    constexpr gl::Enum viewport_swizzle_x = 0x9358;
    constexpr int swizzle_positive_x = 0x9350;  // Each axis has a positive and a negative value.
    const Gl& gl = cache.gl();
    const ShaderFeatures& features = cache.features();
    for (const gl::Enum capability : features.vendor_capabilities) {
        if (capability != 0 && gl.IsEnabled(capability) != 0) return true;
    }
    for (int axis = 0; features.has_viewport_swizzle && axis < 4; ++axis) {
        int swizzle = 0;
        gl.GetIntegeri_v(viewport_swizzle_x + static_cast<gl::Enum>(axis), 0, &swizzle);
        if (swizzle != swizzle_positive_x + 2 * axis) return true;
    }
    // NVIDIA's glIsEnabled refuses GL_VIEWPORT_POSITION_W_SCALE_NV, so look at the coefficients.
    for (gl::Enum axis = 0; features.has_w_scaling && axis < 2; ++axis) {
        float coefficient = 0;
        cache.functions().GetFloati_v(w_scale_x_coefficient + axis, 0, &coefficient);
        if (coefficient != 0) return true;
    }
    // glDepthRangedNV allows a range beyond 0 to 1, which glDepthRangeIndexed would not restore.
    double range[2]{};
    cache.functions().GetDoublei_v(gl::depth_range, 0, range);
    for (const double end : range) {
        if (end < 0 || end > 1) return true;
    }
    return features.has_window_rectangles && (gl.integer(window_rectangle_mode) != exclusive ||
                                              gl.integer(num_window_rectangles) != 0);
}

/// Whether a draw would add to a query of the user's, or obey state that cannot be set aside.
inline bool draw_would_interfere(const ShaderCache& cache) {
    const auto is_running = [&](gl::Enum target) {
        int query = 0;
        cache.functions().GetQueryiv(target, gl::current_query, &query);
        return query != 0;
    };
    return is_running(gl::samples_passed) || is_running(gl::any_samples_passed) ||
           is_running(gl::primitives_generated) ||
           (cache.features().has_conservative_queries &&
            is_running(gl::any_samples_passed_conservative)) ||
           has_vendor_state(cache);
}

/// Binds a new framebuffer and an empty vertex array, and sets all the state that could keep a
/// fragment's value from reaching the attachment unchanged. Contexts do not share those two
/// objects, so they last only as long as this does.
class NeutralDraw : NonMovable {
public:
    explicit NeutralDraw(const ShaderCache& cache)
        : gl_{cache.gl()},
          functions_{cache.functions()},
          legacy_{has_legacy_state(gl_)},
          depth_bounds_{gl_, 0x8890, false, cache.features().has_depth_bounds} {
        functions_.GenFramebuffers(1, &framebuffer_);
        functions_.BindFramebuffer(gl::draw_framebuffer, framebuffer_);
        functions_.GenVertexArrays(1, &vertex_array_);
        functions_.BindVertexArray(vertex_array_);

        // The indexed calls leave the other viewports and draw buffers alone.
        functions_.GetFloati_v(viewport, 0, viewport_);
        functions_.GetDoublei_v(gl::depth_range, 0, depth_range_);
        functions_.GetBooleani_v(color_writemask, 0, color_mask_);
        gl_.GetIntegerv(polygon_mode, polygon_mode_);
        if (!has_default_range()) functions_.DepthRangeIndexed(0, 0, 1);
        functions_.ColorMaski(0, 1, 1, 1, 1);
        functions_.Disablei(blend, 0);
        functions_.Disablei(scissor_test, 0);
        functions_.DepthMask(1);
        functions_.DepthFunc(always);
        functions_.PolygonMode(front_and_back, fill);
        if (legacy_) functions_.ClampColor(clamp_fragment_color, 0);
    }

    ~NeutralDraw() {
        if (legacy_) functions_.ClampColor(clamp_fragment_color, clamp_);
        // Only the compatibility profile can give the two sides different modes.
        const auto [front_mode, back_mode] = polygon_mode_;
        functions_.PolygonMode(front_and_back, static_cast<gl::Enum>(front_mode));
        if (legacy_ && back_mode != front_mode)
            functions_.PolygonMode(back, static_cast<gl::Enum>(back_mode));
        functions_.DepthFunc(depth_func_);
        functions_.DepthMask(depth_mask_ ? 1 : 0);
        if (scissors_) functions_.Enablei(scissor_test, 0);
        if (blends_) functions_.Enablei(blend, 0);
        functions_.ColorMaski(0, color_mask_[0], color_mask_[1], color_mask_[2], color_mask_[3]);
        if (!has_default_range()) functions_.DepthRangeIndexed(0, depth_range_[0], depth_range_[1]);
        functions_.ViewportIndexedf(0, viewport_[0], viewport_[1], viewport_[2], viewport_[3]);

        functions_.BindVertexArray(users_vertex_array_);
        functions_.DeleteVertexArrays(1, &vertex_array_);
        functions_.BindFramebuffer(gl::draw_framebuffer, users_framebuffer_);
        functions_.DeleteFramebuffers(1, &framebuffer_);
    }

    /// Attaches one slice, layer or face of a level. Returns false if GL cannot draw into it.
    [[nodiscard]] bool attach(gl::Enum attachment, ImageName image, int level, int layer) const {
        constexpr gl::Enum draw = gl::draw_framebuffer;
        if (image.target == gl::renderbuffer) {
            functions_.FramebufferRenderbuffer(draw, attachment, gl::renderbuffer, image.name);
        } else if (image.target == gl::texture_cube_map) {
            const gl::Enum face = gl::texture_cube_map_positive_x + static_cast<gl::Enum>(layer);
            functions_.FramebufferTexture2D(draw, attachment, face, image.name, level);
        } else if (image.target == gl::texture_3d || image.target == gl::texture_2d_array) {
            functions_.FramebufferTextureLayer(draw, attachment, image.name, level, layer);
        } else {
            functions_.FramebufferTexture(draw, attachment, image.name, level);
        }
        return functions_.CheckFramebufferStatus(draw) == gl::framebuffer_complete;
    }

    /// Covers the attachment with one triangle.
    void draw(int3 extent) const {
        functions_.ViewportIndexedf(0, 0, 0, static_cast<float>(extent.x),
                                    static_cast<float>(extent.y));
        functions_.DrawArrays(gl::triangles, 0, 3);
    }

private:
    static constexpr gl::Enum viewport = 0x0BA2;
    static constexpr gl::Enum depth_writemask = 0x0B72;
    static constexpr gl::Enum depth_func = 0x0B74;
    static constexpr gl::Enum always = 0x0207;
    static constexpr gl::Enum color_writemask = 0x0C23;
    static constexpr gl::Enum blend = 0x0BE2;
    static constexpr gl::Enum scissor_test = 0x0C11;
    static constexpr gl::Enum polygon_mode = 0x0B40;
    static constexpr gl::Enum back = 0x0405;
    static constexpr gl::Enum front_and_back = 0x0408;
    static constexpr gl::Enum fill = 0x1B02;
    static constexpr gl::Enum clamp_fragment_color = 0x891B;

    [[nodiscard]] gl::Enum current(gl::Enum property) const {
        return static_cast<gl::Enum>(gl_.integer(property));
    }
    [[nodiscard]] bool has_default_range() const {
        return depth_range_[0] == 0 && depth_range_[1] == 1;
    }

    const Gl& gl_;
    const ShaderGl& functions_;
    bool legacy_;
    GlName framebuffer_ = 0;
    GlName vertex_array_ = 0;

    GlName users_framebuffer_ = current(gl::draw_framebuffer_binding);
    GlName users_vertex_array_ = current(gl::vertex_array_binding);
    float viewport_[4]{};
    double depth_range_[2]{};
    Gl::Boolean color_mask_[4]{};
    int polygon_mode_[2]{};
    bool blends_ = functions_.IsEnabledi(blend, 0) != 0;
    bool scissors_ = functions_.IsEnabledi(scissor_test, 0) != 0;
    bool depth_mask_ = current(depth_writemask) != 0;
    gl::Enum depth_func_ = current(depth_func);
    gl::Enum clamp_ = legacy_ ? current(clamp_fragment_color) : 0;

    Capability depth_bounds_;
    // clang-format off
    Capability capabilities_[20]{
        {gl_, 0x0B71, true},            // GL_DEPTH_TEST, without which no depth is written
        {gl_, 0x0B90},                  // GL_STENCIL_TEST
        {gl_, 0x0B44},                  // GL_CULL_FACE
        {gl_, 0x0B41},                  // GL_POLYGON_SMOOTH
        {gl_, 0x0BD0},                  // GL_DITHER
        {gl_, 0x0BF2},                  // GL_COLOR_LOGIC_OP
        {gl_, 0x809D},                  // GL_MULTISAMPLE, and with it the sample masks
        {gl_, 0x864F},                  // GL_DEPTH_CLAMP
        {gl_, 0x8C89},                  // GL_RASTERIZER_DISCARD
        {gl_, gl::framebuffer_srgb},
        {gl_, 0x3000}, {gl_, 0x3001}, {gl_, 0x3002}, {gl_, 0x3003},  // GL_CLIP_DISTANCE0 to 7
        {gl_, 0x3004}, {gl_, 0x3005}, {gl_, 0x3006}, {gl_, 0x3007},
        {gl_, 0x0BC0, false, legacy_},  // GL_ALPHA_TEST
        {gl_, 0x0B42, false, legacy_}}; // GL_POLYGON_STIPPLE
    // clang-format on
};

}  // namespace glcu::detail
