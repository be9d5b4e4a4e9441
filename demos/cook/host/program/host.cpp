#include "cook/host/program/host.hpp"

#include "common/cuda.hpp"
#include "common/display/panel.hpp"
#include "common/monitor/context_monitor.hpp"
#include "common/output_file.hpp"
#include "cook/host/program/controls.hpp"
#include "cook/host/program/describe.hpp"
#include "cook/host/program/output_renderer.hpp"
#include "cook/host/program/test_runner.hpp"
#include "cook/manifest/messages.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <iterator>

namespace demo::cook {
namespace {

constexpr const char* program_name = "glcu-cook";

std::vector<Manifest> load_manifests(const std::vector<std::string>& files) {
    std::vector<Manifest> manifests;
    manifests.reserve(files.size());
    for (const std::string& file : files) manifests.push_back(load_manifest(file));
    return manifests;
}

std::vector<Source> load_sources(const RunOptions& options) {
    const volume::LoadOptions& volumes = options.volumes;
    std::vector<Source> sources;
    sources.reserve(options.inputs.size());
    for (const std::string& file : options.inputs) sources.push_back(load_source(file, volumes));
    const auto is_volume = [](const Source& source) {
        return source.format.type.kind == Kind::volume;
    };
    if ((volumes.is_raw() || volumes.channel || volumes.series || volumes.spacing) &&
        std::ranges::none_of(sources, is_volume)) {
        throw BadInput{
            "--dims, --type, --big-endian, --channel, --series and --spacing need a volume as "
            "--input"};
    }
    return sources;
}

/// Without a GPU, it compiles for the oldest supported architecture, so that errors in the code are
/// still reported.
Compiler make_compiler() {
    const std::vector<glcu::Device> found = glcu::devices();
    return {found.empty() ? glcu::ComputeCapability{7, 5} : found.front().compute_capability(),
            CodeCache::for_current_user()};
}

std::vector<OperatorFactory> build(const std::vector<Manifest>& manifests, Compiler& compiler) {
    std::vector<OperatorFactory> factories;
    factories.reserve(manifests.size());
    for (const Manifest& manifest : manifests) {
        const int before = compiler.compilations();
        const OperatorFactory& built = factories.emplace_back(manifest, compiler);
        if (compiler.compilations() > before) {
            std::cout << "Compiled " << built.code().file.string() << '\n';
        }
    }
    return factories;
}

int require_device() {
    if (glcu::devices().empty()) {
        throw Unavailable{
            "operators run on an NVIDIA GPU, and there is no CUDA device; `cook check` needs none"};
    }
    return *choose_device(Device::cuda);
}

/// Returns the size of the first input image, so that a saved result has the same resolution. A
/// window gets that size only if it is reasonable for a screen.
std::optional<Size> natural_size(const ChainConfig& config, const Options& options) {
    for (const Source& source : config.sources) {
        if (source.format.type.kind != Kind::image) continue;
        const Size size{static_cast<int>(source.value.size.x),
                        static_cast<int>(source.value.size.y)};
        const bool suits_a_window =
            size.width >= 800 && size.width <= 1920 && size.height >= 450 && size.height <= 1080;
        if (options.headless || options.output || suits_a_window) return size;
        break;
    }
    return std::nullopt;
}

/// The manifests, their code with its headers, and the files behind each --input.
std::vector<std::filesystem::path> files_read(const ChainConfig& config) {
    std::vector<std::filesystem::path> files;
    for (const Manifest& manifest : config.manifests) {
        files.push_back(manifest.file);
        std::ranges::copy(files_of(manifest, find_code(manifest)), std::back_inserter(files));
    }
    for (const Source& source : config.sources) {
        std::ranges::copy(source.files, std::back_inserter(files));
    }
    return files;
}

void print_outputs(Stage& stage) {
    for (std::size_t index = 0; const Attribute& output : stage.manifest().outputs) {
        AttributeData& data = stage.output(index++);
        if (!is_state(output)) std::cout << output.name << " = " << describe(data) << '\n';
    }
}

void show(Display& display, Session& session, Compiler& compiler, bool with_panel) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds reload_interval{200};
    const OutputRenderer renderer;
    std::optional<Panel> panel;
    if (with_panel && display.window() != nullptr) panel.emplace(*display.window(), "Operators");

