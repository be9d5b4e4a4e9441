#include "common/gl.hpp"
#include "volume/render/renderer.hpp"

#include <map>
#include <string>

namespace demo::volume {
namespace {

class GlRenderer final : public Renderer {
public:
    enum class Stage { fragment, compute };

    GlRenderer(Stage stage, const VolumeTextures& textures, const Canvas& canvas)
        : stage_{stage}, textures_{textures}, canvas_{&canvas} {
        // The size of a std140 block is rounded up to a multiple of 16 bytes.
        glNamedBufferData(scene_.name(), (sizeof(Scene) + 15) / 16 * 16, nullptr, GL_DYNAMIC_DRAW);
    }

    void draw(const Scene& scene) override {
        glNamedBufferSubData(scene_.name(), 0, sizeof scene, &scene);
        glUseProgram(program_for(scene.mode).name());
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, scene_.name());
        glBindTextureUnit(0, textures_.volume);
        glBindTextureUnit(1, textures_.table);
        glBindTextureUnit(2, textures_.clearance);
        if (stage_ == Stage::compute) {
            dispatch();
        } else {
            canvas_->bind();
            glBindVertexArray(no_vertices_.name());
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    }

private:
    /// Each mode has its own program, so that it does not pay for the registers of the other modes.
    const gl::Program& program_for(int mode) {
        if (!programs_.contains(mode)) {
            const std::string built = "const int built_mode = " + std::to_string(mode) + ";\n";
            programs_.emplace(mode,
                              stage_ == Stage::compute
                                  ? gl::make_program({"volume.comp"}, built)
                                  : gl::make_program({"fullscreen.vert", "volume.frag"}, built));
        }
        return programs_.at(mode);
    }

    void dispatch() const {
        const auto tiles = [](int pixels) {
            return static_cast<GLuint>((pixels + glsl::tile_side - 1) / glsl::tile_side);
        };
        glBindImageTexture(0, canvas_->color(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
        glDispatchCompute(tiles(canvas_->size().width), tiles(canvas_->size().height), 1);
        glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                        GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    }

    Stage stage_;
    VolumeTextures textures_;
    const Canvas* canvas_;
    std::map<int, gl::Program> programs_;
    gl::Buffer scene_ = gl::make_buffer();
    gl::VertexArray no_vertices_ = gl::make_vertex_array();
};

}  // namespace

std::unique_ptr<Renderer> make_fragment_renderer(const VolumeTextures& textures,
                                                 const Canvas& canvas) {
    return std::make_unique<GlRenderer>(GlRenderer::Stage::fragment, textures, canvas);
}

std::unique_ptr<Renderer> make_compute_renderer(const VolumeTextures& textures,
                                                const Canvas& canvas) {
    return std::make_unique<GlRenderer>(GlRenderer::Stage::compute, textures, canvas);
}

}  // namespace demo::volume
