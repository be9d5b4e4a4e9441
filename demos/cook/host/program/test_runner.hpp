#pragma once

#include "cook/host/loading/operator_factory.hpp"

namespace demo::cook {

/// Runs one of a manifest's tests on a new instance of the operator. Returns one message for each
/// output that differs from the expected value.
[[nodiscard]] std::vector<std::string> run_test(const Gpu& gpu, const OperatorFactory& factory,
                                                const Test& test);

}  // namespace demo::cook
