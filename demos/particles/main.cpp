#include "common/cuda.hpp"
#include "common/display/display.hpp"
#include "common/errors.hpp"
#include "common/program.hpp"
#include "particles/simulation/simulation.hpp"
#include "particles/viewer/frame_loop.hpp"

#include <iostream>
#include <limits>
#include <string>

namespace demo::particles {
namespace {

constexpr const char* program_name = "glcu-particles";
constexpr int gpu_count = 262'144;
constexpr int host_count = 12'000;
constexpr std::size_t host_limit = std::size_t{1} << 22U;
constexpr int largest_int = std::numeric_limits<int>::max();

enum class Mode { in_line, threaded };

struct Settings {
    Options common;
    Mode mode = Mode::in_line;
    Renderer renderer = Renderer::sprites;
    Scene scene = Scene::fountain;
    std::optional<int> count;
    std::optional<int> seed;
    std::optional<int> steps;
    std::optional<int> batches;
    std::optional<int> compute_device;
};

void check_compute_device(const Settings& settings) {
    if (!settings.compute_device) return;
    if (settings.common.device == Device::cpu) {
        throw BadInput{"--compute-device cannot go with --device cpu"};
    }
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess) devices = 0;
    if (*settings.compute_device >= devices) {
        throw BadInput{"--compute-device " + std::to_string(*settings.compute_device) +
                       " does not exist: CUDA finds " + std::to_string(devices) +
                       (devices == 1 ? " device" : " devices")};
    }
}

/// Refuses a count that the current device cannot hold, before anything is allocated.
void check_memory(const Setup& setup, const Settings& settings) {
    const std::size_t copies = (settings.mode == Mode::threaded ? swap_chain_frames : 1U) +
                               (settings.renderer == Renderer::splat ? 1U : 0U);
    const std::size_t needed = Simulation::bytes_needed(setup.count, setup.parameters().radius) +
                               (copies * setup.count * (sizeof(float4) + sizeof(uchar4)));
    std::size_t available = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&available, &total), "query the GPU's memory");
    if (needed > available) {
        throw BadInput{"--count " + std::to_string(setup.count) + " needs " +
                       std::to_string(needed >> 20U) + " MiB of GPU memory, and " +
                       std::to_string(available >> 20U) + " MiB are free"};
    }
}

std::unique_ptr<Engine> start_cuda(const Setup& setup, const Settings& settings,
                                   int display_device) {
    const CudaSetup cuda{setup, settings.batches.value_or(1),
                         settings.compute_device.value_or(display_device), settings.common.route};
    check(cudaSetDevice(cuda.device), "use CUDA device " + std::to_string(cuda.device));
    check_memory(setup, settings);
    if (settings.mode == Mode::in_line) return make_inline_engine(cuda);
    check(cudaSetDevice(display_device), "return to the display's CUDA device");
    return make_threaded_engine(cuda);
}

std::unique_ptr<Engine> start_host(const Setup& setup, const Settings& settings) {
    if (setup.count > host_limit) {
        throw BadInput{"--count " + std::to_string(setup.count) +
                       " is beyond the host reference, which takes " + std::to_string(host_limit)};
    }
    if (settings.mode == Mode::threaded || settings.batches) {
        std::cout << "--mode and --batches need CUDA: the host reference runs inline.\n";
    }
    return make_host_engine(setup);
}

void start(const Settings& settings) {
    check_compute_device(settings);
    const std::optional<int> device = choose_device(settings.common.device);
    const Setup setup{
        static_cast<std::size_t>(settings.count.value_or(device ? gpu_count : host_count)),
        static_cast<unsigned>(settings.seed.value_or(1))};
    Display display{program_name, settings.common, device};
    display.camera() = {.yaw = 0.5F,
                        .pitch = 0.33F,
                        .distance = 4.5F,
                        .field_of_view = 0.7F,
                        .target = {0.0F, -0.22F, 0.0F}};
    const auto engine = device ? start_cuda(setup, settings, *device) : start_host(setup, settings);

    FrameRequest request{.scene = settings.scene,
                         .parameters = setup.parameters(),
                         .steps = settings.steps.value_or(setup.steps())};
    request.parameters.sphere.radius = 0.26F;
    const auto make_splat_writer = [&] {
        return device ? make_cuda_splat_writer(setup.count, settings.common.route)
                      : make_host_splat_writer();
    };
    run_frame_loop({.setup = setup,
                    .controls = {request, settings.renderer},
                    .make_splat_writer = make_splat_writer,
                    .paced = device && settings.mode == Mode::threaded},
                   display, *engine);
}

int run(int argc, const char* const* argv) {
    Settings settings;
    Program program{program_name,
                    "CUDA collides particles and OpenGL draws them.\n"
                    "Drag to orbit, right-drag to move the ball, scroll to zoom, and press Escape "
                    "to leave."};
    program.add(settings.common);
    program.add("--scene", settings.scene,
                {{"fountain", Scene::fountain}, {"block", Scene::block}, {"pour", Scene::pour}},
                "What the emitter makes");
    program.add("--count", settings.count, {1, static_cast<int>(max_capacity)},
                "The most particles that live at once");
    program.add("--seed", settings.seed, {0, largest_int}, "Seed of the emitter's randomness");
    program.add("--steps", settings.steps, {1, max_steps}, "Steps of the simulation a frame");
    program.add("--mode", settings.mode, {{"inline", Mode::in_line}, {"threaded", Mode::threaded}},
                "Simulate on the draw thread, or on a worker");
    program.add("--renderer", settings.renderer,
                {{"sprites", Renderer::sprites}, {"splat", Renderer::splat}},
                "Draw GL point sprites, or splat with CUDA");
    program.add("--batches", settings.batches, {1, Simulation::max_batches},
                "Split the independent stages over this many streams");
    program.add("--compute-device", settings.compute_device, {0, largest_int},
                "The CUDA device that simulates");
    return program.run(argc, argv, [&] { start(settings); });
}

}  // namespace
}  // namespace demo::particles

int main(int argc, char** argv) { return demo::particles::run(argc, argv); }
