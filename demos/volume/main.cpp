#include "common/cuda.hpp"
#include "common/display.hpp"
#include "common/errors.hpp"
#include "common/program.hpp"
#include "volume/nebula.hpp"
#include "volume/files/nifti.hpp"
#include "volume/renderer.hpp"
#include "volume/texture.hpp"
#include "volume/writer.hpp"

#include <cmath>
#include <iostream>

namespace demo::volume {
namespace {

constexpr const char* program_name = "glcu-volume";
constexpr int gpu_resolution = 384;
constexpr int host_resolution = 96;

struct Settings {
    Options common;
    std::optional<std::filesystem::path> file;
    std::optional<int> resolution;
    std::optional<float> start_seconds;
};

void show_nebula(const Settings& settings) {
    const std::optional<int> device = choose_device(settings.common.device);
    Display display{program_name, settings.common, device};
    display.camera() = {.yaw = 0.35F, .pitch = -0.78F, .distance = 3.25F};

    const int side = settings.resolution.value_or(device ? gpu_resolution : host_resolution);
    const int3 size{side, side, side};
    const gl::Texture texture = make_volume_texture(size, format_of(Nebula::Texel{}));
    const auto stream = device ? std::make_optional<Stream>() : std::nullopt;
    const auto writer =
        stream ? make_cuda_writer<Nebula>(texture.name(), stream->get(), settings.common.route)
               : make_host_writer<Nebula>(texture.name(), size);
    std::cout << "Nebula: " << to_string(size) << " voxels, rewritten every frame\n";

    const Renderer renderer = Renderer::glow();
    display.run([&](const Frame& frame) {
        const double seconds = settings.start_seconds.value_or(0.0F) + frame.seconds;
        writer->write({side, static_cast<float>(std::fmod(seconds, Nebula::period))});
        renderer.draw(frame, texture);
    });
    if (stream) stream->synchronize();
}

/// Sends the file's voxels to the GPU as they are; a kernel converts them into the texture.
void write_with_cuda(const gl::Texture& texture, const Scan& scan, ValueRange range,
                     glcu::Route route) {
    const Stream stream;
    const DeviceArray<std::byte> bytes{stream, scan.bytes};
    Windowed field{scan.voxels(), range};
    field.voxels.data = bytes.data();
    make_cuda_writer<Windowed>(texture.name(), stream.get(), route)->write(field);
    stream.synchronize();
}

void show_scan(const std::filesystem::path& path, const Options& options) {
    const Scan scan = read_nifti(path);
    const std::optional<Contrast> contrast = choose_contrast(scan.voxels());
    if (!contrast) {
        throw BadInput{path.string() + ": nothing to show, as no two finite voxels differ"};
    }
    const std::optional<int> device = choose_device(options.device);
    Display display{program_name, options, device};
    display.camera() = {.yaw = 0.6F, .pitch = -0.04F, .distance = 4.3F};

    const gl::Texture texture = make_volume_texture(scan.size, format_of(Windowed::Texel{}));
    if (device) {
        write_with_cuda(texture, scan, contrast->range, options.route);
    } else {
        make_host_writer<Windowed>(texture.name(), scan.size)
            ->write({scan.voxels(), contrast->range});
    }
    std::cout << path.filename().string() << ": " << to_string(scan.size) << " voxels\n";

    const Renderer renderer = Renderer::surface(world_from_texture(scan), contrast->level);
    display.run([&](const Frame& frame) { renderer.draw(frame, texture); });
}

int run(int argc, const char* const* argv) {
    Settings settings;
    Program program{program_name,
                    "CUDA writes a 3D texture and OpenGL ray-marches it.\n"
                    "Drag to orbit, scroll to zoom, and press Escape to leave."};
    program.add("file", settings.file, "A NIfTI volume (.nii, .nii.gz); without one, a nebula");
    program.add(settings.common);
    program.add("--resolution", settings.resolution, {16, 65536}, "Voxels a side of the nebula");
    program.add("--time", settings.start_seconds, {0.0F, 1e5F},
                "Start the nebula this many seconds in");
    return program.run(argc, argv, [&] {
        if (!settings.file) {
            show_nebula(settings);
        } else if (settings.resolution || settings.start_seconds) {
            throw BadInput{"--resolution and --time are for the nebula, and cannot go with a file"};
        } else {
            show_scan(*settings.file, settings.common);
        }
    });
}

}  // namespace
}  // namespace demo::volume

int main(int argc, char** argv) { return demo::volume::run(argc, argv); }
