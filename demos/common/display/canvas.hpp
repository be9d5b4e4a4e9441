#pragma once

#include "common/gl.hpp"
#include "common/image.hpp"

namespace demo {

/// The offscreen framebuffer that the demos draw into, with RGBA8 colour and a depth buffer. Its GL
/// names stay the same when it is resized.
class Canvas {
public:
    explicit Canvas(Size size);

    /// Throws `BadInput` if the size is beyond the GPU's limits.
    void resize(Size size);

    /// Binds the framebuffer and sets the viewport.
    void bind() const;

    /// Copies the picture to the window's framebuffer.
    void blit_to_window() const;

    /// Waits for the drawing, and returns the picture with its alpha set to 255.
    [[nodiscard]] Image read() const;

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] float aspect() const {
        return static_cast<float>(size_.width) / static_cast<float>(size_.height);
    }

    /// The colour texture, for shaders and copies to write. Register it with CUDA only if the
    /// canvas keeps its size: NVIDIA's GL refuses to resize a registered texture.
    [[nodiscard]] GLuint color() const { return color_.name(); }

    /// The depth texture, for shaders to read.
    [[nodiscard]] GLuint depth() const { return depth_.name(); }

private:
    Size size_;
    gl::Texture color_ = gl::make_texture(GL_TEXTURE_2D);
    gl::Texture depth_ = gl::make_texture(GL_TEXTURE_2D);
    gl::Framebuffer framebuffer_ = gl::make_framebuffer();
};

}  // namespace demo
