#pragma once

#include "contract/contract_test.hpp"
#include "endurance/trend.hpp"

namespace glcu::test {

/// A test that repeats one cycle on each route, with glcu's GL objects counted.
class Endurance : public RouteTest {
protected:
    void SetUp() override;
    void TearDown() override;

    /// The route for a SharedBuffer or a SwapChain. The fake runtime cannot export memory, so with
    /// it the test of the direct route exercises the automatic fallback instead.
    static Route exporting_route();

    /// Warms up, runs GLCU_ENDURANCE_PERCENT percent (by default 1) of `full_count` cycles, prints
    /// the meters' readings, and expects them not to grow.
    static void endure(int full_count, const Cycle& cycle);
};

}  // namespace glcu::test
