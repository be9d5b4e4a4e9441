#include "common/monitor/watchdog.hpp"
#include "viewer/volume/host_textures.hpp"
#include "viewer/volume/marcher.hpp"
#include "volume/data/texture.hpp"
#include "volume/render/renderer.hpp"

#include <glcu/convert.hpp>

#include <vector>

namespace demo::volume {
namespace {

using glcu::viewer::HostTexture;
using glcu::viewer::HostTextures;

HostTexture download(GLuint name) {
    if (name == 0) return {};
    const int3 size = size_of(name);
    const GLenum format = internal_format(name);
    const bool colored = format == GL_RGBA8 || format == GL_RGBA16F;
    GLint wrap = 0;
    glGetTextureParameteriv(name, GL_TEXTURE_WRAP_S, &wrap);
    HostTexture copy{size, colored ? 4U : 1U, wrap == GL_CLAMP_TO_BORDER};
    copy.values = read_floats(name, colored ? GL_RGBA : GL_RED, 0, size.z);
    return copy;
}

class HostRenderer final : public Renderer {
public:
    HostRenderer(const VolumeTextures& textures, const Canvas& canvas)
        : textures_{textures}, canvas_{&canvas} {}

    void draw(const Scene& scene) override {
        const HostTextures copies{download(textures_.volume), download(textures_.table),
                                  download(textures_.clearance)};
        glsl::Marcher<HostTextures> marcher{scene, copies};
        const auto [width, height] = canvas_->size();
        std::vector<uchar4> pixels;
        for (int y = 0; y < height; ++y) {
            const Watchdog::Pause while_marching;
            for (int x = 0; x < width; ++x) {
                const glm::vec4 color = marcher.shade_pixel({x, y}, scene.mode);
                pixels.push_back(glcu::to_unorm8(float4{color.x, color.y, color.z, color.w}));
            }
        }
        glTextureSubImage2D(canvas_->color(), 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                            pixels.data());
    }

private:
    VolumeTextures textures_;
    const Canvas* canvas_;
};

}  // namespace

std::unique_ptr<Renderer> make_host_renderer(const VolumeTextures& textures, const Canvas& canvas) {
    return std::make_unique<HostRenderer>(textures, canvas);
}

}  // namespace demo::volume
