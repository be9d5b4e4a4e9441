#pragma once

#include "common/gl.hpp"
#include "particles/engines/engine.hpp"
#include "particles/render/splatter.hpp"

#include <functional>
#include <memory>

namespace demo::particles {

/// Splats particles into a GL texture of `SplatTexel`s that it owns.
class SplatWriter {
public:
    SplatWriter(const SplatWriter&) = delete;
    SplatWriter& operator=(const SplatWriter&) = delete;
    virtual ~SplatWriter() = default;

    /// Returns the texture, which has the view's size. GL may sample it at once.
    GLuint write(const View& view, const Vertices& vertices);

protected:
    SplatWriter() { allocate({1, 1}); }

    [[nodiscard]] GLuint texture() const { return texture_.name(); }

private:
    virtual void splat(const View& view, const Vertices& vertices) = 0;
    virtual void reallocate(const std::function<void()>& allocate_anew) { allocate_anew(); }
    void allocate(Size size);

    gl::Texture texture_ = gl::make_texture(GL_TEXTURE_2D);
    Size size_;
};

/// Splats at most `capacity` particles on the current device.
std::unique_ptr<SplatWriter> make_cuda_splat_writer(std::size_t capacity, glcu::Route route);

/// The host reference, which downloads the vertices, splats them on the CPU and uploads the result.
std::unique_ptr<SplatWriter> make_host_splat_writer();

}  // namespace demo::particles
