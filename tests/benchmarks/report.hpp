#pragma once

#include <string>
#include <vector>

#include "benchmarks/comparison.hpp"

namespace bench {

struct Machine {
    std::string card;
    std::string driver;  ///< GL's version string, which includes the driver's version.
    std::string commit;  ///< The commit that this program was built from.
};

/// Needs the GL context and the CUDA device to be current.
Machine describe_machine();

void print_heading(const Machine& machine);
void print_row(const Result& result);

std::string to_json(const Machine& machine, const std::vector<Result>& results);

}  // namespace bench
