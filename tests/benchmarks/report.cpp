#include "benchmarks/report.hpp"

#include <glad/gl.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>

#include "common/cuda.hpp"

namespace bench {

extern const char* const commit;  // Written at build time.

namespace {

std::string timing_cell(const Timing& timing) {
    char cell[96];
    std::snprintf(cell, sizeof cell, "%-24s %10.1f ±%7.1f", timing.name.c_str(),
                  1e6 * timing.median, 1e6 * timing.spread / 2);
    return cell;
}

std::string figure_cell(const Figure& figure) {
    char cell[160];
    std::snprintf(cell, sizeof cell, "%.4g %s", figure.value, figure.name.c_str());
    if (figure.bound == Bound::none) return cell;
    char verdict[64];
    std::snprintf(verdict, sizeof verdict, " (%s %g: %s)",
                  figure.bound == Bound::at_least ? "at least" : "at most", figure.target,
                  figure.missed() ? "MISSED" : "met");
    return std::string{cell} + verdict;
}

}  // namespace

Machine describe_machine() {
    int device = 0;
    cudaDeviceProp properties{};
    demo::check(cudaGetDevice(&device), "find the device");
    demo::check(cudaGetDeviceProperties(&properties, device), "describe the device");
    return {properties.name, reinterpret_cast<const char*>(glGetString(GL_VERSION)), commit};
}

void print_heading(const Machine& machine) {
    std::printf("OpenGL %s; glcu %s\n\n%-30s %-24s %10s %8s  %s\n", machine.driver.c_str(),
                machine.commit.c_str(), "row", "contender", "median us", "spread", "figures");
}

void print_row(const Result& result) {
    for (std::size_t line = 0; line < std::max(result.timings.size(), result.figures.size());
         ++line) {
        std::printf("%-30s %-44s  %s\n", line == 0 ? result.name.c_str() : "",
                    line < result.timings.size() ? timing_cell(result.timings[line]).c_str() : "",
                    line < result.figures.size() ? figure_cell(result.figures[line]).c_str() : "");
    }
    if (!result.failure.empty())
        std::printf("%-30s FAILED: %s\n", result.name.c_str(), result.failure.c_str());
    std::fflush(stdout);
}

std::string to_json(const Machine& machine, const std::vector<Result>& results) {
    using Json = nlohmann::ordered_json;
    Json rows = Json::array();
    for (const Result& result : results) {
        Json row{{"name", result.name}, {"timings", Json::array()}, {"figures", Json::array()}};
        for (const Timing& timing : result.timings) {
            row["timings"].push_back({{"name", timing.name},
                                      {"median_seconds", timing.median},
                                      {"interquartile_seconds", timing.spread}});
        }
        for (const Figure& figure : result.figures) {
            Json entry{{"name", figure.name}, {"value", figure.value}};
            if (figure.bound != Bound::none) {
                entry[figure.bound == Bound::at_least ? "at_least" : "at_most"] = figure.target;
                entry["met"] = !figure.missed();
            }
            row["figures"].push_back(entry);
        }
        if (!result.failure.empty()) row["failure"] = result.failure;
        rows.push_back(row);
    }
    return Json{{"card", machine.card},
                {"driver", machine.driver},
                {"commit", machine.commit},
                {"rows", rows}}
               .dump(1) +
           '\n';
}

}  // namespace bench
