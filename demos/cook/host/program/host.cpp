#include "cook/host/program/host.hpp"

#include "common/cuda.hpp"
#include "common/panel.hpp"
#include "cook/host/program/controls.hpp"
#include "cook/host/program/describe.hpp"
#include "cook/host/program/output_renderer.hpp"
#include "cook/host/program/test_runner.hpp"
#include "cook/manifest/messages.hpp"

#include <chrono>
#include <iostream>

namespace demo::cook {
namespace {

constexpr const char* program_name = "glcu-cook";

std::vector<Manifest> load_manifests(const std::vector<std::string>& files) {
    std::vector<Manifest> manifests;
    manifests.reserve(files.size());
    for (const std::string& file : files) manifests.push_back(load_manifest(file));
    return manifests;
}

/// Without a GPU it still compiles, for the oldest architecture, so that errors are reported.
Compiler make_compiler() {
    const std::vector<glcu::Device> found = glcu::devices();
    return {found.empty() ? glcu::ComputeCapability{7, 5} : found.front().compute_capability(),
            CodeCache::of_user()};
}

std::vector<Blueprint> build(const std::vector<Manifest>& manifests, Compiler& compiler) {
    std::vector<Blueprint> blueprints;
    blueprints.reserve(manifests.size());
    for (const Manifest& manifest : manifests) {
        const int before = compiler.compilations();
        const Blueprint& built = blueprints.emplace_back(manifest, compiler);
        if (compiler.compilations() > before) {
            std::cout << "Compiled " << built.code().file.string() << '\n';
        }
    }
    return blueprints;
}

int require_device() {
    if (glcu::devices().empty()) {
        throw Unavailable{
            "operators run on an NVIDIA GPU, and there is no CUDA device; `cook check` needs none"};
    }
    return *choose_device(Device::cuda);
}

/// The first image's size, so that a saved picture has its pixels. A window must fit a screen.
std::optional<Size> natural_size(const Recipe& recipe, const Options& options) {
    for (const Source& source : recipe.sources) {
        if (source.form.type.kind != Kind::image) continue;
        const Size size{static_cast<int>(source.value.size.x),
                        static_cast<int>(source.value.size.y)};
        const bool suits_a_window =
            size.width >= 800 && size.width <= 1920 && size.height >= 450 && size.height <= 1080;
        if (options.headless || options.output || suits_a_window) return size;
        break;
    }
    return std::nullopt;
}

void print_outputs(Stage& stage) {
    for (std::size_t index = 0; const Attribute& output : stage.manifest().outputs) {
        Datum& datum = stage.output(index++);
        if (!is_state(output)) std::cout << output.name << " = " << describe(datum) << '\n';
    }
}

void show(Display& display, Session& session, Compiler& compiler, bool with_panel) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds between_looks{200};
    const Screen screen;
    std::optional<Panel> panel;
    if (with_panel && display.window() != nullptr) panel.emplace(*display.window(), "Operators");

    Clock::time_point next_look = Clock::now();
    display.run([&](const Frame& frame) {
        if (Clock::now() >= next_look) {
            session.reload(compiler);
            next_look = Clock::now() + between_looks;
        }
        session.cook(frame.seconds, frame.camera, frame.canvas.size());
        screen.draw(frame, session.picture(), session.points());
        if (panel) panel->draw(frame, [&] { show_controls(session); });
    });
}

/// Prints the test's line, and its faults below.
bool passes(const Gpu& gpu, const Blueprint& blueprint, std::size_t index) {
    const Test& test = blueprint.manifest().tests[index];
    std::vector<std::string> faults;
    try {
        faults = run_test(gpu, blueprint, test);
    } catch (const BadInput&) {
        throw;
    } catch (const std::runtime_error& error) {
        faults.emplace_back(error.what());
    }
    std::cout << (faults.empty() ? "passed  " : "FAILED  ") << blueprint.manifest().name
              << ", test " << index + 1 << (test.description.empty() ? "" : ": ")
              << printable(test.description, 200) << '\n';
    for (const std::string& fault : faults) std::cout << "        " << fault << '\n';
    return faults.empty();
}

}  // namespace

void run_chain(const RunOptions& options) {
    std::vector<Manifest> manifests = load_manifests(options.manifests);
    std::vector<Source> sources;
    sources.reserve(options.inputs.size());
    for (const std::string& file : options.inputs) sources.push_back(load_source(file));
    Recipe recipe = make_recipe(std::move(manifests), std::move(sources), options.settings);
    if (options.common.device == Device::cpu) {
        throw BadInput{"--device cpu does not apply: operators have no host reference"};
    }
    if (options.common.output) check_output(*options.common.output);
    Compiler compiler = make_compiler();
    std::vector<Blueprint> blueprints = build(recipe.manifests, compiler);

    const int device = require_device();
    Options common = options.common;
    if (!common.size) common.size = natural_size(recipe, common);
    Display display{program_name, common, device};
    const Stream stream;
    Session session{{device, stream.get(), common.route}, std::move(recipe), std::move(blueprints)};
    show(display, session, compiler, !options.no_panel);
    stream.synchronize();
    print_outputs(session.chain().stages().back());
}

void test_operators(const std::vector<std::string>& manifests) {
    Compiler compiler = make_compiler();
    const std::vector<Blueprint> blueprints = build(load_manifests(manifests), compiler);

    const int device = require_device();
    const EglContext context{{.cuda_device = device}};
    const Stream stream;
    const Gpu gpu{device, stream.get()};
    int tests = 0;
    int failures = 0;
    for (const Blueprint& blueprint : blueprints) {
        const Manifest& manifest = blueprint.manifest();
        if (manifest.tests.empty()) {
            static_cast<void>(blueprint.instantiate(gpu));
            std::cout << manifest.name << " loads, and has no tests\n";
        }
        for (std::size_t index = 0; index < manifest.tests.size(); ++index, ++tests) {
            if (!passes(gpu, blueprint, index)) ++failures;
        }
    }
    if (failures > 0) {
        throw std::runtime_error{std::to_string(failures) + " of " + std::to_string(tests) +
                                 " tests failed"};
    }
    std::cout << tests << " of " << tests << " tests passed\n";
}

}  // namespace demo::cook
