// Times the volume demo's ray marcher on an MRI of a head. docs/volume.md has the details.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include <glcu/glcu.hpp>
#include <glm/common.hpp>

#include "benchmarks/comparison.hpp"
#include "benchmarks/rows.hpp"
#include "readers/load.hpp"
#include "volume/data/volume.hpp"
#include "volume/render/ray_marcher.hpp"

namespace bench {
namespace {

namespace volume = demo::volume;
using demo::Canvas;
using demo::Image;
using volume::Scan;
using volume::Scene;
using volume::Volume;

constexpr int frames = 10;

std::filesystem::path head_path() {
    const char* named = std::getenv("GLCU_BENCH_HEAD");
    return named != nullptr ? named : "/usr/share/mricron/templates/ch2.nii.gz";
}

Scan read_head() {
    Scan head = volume::load(head_path());
    Row::verify(head.type == volume::VoxelType::uint8, "the head, whose voxels must be uint8");
    return head;
}

/// Stretches the x axis to `side` voxels and makes it the z axis, so three calls make a cube.
void stretch_and_turn(Scan& scan, int side) {
    const std::size_t rows = volume::voxel_count({1, scan.size.y, scan.size.z});
    const auto width = static_cast<std::size_t>(scan.size.x);
    std::vector<std::byte> turned(rows * static_cast<std::size_t>(side));
    for (std::size_t x = 0; x < static_cast<std::size_t>(side); ++x) {
        const std::size_t place = 256 * x * (width - 1) / static_cast<std::size_t>(side);
        for (std::size_t row = 0; row < rows; ++row) {
            const std::byte* pair = &scan.bytes[(row * width) + (place / 256)];
            const std::size_t sum =
                (std::to_integer<std::size_t>(pair[0]) * (256 - (place % 256))) +
                (std::to_integer<std::size_t>(pair[1]) * (place % 256));
            turned[(x * rows) + row] = static_cast<std::byte>((sum + 128) / 256);
        }
    }
    scan.bytes = std::move(turned);
    scan.size = {scan.size.y, scan.size.z, side};
}

/// Reproduces the picture that `volumeRender` in NVIDIA's cuda-samples draws of raw bytes.
Scene sample_scene(Volume& head, demo::Size size) {
    // The sample interpolates nine evenly spaced colours at 5% opacity. The outer two are
    // transparent.
    const std::array<glm::vec4, 9> rainbow{{{0, 0, 0, 0},
                                            {1, 0, 0, 1},
                                            {1, 0.5, 0, 1},
                                            {1, 1, 0, 1},
                                            {0, 1, 0, 1},
                                            {0, 1, 1, 1},
                                            {0, 0, 1, 1},
                                            {1, 0, 1, 1},
                                            {0, 0, 0, 0}}};
    volume::TransferTable table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
        const float place = std::clamp((9.0F * static_cast<float>(i) / 255.0F) - 0.5F, 0.0F, 8.0F);
        const auto before = std::min<std::size_t>(static_cast<std::size_t>(place), 7);
        const glm::vec4 color =
            glm::mix(rainbow[before], rainbow[before + 1], place - static_cast<float>(before));
        table[i] = 0.05F * color.a * glm::vec4{glm::vec3{color}, 1.0F};
    }
    const demo::Camera camera{.distance = 4.0F, .field_of_view = 2.0F * std::atan(0.5F)};
    volume::Appearance appearance = head.suggest_appearance();
    appearance.view = volume::View::emission;
    appearance.lighting = false;
    Scene scene = head.prepare(appearance, {camera, size});
    scene.texture_from_world = glm::mat4{0.5F};  // It fits any volume to a cube,
    scene.centre += 0.5F;                        // and aims at each pixel's corner.
    scene.window = glm::dvec2{head.units().high - head.units().low, head.units().low} / 255.0;
    scene.stride = 0.01F;
    scene.cutoff = 0.05F;
    scene.jitter = scene.backdrop = 0.0F;
    head.set_table(table, scene.window);
    return scene;
}

double mean_difference(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const demo::Rgba p = a.pixels[i];
        const demo::Rgba q = b.pixels[i];
        sum += std::abs(p.r - q.r) + std::abs(p.g - q.g) + std::abs(p.b - q.b);
    }
    return sum / (3.0 * static_cast<double>(a.pixels.size()));
}

