#include "endurance/trend.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <numeric>

#include "support/checks.hpp"

namespace glcu::test {

testing::AssertionResult Trend::is_flat() const {
    std::array<std::int64_t, intervals> steps{};
    for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = readings[i + 1] - readings[i];
    std::ranges::sort(steps);

    auto failure = testing::AssertionFailure();
    failure << meter.name << " went " << testing::PrintToString(readings);
    if (!meter.slack)
        return steps.front() == 0 && steps.back() == 0 ? testing::AssertionSuccess() : failure;

    constexpr int forgiven = 2;
    const auto growth = std::accumulate(steps.begin(), steps.end() - forgiven, std::int64_t{0});
    const auto allowed =
        std::max(meter.slack->in_all, static_cast<std::int64_t>(meter.slack->each_cycle * cycles));
    if (growth <= allowed) return testing::AssertionSuccess();
    return failure << ", a steady growth of " << growth << " where " << allowed << " may pass";
}

std::vector<Trend> watch(const std::vector<Meter>& meters, int cycles, const Cycle& cycle) {
    std::vector<Trend> trends;
    trends.reserve(meters.size());
    for (const Meter& meter : meters) trends.push_back({meter});

    int done = 0;
    for (int point = 0; point <= Trend::intervals; ++point) {
        while (done < cycles * point / Trend::intervals && !testing::Test::HasFailure())
            cycle(done++);
        glFinish();
        EXPECT_TRUE(succeeds(cudaDeviceSynchronize()));
        for (Trend& trend : trends) {
            trend.cycles = done;
            trend.readings.at(static_cast<std::size_t>(point)) = trend.meter.read();
        }
    }
    return trends;
}

}  // namespace glcu::test
