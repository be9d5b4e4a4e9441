#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "endurance/meters.hpp"

namespace glcu::test {

/// One iteration of a test. The argument is the iteration's number, counted from 0.
using Cycle = std::function<void(int)>;

/// One meter's readings before, between and after the intervals of a run.
struct Trend {
    static constexpr int intervals = 10;

    Meter meter;
    int cycles = 0;
    std::array<std::int64_t, intervals + 1> readings{};

    /// For memory, the two intervals with the most growth are ignored, because a pool may have
    /// grown in them. Taking the median instead would miss a leak that comes in a few large steps,
    /// such as a growing vector.
    [[nodiscard]] testing::AssertionResult is_flat() const;
};

/// Runs `cycles` cycles, or fewer if the test fails, and reads `meters` with GL and CUDA idle.
std::vector<Trend> watch(const std::vector<Meter>& meters, int cycles, const Cycle& cycle);

}  // namespace glcu::test
