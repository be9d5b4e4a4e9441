// Reading GL textures from CUDA: a kernel samples them, and writes the picture that GL shows.

#include "volume/data/texture.hpp"
#include "volume/render/ray_marcher.hpp"
#include "volume/render/renderer.hpp"

#include <glcu/glcu.hpp>

#include <optional>
#include <vector>

namespace demo::volume {
namespace {

/// Allocates new RGBA8 storage for the texture, and returns its name.
GLuint allocate(const gl::Texture& texture, Size size) {
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    gl::check("allocate the kernel's picture");
    return texture.name();
}

/// GL cannot resize a texture while it is registered, and the canvas is resized with the window. So
/// the kernel writes a separate texture, which GL copies to the canvas.
template <class Texel>
class CudaRenderer final : public Renderer {
public:
    CudaRenderer(const VolumeTextures& textures, const Canvas& canvas, cudaStream_t stream,
                 glcu::Route route)
        : canvas_{&canvas},
          size_{canvas.size()},
          volume_{textures.volume, {.route = route}},
          picture_{allocate(texture_, size_),
                   {.access = glcu::Access::write_discard, .route = route}},
          stream_{stream} {
        if (textures.table == 0) return;
        resources_.push_back(&table_.emplace(textures.table, glcu::Options{.route = route}));
        resources_.push_back(
            &clearance_.emplace(textures.clearance, glcu::Options{.route = route}));
    }

    void draw(const Scene& scene) override {
        if (size_ != canvas_->size()) {
            picture_.reallocate([this] { allocate(texture_, canvas_->size()); });
            size_ = canvas_->size();
        }
        glcu::ScopedMap mapped{stream_, resources_};
        const auto wrap = scene.mode == glsl::mode_glow ? glcu::Wrap::border : glcu::Wrap::clamp;
        Samplers<Texel> samplers{.volume = mapped.sampler(volume_, {.wrap = wrap})};
        if (table_) {
            samplers.table = mapped.sampler(*table_);
            samplers.clearance = mapped.sampler(*clearance_, {.filter = glcu::Filter::nearest});
        }
        march(stream_, scene, samplers, mapped.surface(picture_));
        mapped.unmap();
        glCopyImageSubData(texture_.name(), GL_TEXTURE_2D, 0, 0, 0, 0, canvas_->color(),
                           GL_TEXTURE_2D, 0, 0, 0, 0, size_.width, size_.height, 1);
    }

private:
    const Canvas* canvas_;
    Size size_;
    gl::Texture texture_ = gl::make_texture(GL_TEXTURE_2D);
    glcu::Texture3D<const Texel> volume_;
    glcu::Texture2D<uchar4> picture_;
    std::optional<glcu::Texture2D<const glcu::Half4>> table_;
    std::optional<glcu::Texture3D<const unsigned char>> clearance_;
    std::vector<glcu::Resource*> resources_{&volume_, &picture_};
    cudaStream_t stream_;
};

}  // namespace

std::unique_ptr<Renderer> make_cuda_renderer(const VolumeTextures& textures, const Canvas& canvas,
                                             cudaStream_t stream, glcu::Route route) {
    const auto make = [&]<class Texel>(Texel /*texel*/) -> std::unique_ptr<Renderer> {
        return std::make_unique<CudaRenderer<Texel>>(textures, canvas, stream, route);
    };
    const GLenum format = internal_format(textures.volume);
    return format == GL_RGBA8 ? make(uchar4{}) : with_voxel(format, make);
}

}  // namespace demo::volume
