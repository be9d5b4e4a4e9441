#include "volume/data/nebula.hpp"
#include "volume/data/texture.hpp"
#include "volume/data/writer.hpp"
#include "volume/viewer/dataset.hpp"

#include <imgui.h>

#include <cmath>
#include <utility>

namespace demo::volume {
namespace {

constexpr int gpu_resolution = 384;
constexpr int host_resolution = 96;
constexpr float voxels_per_step = 0.8F;

class NebulaDataset final : public Dataset {
public:
    NebulaDataset(int side, float start_seconds, std::optional<Gpu> gpu)
        : size_{side, side, side},
          seconds_{start_seconds},
          texture_{make_volume_texture(size_, format_of(Nebula::Texel{}), GL_CLAMP_TO_BORDER)},
          writer_{gpu ? make_cuda_writer<Nebula>(texture_.name(), gpu->stream, gpu->route)
                      : make_host_writer<Nebula>(texture_.name(), size_)} {}

    [[nodiscard]] std::string title() const override {
        return "Nebula: " + to_string(size_) + " voxels, rewritten every frame";
    }

    [[nodiscard]] Camera initial_camera() const override {
        return {.yaw = 0.35F, .pitch = -0.78F, .distance = 3.9F};
    }

    Scene prepare(const Framing& framing, double seconds) override {
        const double elapsed = seconds - std::exchange(last_frame_, seconds).value_or(seconds);
        if (!paused_) seconds_ += elapsed;
        writer_->write({size_.x, static_cast<float>(std::fmod(seconds_, Nebula::period))});

        Scene scene = frame_scene(framing, size_, glm::mat3{2.0F});
        scene.mode = glsl::mode_glow;
        scene.stride = voxels_per_step * 2.0F / scene.size.x;
        return scene;
    }

    [[nodiscard]] bool is_unchanged() const override { return paused_; }

    [[nodiscard]] VolumeTextures textures() const override { return {.volume = texture_.name()}; }

    void show_widgets() override {
        if (ImGui::Checkbox("pause", &paused_)) last_frame_.reset();
    }

private:
    int3 size_;
    double seconds_;
    std::optional<double> last_frame_ = 0.0;
    bool paused_ = false;
    gl::Texture texture_;
    std::unique_ptr<Writer<Nebula>> writer_;
};

}  // namespace

std::unique_ptr<Dataset> make_nebula(const NebulaOptions& options, std::optional<Gpu> gpu) {
    return std::make_unique<NebulaDataset>(
        options.resolution.value_or(gpu ? gpu_resolution : host_resolution),
        options.start_seconds.value_or(0.0F), gpu);
}

}  // namespace demo::volume
