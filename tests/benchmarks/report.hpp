#pragma once

#include <string>
#include <vector>

#include "benchmarks/comparison.hpp"

namespace bench {

struct Machine {
    std::string card;
    std::string driver;  ///< As GL names it, with the driver's version.
    std::string commit;  ///< From which this program was built.
};

/// Needs the GL context and the CUDA device to be current.
Machine describe_machine();

void print_heading(const Machine& machine);
void print_row(const Result& result);

std::string to_json(const Machine& machine, const std::vector<Result>& results);

}  // namespace bench
