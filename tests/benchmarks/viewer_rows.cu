// Measures how much a live viewer slows a simulation, and what a new frame of a large volume costs.

#include <cstdio>
#include <cstdlib>
#include <string>

#include <glcu/viewer.hpp>

#include "benchmarks/comparison.hpp"
#include "benchmarks/rows.hpp"
#include "benchmarks/viewer_frame.hpp"
#include "common/cuda.hpp"

namespace bench {
namespace {

constexpr unsigned wave_blocks = 4096;
constexpr unsigned wave_threads = 256;

/// Keeps every multiprocessor busy with arithmetic, and rewrites the array. Read as a cube of that
/// side, it holds a ball of curved sheets in empty space.
__global__ void write_waves(float* values, unsigned count, unsigned side, float phase,
                            int iterations) {
    const unsigned first = (blockIdx.x * wave_threads) + threadIdx.x;
    unsigned churn = first;
    for (int k = 0; k < iterations; ++k) churn = (churn * churn) + 0x9E3779B1U;
    const float noise = 1e-12F * static_cast<float>(churn & 1U);
    for (unsigned i = first; i < count; i += wave_blocks * wave_threads) {
        const auto along = [&](unsigned stride) {
            return (24.0F * static_cast<float>(i / stride % side) / static_cast<float>(side)) -
                   12.0F;
        };
        const float x = along(1), y = along(side), z = along(side * side);
        const float wave =
            (__sinf(x + phase) * __cosf(y)) + (__sinf(y) * __cosf(z)) + (__sinf(z) * __cosf(x));
        values[i] =
            noise + (__saturatef(12.0F - norm3df(x, y, z)) * __saturatef(1.0F - fabsf(wave)));
    }
}

/// Scatters points through a cube. It runs after the waves, as a part of the step.
__global__ void scatter_points(float4* places, unsigned count, unsigned seed) {
    for (unsigned i = (blockIdx.x * wave_threads) + threadIdx.x; i < count;
         i += wave_blocks * wave_threads) {
        unsigned hash = i + seed;
        const auto next = [&] {
            hash = (hash ^ (hash >> 15U)) * 0x2C1B3C6DU + 0x9E3779B1U;
            return static_cast<float>(hash >> 8U);
        };
        next();
        places[i] = {next(), next(), next(), 1.0F};
    }
}

enum class Shown { volume, image, cloud };

constexpr int cloud_size = 4 << 20;

void show_frame(glcu::Viewer& viewer, cudaStream_t stream, Shown shown, const float* data,
                const glcu::ShowOptions& options) {
    if (shown == Shown::volume) {
        viewer.show_volume(stream, glcu::planar(data, {256, 256, 256}, 1), options);
    } else if (shown == Shown::image) {
        viewer.show_image(stream, glcu::planar(data, {1920, 1080, 1}, 3).flipped(), options);
    } else {
        viewer.show_points(stream, glcu::interleaved(data, {cloud_size, 1, 1}, 4), options);
    }
}

void live_viewer_row(Row& row, Shown shown) {
    constexpr int steps = 500;
    const unsigned count = shown == Shown::image ? 1920 * 1080 * 3 : 1U << 24U;
    const demo::DeviceArray<float> values{count};
    float* const data = values.data();
    unsigned frame = 0;
    int iterations = 0;
    const auto step = [&] {
        const unsigned written = shown == Shown::cloud ? 1 : count;
        write_waves<<<wave_blocks, wave_threads, 0, row.stream()>>>(
            data, written, 256, 1e-3F * static_cast<float>(++frame), iterations);
        if (shown != Shown::cloud) return;
        scatter_points<<<wave_blocks, wave_threads, 0, row.stream()>>>(
            reinterpret_cast<float4*>(data), cloud_size, frame);
    };
    const double bare = row.on_device(step, 5);
    iterations = 20'000;
    iterations = static_cast<int>(iterations * (1e-3 - bare) / (row.on_device(step, 5) - bare));

    glcu::Viewer viewer{"glcu-bench", {1280, 720, glcu::WindowMode::required, 60.0}};
    const auto finish = [&] { demo::check(cudaStreamSynchronize(row.stream()), "run the steps"); };
    const auto run_steps = [&](bool shows, bool waits) {
        for (int i = 0; i < steps; ++i) {
            step();
            if (shows) show_frame(viewer, row.stream(), shown, data, {});
            if (waits) finish();
        }
        finish();
    };
    std::vector<double> rates[2];
    const auto loop = [&](bool shows, bool waits) {
        return [&, shows, waits] {
            const std::uint64_t before = viewer.status().renders;
            const double seconds = on_host([&] { run_steps(shows, waits); });
            if (shows)
                rates[waits ? 1 : 0].push_back(
                    static_cast<double>(viewer.status().renders - before) / seconds);
            // The last picture must not slow the next sample.
            std::ignore = viewer.wait_for(shows ? 0.3 : 0.0);
            return seconds / steps;
        };
    };
    const std::vector<double> seconds = row.time({{"queued, shown", loop(true, false)},
                                                  {"queued, alone", loop(false, false)},
                                                  {"awaited, shown", loop(true, true)},
                                                  {"awaited, alone", loop(false, true)}});
    row.report({"% of the queued rate", 100 * seconds[1] / seconds[0], Bound::at_least, 90});
    row.report({"pictures a second, queued", quantile(rates[0], 0.5), Bound::at_least, 55});
    row.report({"% of the awaited rate", 100 * seconds[3] / seconds[2], Bound::at_least, 90});
    row.report({"pictures a second, awaited", quantile(rates[1], 0.5), Bound::at_least, 55});

    show_frame(viewer, row.stream(), shown, data, {.force = true});
    const glcu::ArrayStatistics found = viewer.statistics();
    Row::verify(viewer.is_open() && found.max > 0.9 && found.nans == 0, "the last frame");
    check_viewer_picture(viewer.png(), "viewer-" + std::to_string(static_cast<int>(shown)));
}

void new_volume_row(Row& row) {
    const demo::DeviceArray<float> values{1U << 27U};
    time_new_volumes(row, glcu::planar(values.data(), {512, 512, 512}, 1),
                     [&, phase = 0.0F]() mutable {
                         write_waves<<<wave_blocks, wave_threads, 0, row.stream()>>>(
                             values.data(), 1U << 27U, 512, phase += 0.1F, 0);
                     });
}

}  // namespace

void add_viewer_rows() {
    add_row("viewer/new-volume-512", 30, new_volume_row);
    if (std::getenv("DISPLAY") == nullptr) {
        std::puts("No viewer/live rows: they need a window, and DISPLAY is not set.");
        return;
    }
    add_row("viewer/live/volume-256", 3, [](Row& row) { live_viewer_row(row, Shown::volume); });
    add_row("viewer/live/image-1080p", 3, [](Row& row) { live_viewer_row(row, Shown::image); });
    add_row("viewer/live/points-4Mi", 3, [](Row& row) { live_viewer_row(row, Shown::cloud); });
}

}  // namespace bench
