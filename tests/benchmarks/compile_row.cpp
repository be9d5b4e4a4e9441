// Measures how much including glcu.hpp adds to the compile time of a .cpp file.

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <initializer_list>
#include <string>

#include "benchmarks/comparison.hpp"
#include "benchmarks/rows.hpp"

namespace bench {
namespace {

/// The first of the folders that holds `header`, or "".
std::string folder_with(const char* header, std::initializer_list<const char*> folders) {
    for (const char* folder : folders) {
        if (std::filesystem::exists(std::filesystem::path{folder} / header)) return folder;
    }
    return {};
}

bool succeeds(const std::string& command) {
    return std::system(command.c_str()) == 0;  // NOLINT(bugprone-command-processor)
}

}  // namespace

void add_compile_row() {
    const std::string glcu = folder_with("glcu/glcu.hpp", {GLCU_INTEROP_DIR, "interop"});
    const std::string cuda =
        folder_with("cuda_runtime.h", {GLCU_CUDA_INCLUDE_DIR, "/usr/local/cuda/include"});
    if (glcu.empty() || cuda.empty() || !succeeds("c++ --version >/dev/null 2>&1")) {
        std::puts(
            "No compile/ row: it needs c++, CUDA's headers, and the source tree as the current "
            "folder.");
        return;
    }
    const std::string compiler = "c++ -std=c++20 -O2 -I'" + glcu + "' -I'" + cuda +
                                 "' -x c++ -c /dev/null -o /dev/null -include ";
    add_row("compile/glcu.hpp", 5, [compiler](Row& row) {
        const auto including = [&](const std::string& header) {
            return Contender{
                header, [=] {
                    return on_host(
                        [&] { Row::verify(succeeds(compiler + header), "compiling " + header); });
                }};
        };
        const auto seconds = row.time({including("glcu/glcu.hpp"), including("cuda_runtime.h")});
        row.report({"s more", seconds[0] - seconds[1], Bound::at_most, 1});
    });
}

}  // namespace bench
