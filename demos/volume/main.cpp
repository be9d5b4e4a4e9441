#include "common/cuda.hpp"
#include "common/display/display.hpp"
#include "common/errors.hpp"
#include "common/program.hpp"
#include "readers/command_line.hpp"
#include "volume/viewer/viewer.hpp"

#include <iostream>

namespace demo::volume {
namespace {

constexpr const char* program_name = "glcu-volume";

struct Settings {
    Options common;
    std::optional<std::filesystem::path> file;
    FileOptions reading;
    std::optional<std::string> filters;
    NebulaOptions nebula;
    ScanOptions scan;
    ViewerOptions viewer;
};

template <class Choice>
void add_choice(Program& program, const std::string& name, std::optional<Choice>& target,
                const Names<Choice>& names, const std::string& help) {
    program.add(name, target, Names<std::optional<Choice>>{names.begin(), names.end()}, help);
}

void add_options(Program& program, Settings& settings) {
    program.add("file", settings.file,
                "A volume file, or a folder of DICOM, TIFF or PNG slices; without one, a nebula");
    program.add(settings.common);
    add_file_options(program, settings.reading);

    ScanOptions& scan = settings.scan;
    program.add(
        "--filter", settings.filters,
        "Filters in order, with commas: window[:LEVEL:WIDTH], blur[:SIGMA], median, gradient");
    add_choice(program, "--view", scan.view, view_names, "How rays turn voxels into colour");
    add_choice(program, "--preset", scan.preset, preset_names, "The transfer function");
    program.add("--level", scan.level, {-1e30F, 1e30F}, "The value at which the subject begins");
    add_choice(program, "--clip", scan.clip, clip_names, "The plane that cuts the volume open");
    program.add("--clip-depth", scan.clip_depth, {0.0F, 1.0F}, "The part that the plane cuts away");
    program.add("--sampling", scan.sampling, {0.25F, 4.0F}, "Multiplies the samples along a ray");
    program.add("--unlit", scan.unlit, "Leave the lighting out of the emission view");
    program.add("--no-skipping", scan.no_skipping, "Sample empty space too");

    add_choice(program, "--renderer", settings.viewer.renderer, renderer_names,
               "What marches the rays; by default the fastest on this GPU");
    program.add("--no-panel", settings.viewer.no_panel, "Show the picture alone");
    program.add("--resolution", settings.nebula.resolution, {16, 65536},
                "Voxels a side of the nebula");
    program.add("--time", settings.nebula.start_seconds, {0.0F, 1e5F},
                "Start the nebula this many seconds in");
}

void check_options(const Settings& settings) {
    check_file_options(settings.reading, settings.file.has_value());
    if (settings.file && (settings.nebula.resolution || settings.nebula.start_seconds)) {
        throw BadInput{"--resolution and --time are for the nebula, and cannot go with a file"};
    }
    if (!settings.file && settings.scan.any()) {
        throw BadInput{
            "--filter, --view, --preset, --level, --clip, --clip-depth, --sampling, --unlit and "
            "--no-skipping need a file"};
    }
}

void show(Settings& settings) {
    std::optional<int> device;
    std::optional<Display> opened;
    // The window opens after a file's header has been checked, and before its voxels are read.
    LoadOptions loading = settings.reading.load;
    loading.side_limit = [&](const Scan& header) {
        settings.common.inputs = header.files;
        device = choose_device(settings.common.device);
        opened.emplace(program_name, settings.common, device);
        return gl::integer(GL_MAX_3D_TEXTURE_SIZE);
    };
    std::optional<Scan> scan;
    if (settings.file) {
        scan = load_with_progress(*settings.file, loading);
        require_values(*scan, *settings.file);
    } else {
        loading.side_limit({});
    }
    Display& display = *opened;
    const auto stream = device ? std::make_optional<Stream>() : std::nullopt;
    std::optional<Gpu> gpu;
    if (stream) gpu = Gpu{stream->get(), settings.common.route};

    Viewer viewer{display,
                  scan ? make_scan_dataset(short_name(*settings.file), *scan, settings.scan, gpu)
                       : make_nebula(settings.nebula, gpu),
                  settings.viewer, gpu};
    scan.reset();
    display.run([&](const Frame& frame) { viewer.draw(frame); });
    if (stream) stream->synchronize();
}

int run(int argc, const char* const* argv) {
    Settings settings;
    Program program{program_name,
                    "A volume viewer: CUDA writes and filters a 3D texture that OpenGL shows.\n"
                    "Drag to orbit, scroll to zoom, and press Escape to leave."};
    add_options(program, settings);
    return program.run(argc, argv, [&] {
        if (settings.filters) settings.scan.filters = parse_filters(*settings.filters);
        check_options(settings);
        if (!settings.reading.info) return show(settings);
        const Scan scan = load_with_progress(*settings.file, settings.reading.load);
        print_info(std::cout, scan, settings.reading.voxel);
    });
}

}  // namespace
}  // namespace demo::volume

int main(int argc, char** argv) { return demo::volume::run(argc, argv); }