    Clock::time_point next_reload = Clock::now();
    display.run([&](const Frame& frame) {
        if (Clock::now() >= next_reload) {
            session.reload(compiler);
            next_reload = Clock::now() + reload_interval;
        }
        session.cook(frame.seconds, frame.camera, frame.canvas.size());
        renderer.draw(frame, session.picture(), session.points());
        if (panel) panel->draw(frame, [&] { show_controls(session); });
    });
}

std::string title_of(const Manifest& manifest, std::size_t test) {
    const std::string& description = manifest.tests[test].description;
    return manifest.name + ", test " + std::to_string(test + 1) +
           (description.empty() ? "" : ": " + printable(description, 200));
}

/// Prints a line for each test that cannot run, and returns their number.
int report_skipped_tests(const std::vector<Manifest>& manifests) {
    int skipped = 0;
    for (const Manifest& manifest : manifests) {
        for (std::size_t index = 0; index < manifest.tests.size(); ++index) {
            const std::string& reason = manifest.tests[index].skip_reason;
            if (reason.empty()) continue;
            std::cout << "skipped " << title_of(manifest, index) << " (" << reason << ")\n";
            ++skipped;
        }
    }
    return skipped;
}

/// Runs one test and prints its result, followed by any failures.
bool passes(const Gpu& gpu, const OperatorFactory& factory, std::size_t index) {
    const Test& test = factory.manifest().tests[index];
    std::vector<std::string> failures;
    try {
        failures = run_test(gpu, factory, test);
    } catch (const BadInput&) {
        throw;
    } catch (const std::runtime_error& error) {
        failures.emplace_back(error.what());
    }
    std::cout << (failures.empty() ? "passed  " : "FAILED  ") << title_of(factory.manifest(), index)
              << '\n';
    for (const std::string& failure : failures) std::cout << "        " << failure << '\n';
    return failures.empty();
}

}  // namespace

void run_chain(const RunOptions& options) {
    std::vector<Manifest> manifests = load_manifests(options.manifests);
    ChainConfig config =
        configure_chain(std::move(manifests), load_sources(options), options.settings);
    if (options.common.device == Device::cpu) {
        throw BadInput{"--device cpu does not apply: operators have no host reference"};
    }
    Options common = options.common;
    common.inputs = files_read(config);
    if (common.output) check_output(*common.output, common.inputs);
    Compiler compiler = make_compiler();
    std::vector<OperatorFactory> factories = build(config.manifests, compiler);

    const int device = require_device();
    if (!common.size) common.size = natural_size(config, common);
    Display display{program_name, common, device};
    const Stream stream;
    Session session{{device, stream.get(), common.route}, std::move(config), std::move(factories)};
    show(display, session, compiler, !options.no_panel);
    stream.synchronize();
    print_outputs(session.chain().stages().back());
}

void test_operators(const std::vector<std::string>& files) {
    const std::vector<Manifest> manifests = load_manifests(files);
    const int skipped = report_skipped_tests(manifests);
    Compiler compiler = make_compiler();
    const std::vector<OperatorFactory> factories = build(manifests, compiler);

    const int device = require_device();
    const EglContext context{{.cuda_device = device}};
    ContextMonitor monitor{device};
    const Stream stream;
    const Gpu gpu{device, stream.get()};
    int tests = 0;
    int failures = 0;
    for (const OperatorFactory& factory : factories) {
        const Manifest& manifest = factory.manifest();
        const int before = tests;
        for (std::size_t index = 0; index < manifest.tests.size(); ++index) {
            if (!manifest.tests[index].skip_reason.empty()) continue;
            ++tests;
            if (!passes(gpu, factory, index)) ++failures;
            monitor.verify_unless_cuda_faulted();
        }
        if (tests == before) {
            static_cast<void>(factory.instantiate(gpu));
            std::cout << manifest.name << " loads, and has no tests to run\n";
        }
    }
    if (failures > 0) {
        throw std::runtime_error{std::to_string(failures) + " of " + std::to_string(tests) +
                                 " tests failed"};
    }
    std::cout << tests << " of " << tests << " tests passed";
    if (skipped > 0) std::cout << ", and " << skipped << " skipped";
    std::cout << '\n';
}

}  // namespace demo::cook