/// Times the kernel with and without skipping, and the compute shader, and compares their pictures.
/// Returns the kernel's time in seconds.
double measure(Row& row, const Volume& head, const Scene& scene, demo::Size size,
               const std::string& name) {
    const Canvas canvas{size};
    const volume::VolumeTextures textures = head.textures();
    glcu::Texture3D<const unsigned char> voxels{textures.volume};
    glcu::Texture2D<const glcu::Half4> table{textures.table};
    glcu::Texture3D<const unsigned char> clearance{textures.clearance};
    glcu::Texture2D<uchar4> picture{canvas.color()};
    const auto kernel = [&](const Scene& drawn) {
        const glcu::ScopedMap mapped{row.stream(), voxels, table, clearance, picture};
        const volume::Samplers<unsigned char> samplers{
            mapped.sampler(voxels), mapped.sampler(table),
            mapped.sampler(clearance, {.filter = glcu::Filter::nearest})};
        const auto surface = mapped.surface(picture);
        return row.on_device([&] { volume::march(row.stream(), drawn, samplers, surface); },
                             frames);
    };
    const auto compute = volume::make_compute_renderer(textures, canvas);
    const auto shader = [&] {
        compute->draw(scene);
        glFinish();
        const auto draw_all = [&] {
            for (int i = 0; i < frames; ++i) compute->draw(scene);
            glFinish();
        };
        return on_host(draw_all) / frames;
    };
    Scene unskipped = scene;
    unskipped.cell = 0.0F;
    Scene unshared = scene;
    unshared.run_weight = 1e-20F;
    const std::vector<double> seconds =
        row.time({{"kernel", [&] { return kernel(scene); }},
                  {"no skipping", [&] { return kernel(unskipped); }},
                  {"compute shader", shader}});
    const auto picture_of = [&](const auto& draw) {
        glClearTexImage(canvas.color(), 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        draw();
        return canvas.read();
    };
    const Image drawn = picture_of([&] { kernel(scene); });
    if (const char* folder = std::getenv("GLCU_BENCH_PICTURES")) {
        demo::write_image(std::filesystem::path{folder} / (name + ".png"), drawn);
    }
    const double difference = mean_difference(drawn, picture_of(shader));
    row.report({"of 255 from the shader's picture", difference});
    if (scene.mode == volume::glsl::mode_lit) {
        row.report({"of 255 from a gradient at every sample",
                    mean_difference(drawn, picture_of([&] { kernel(unshared); })), Bound::at_most,
                    0.5});
    }
    Row::verify(mean_difference(drawn, picture_of([] {})) > 10.0, "the picture, which is dark");
    Row::verify(difference < 0.5, "the kernel's picture, against the shader's");
    Row::verify(drawn.pixels == picture_of([&] { kernel(unskipped); }).pixels, "the skipping");
    return seconds.front();
}

void measure_sample_view(Row& row) {
    constexpr demo::Size size{512, 512};
    Volume head{read_head(), volume::Gpu{row.stream()}};
    const double seconds = measure(row, head, sample_scene(head, size), size, "sample");
    if (const char* microseconds = std::getenv("GLCU_BENCH_VOLUME_RENDER_US")) {
        const double ratio = std::strtod(microseconds, nullptr) / (1e6 * seconds);
        row.report({"times volumeRender's speed", ratio, Bound::at_least, 2});
    }
}

const Scan& large_head() {
    static const Scan cube = [] {
        Scan scan = read_head();
        for (int axis = 0; axis < 3; ++axis) stretch_and_turn(scan, 512);
        scan.axes = glm::dmat3{1.0};
        return scan;
    }();
    return cube;
}

/// The head fills the picture's height.
Scene lit_scene(Volume& head, volume::Preset preset, demo::Size size) {
    volume::Appearance appearance = head.suggest_appearance();
    appearance.view = volume::View::emission;
    appearance.apply_preset(preset);
    return head.prepare(appearance, {{.yaw = 0.6F, .pitch = 0.1F, .distance = 4.4F}, size});
}

void measure_lit(Row& row, volume::Preset preset) {
    constexpr demo::Size size{1920, 1080};
    Volume head{large_head(), volume::Gpu{row.stream()}};
    const double seconds = measure(row, head, lit_scene(head, preset, size), size,
                                   name_of(volume::preset_names, preset));
    row.report({"ms a frame", 1e3 * seconds, Bound::at_most, 2});
}

}  // namespace

void add_ray_rows() {
    if (std::error_code error; !std::filesystem::exists(head_path(), error)) {
        std::printf(
            "No rays/ rows: there is no %s. Install mricron-data, or set GLCU_BENCH_HEAD.\n",
            head_path().c_str());
        return;
    }
    add_row("rays/sample-view", 15, measure_sample_view);
    for (const volume::Preset preset : {volume::Preset::solid, volume::Preset::glass}) {
        add_row("rays/lit-512/" + name_of(volume::preset_names, preset), 5,
                [preset](Row& row) { measure_lit(row, preset); });
    }
}

}  // namespace bench
