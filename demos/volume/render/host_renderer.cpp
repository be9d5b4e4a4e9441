#include "common/monitor/watchdog.hpp"
#include "readers/voxels.hpp"
#include "viewer/volume/marcher.hpp"
#include "volume/data/texture.hpp"
#include "volume/render/renderer.hpp"

#include <glcu/convert.hpp>

#include <vector>

namespace demo::volume {
namespace {

/// A copy of a GL texture, sampled by GL's rules.
class HostTexture {
public:
    explicit HostTexture(GLuint name) {
        if (name == 0) return;
        size_ = size_of(name);
        const GLenum format = internal_format(name);
        channels_ = format == GL_RGBA8 || format == GL_RGBA16F ? 4 : 1;
        GLint wrap = 0;
        glGetTextureParameteriv(name, GL_TEXTURE_WRAP_S, &wrap);
        bordered_ = wrap == GL_CLAMP_TO_BORDER;
        values_ = read_floats(name, channels_ == 4 ? GL_RGBA : GL_RED, 0, size_.z);
    }

    [[nodiscard]] glm::vec4 nearest(glm::vec3 at) const { return texel(glm::floor(at * sides())); }

    [[nodiscard]] glm::vec4 linear(glm::vec3 at) const {
        const glm::vec3 position = glm::clamp((at * sides()) - 0.5F, glm::vec3{-1.0F}, sides());
        const glm::vec3 first = glm::floor(position);
        const glm::vec3 part = position - first;
        const auto row = [&](int y, int z) {
            return glm::mix(texel(first + glm::vec3{0, y, z}), texel(first + glm::vec3{1, y, z}),
                            part.x);
        };
        const auto plane = [&](int z) { return glm::mix(row(0, z), row(1, z), part.y); };
        return glm::mix(plane(0), plane(1), part.z);
    }

private:
    [[nodiscard]] glm::vec3 sides() const { return {size_.x, size_.y, size_.z}; }

    [[nodiscard]] glm::vec4 texel(glm::vec3 position) const {
        const glm::vec3 inside = glm::clamp(position, glm::vec3{0.0F}, sides() - 1.0F);
        if (bordered_ && inside != position) return glm::vec4{0.0F};
        const glm::ivec3 p{inside};
        const float* v = &values_[channels_ * voxel_index({p.x, p.y, p.z}, size_)];
        return channels_ == 4 ? glm::vec4{v[0], v[1], v[2], v[3]} : glm::vec4{v[0], 0, 0, 1};
    }

    int3 size_{};
    std::size_t channels_ = 1;
    bool bordered_ = false;
    std::vector<float> values_;
};

struct HostTextures {
    HostTexture volume;
    HostTexture transfer;
    HostTexture grid;

    glm::vec4 voxel(glm::vec3 at) const { return volume.linear(at); }
    glm::vec4 table(float at) const { return transfer.linear({at, 0.5F, 0.5F}); }
    float clearance(glm::vec3 at) const { return grid.nearest(at).x; }
};

class HostRenderer final : public Renderer {
public:
    HostRenderer(const VolumeTextures& textures, const Canvas& canvas)
        : textures_{textures}, canvas_{&canvas} {}

    void draw(const Scene& scene) override {
        const HostTextures copies{HostTexture{textures_.volume}, HostTexture{textures_.table},
                                  HostTexture{textures_.clearance}};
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
