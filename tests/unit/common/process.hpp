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

/// Runs a shell command in `folder`, with no display. The folder of this test program comes first
/// on the PATH, because the demos are built and bundled there.
Outcome run_in(const ScratchFolder& folder, const std::string& command);

/// Shell words that run the command after them on an X display of its own.
std::string with_display();

/// As `with_display`, and xdotool then performs `actions` in the demo's window and closes it.
std::string with_window_actions(const std::string& actions);

/// Succeeds if the run ended with `exit_code` and printed one line of errors that contains `cause`.
testing::AssertionResult failed_with(const Outcome& outcome, int exit_code, std::string_view cause);

/// The pixels that are clearly brighter than the demos' dark backgrounds.
struct Subject {
    double share = 0.0;  ///< Their fraction of all pixels.
    double x = 0.0;      ///< Their centre, from 0 at the left to 1.
    double y = 0.0;      ///< Their centre, from 0 at the bottom to 1.
    Size size;           ///< The size of their bounding box.
};

Subject find_subject(const Image& image);

/// Returns the mean absolute difference, from 0 to 255, between the colour channels of two pictures
/// of the same size.
double difference(const Image& a, const Image& b);

}  // namespace demo::test
