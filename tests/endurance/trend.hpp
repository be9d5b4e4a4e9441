#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "endurance/meters.hpp"

namespace glcu::test {

/// Takes its own number, which counts from 0.
using Cycle = std::function<void(int)>;

/// One meter's readings before, between and after the intervals of a run.
struct Trend {
    static constexpr int intervals = 10;

    Meter meter;
    int cycles = 0;
    std::array<std::int64_t, intervals + 1> readings{};

    /// Memory is judged without its two steepest intervals, in which a pool may have grown. A
    /// median would also forgive a leak that comes in a few large steps, as that of a vector does.
    [[nodiscard]] testing::AssertionResult is_flat() const;
};

/// Runs `cycles` cycles, or fewer if the test fails, and reads `meters` with GL and CUDA idle.
std::vector<Trend> watch(const std::vector<Meter>& meters, int cycles, const Cycle& cycle);

}  // namespace glcu::test
