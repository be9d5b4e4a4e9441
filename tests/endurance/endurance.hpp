#pragma once

#include "contract/contract_test.hpp"
#include "endurance/trend.hpp"

namespace glcu::test {

/// A test that repeats one cycle on each route, with glcu's GL objects counted.
class Endurance : public RouteTest {
protected:
    void SetUp() override;
    void TearDown() override;

    /// The route for a SharedBuffer or a SwapChain. The stand-in exports no memory, so in place of
    /// the direct route it gets the fallback from it.
    static Route exporting_route();

    /// Warms up, runs GLCU_ENDURANCE_PERCENT (by default 1) of `full_count` cycles, prints what the
    /// meters showed, and expects them to be flat.
    static void endure(int full_count, const Cycle& cycle);
};

}  // namespace glcu::test
