#pragma once

// The implementation of `cook run` and `cook test`. Both validate their input before they look for
// a GPU.

#include "common/options.hpp"
#include "readers/load.hpp"

#include <string>
#include <vector>

namespace demo::cook {

struct RunOptions {
    std::vector<std::string> manifests;
    std::vector<std::string> inputs;
    std::vector<std::string> settings;
    volume::LoadOptions volumes;  ///< Applies to every input that is a volume.
    Options common;
    bool no_panel = false;
};

void run_chain(const RunOptions& options);

/// Prints a line for each test, and throws std::runtime_error if any failed.
void test_operators(const std::vector<std::string>& files);

}  // namespace demo::cook
