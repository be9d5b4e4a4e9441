#pragma once

#include "cook/host/loading/operator_factory.hpp"

namespace demo::cook {

/// Runs one of a manifest's tests on a new instance, and fetches its outputs from wherever they
/// are. Gives one line for each output that is not as expected.
[[nodiscard]] std::vector<std::string> run_test(const Gpu& gpu, const OperatorFactory& factory,
                                                const Test& test);

}  // namespace demo::cook
