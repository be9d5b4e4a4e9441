#pragma once

#include "viewer/gl/functions.hpp"
#include "viewer/ui/overlay.hpp"

#include <span>
#include <vector>

namespace glcu::viewer {

/// An RGBA8 texture. Its context must be current, and `gl` must outlive it.
class GlTexture {
public:
    /// Throws Error if GL cannot allocate it.
    GlTexture(const GlFunctions& gl, Size size);
    GlTexture(const GlTexture&) = delete;
    GlTexture& operator=(const GlTexture&) = delete;
    ~GlTexture();

    void upload(std::span<const uchar4> pixels) const;

    [[nodiscard]] unsigned name() const { return name_; }
    [[nodiscard]] Size size() const { return size_; }

private:
    const GlFunctions* gl_;
    unsigned name_ = 0;
    Size size_;
};

/// Draws overlays with OpenGL 4.5. The context in which it is made must be current for every call.
class Painter {
public:
    Painter();
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();

    /// Draws over what the bound framebuffer, which has that size, holds.
    void draw(const Overlay& overlay, Size size) const;

    /// Clears the bound framebuffer first.
    void draw_alone(const Overlay& overlay, Size size) const;

    /// Draws into a new picture, and returns its pixels with the bottom row first.
    [[nodiscard]] std::vector<uchar4> capture(const Overlay& overlay, Size size) const;

    [[nodiscard]] const GlFunctions& gl() const { return gl_; }

private:
    GlFunctions gl_;
    GlTexture font_;
    unsigned program_ = 0;
    unsigned vertices_ = 0;
    unsigned layout_ = 0;
    unsigned framebuffer_ = 0;
};

}  // namespace glcu::viewer
