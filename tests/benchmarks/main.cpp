// Times glcu beside hand-written baselines on this machine's GPU, and prints a line for each row.

#include <cstdio>
#include <optional>
#include <stdexcept>
#include <string>

#include "benchmarks/comparison.hpp"
#include "benchmarks/rows.hpp"
#include "common/cuda.hpp"
#include "common/egl_context.hpp"
#include "common/errors.hpp"
#include "common/program.hpp"

namespace {

void print(const bench::Result& result) {
    std::printf("%-30s", result.name.c_str());
    for (const bench::Timing& timing : result.timings) {
        std::printf(" | %s %.1f ±%.1f", timing.name.c_str(), 1e6 * timing.median,
                    1e6 * timing.spread / 2);
    }
    for (const bench::Figure& figure : result.figures) {
        std::printf(" | %.4g %s", figure.value, figure.name.c_str());
        if (figure.missed()) std::printf(" (MISSED %g)", figure.target);
    }
    if (!result.failure.empty()) std::printf(" | FAILED: %s", result.failure.c_str());
    std::printf("\n");
    std::fflush(stdout);
}

void run(const std::string& filter) {
    const demo::EglContext context{{.cuda_device = demo::choose_device(demo::Device::cuda)}};
    bench::add_hand_off_rows();
    bench::add_fill_rows();
    bench::add_filter_rows();
    bench::add_transfer_rows();
    bench::add_splat_rows();
    bench::add_swap_chain_rows();
    bench::add_particle_rows();
    bench::add_ray_rows();

    std::printf("Times are medians in microseconds, ± half the interquartile range.\n");
    int rows = 0;
    int failures = 0;
    bench::run_rows(filter, [&](const bench::Result& result) {
        print(result);
        ++rows;
        failures += result.failure.empty() ? 0 : 1;
    });
    if (rows == 0) throw demo::BadInput{"no row's name matches '" + filter + "'"};
    if (failures > 0) throw std::runtime_error{std::to_string(failures) + " rows failed"};
}

}  // namespace

int main(int argc, char** argv) {
    demo::Program program{"glcu-bench", "Times glcu beside hand-written baselines"};
    std::optional<std::string> filter;
    program.add("--filter", filter, "Run the rows whose names match this regular expression");
    return program.run(argc, argv, [&] { run(filter.value_or(".")); });
}
