#pragma once

// Runs a demo as a user would, and measures the pictures that it writes.

#include "common/image.hpp"
#include "unit/common/scratch_folder.hpp"

#include <gtest/gtest.h>

#include <string>
#include <string_view>

namespace demo::test {

struct Outcome {
    int exit_code = 0;
    std::string output;
    std::string errors;
};

/// Runs a shell command in `folder`, with no display, and with the folder of this test program
/// first on the PATH: the demos are built and bundled beside it.
Outcome run_in(const ScratchFolder& folder, const std::string& command);

/// The run ended with `exit_code` and one line of errors, which contains `cause`.
testing::AssertionResult failed_with(const Outcome& outcome, int exit_code, std::string_view cause);

/// The pixels that are clearly brighter than the demos' dark backgrounds.
struct Subject {
    double share = 0.0;  ///< Of all pixels.
    double x = 0.0;      ///< Their centre, from 0 at the left to 1.
    double y = 0.0;      ///< Their centre, from 0 at the bottom to 1.
    Size size;           ///< Of the box around them.
};

Subject find_subject(const Image& image);

/// The mean difference of the colour channels of two pictures of one size, from 0 to 255.
double difference(const Image& a, const Image& b);

}  // namespace demo::test
