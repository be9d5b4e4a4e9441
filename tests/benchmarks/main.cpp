// Times glcu against hand-written baselines on this machine's GPU, and prints a line for each row.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <string>

#include "benchmarks/comparison.hpp"
#include "benchmarks/report.hpp"
#include "benchmarks/rows.hpp"
#include "common/cuda.hpp"
#include "common/egl_context.hpp"
#include "common/errors.hpp"
#include "common/program.hpp"

namespace {

void run(const std::string& filter, const std::optional<std::filesystem::path>& json) {
    const demo::EglContext context{{.cuda_device = demo::choose_device(demo::Device::cuda)}};
    // Check the path before the run. Appending leaves the file's contents intact until the run is
    // over.
    if (json && !std::ofstream{*json, std::ios::app})
        throw demo::BadInput{"cannot write " + json->string()};
    bench::add_hand_off_rows();
    bench::add_array_views_row();
    bench::add_fill_rows();
    bench::add_layout_rows();
    bench::add_filter_rows();
    bench::add_transfer_rows();
    bench::add_pack_rows();
    bench::add_splat_rows();
    bench::add_swap_chain_rows();
    bench::add_particle_rows();
    bench::add_ray_rows();
    bench::add_viewer_rows();
    bench::add_cook_rows();

    bench::add_compile_row();

    const bench::Machine machine = bench::describe_machine();
    bench::print_heading(machine);
    std::vector<bench::Result> results;
    bench::run_rows(filter, [&](const bench::Result& result) {
        bench::print_row(results.emplace_back(result));
    });
    if (results.empty()) throw demo::BadInput{"no row's name matches '" + filter + "'"};
    if (json && !(std::ofstream{*json} << bench::to_json(machine, results) << std::flush)) {
        throw demo::BadInput{"cannot write " + json->string()};
    }
    const auto failures = std::ranges::count_if(
        results, [](const bench::Result& result) { return !result.failure.empty(); });
    if (failures > 0) throw std::runtime_error{std::to_string(failures) + " rows failed"};
}

}  // namespace

int main(int argc, char** argv) {
    demo::Program program{"glcu-bench", "Times glcu beside hand-written baselines"};
    std::optional<std::string> filter;
    program.add("--filter", filter, "Run the rows whose names match this regular expression");
    std::optional<std::filesystem::path> json;
    program.add("--json", json, "Also write the rows, with card, driver and commit, to this file");
    return program.run(argc, argv, [&] { run(filter.value_or("."), json); });
}
