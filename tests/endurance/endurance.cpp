#include "endurance/endurance.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include "endurance/gl_census.hpp"
#include "endurance/runtime.hpp"

namespace glcu::test {
namespace {

int chosen_percent() {
    const char* text = std::getenv("GLCU_ENDURANCE_PERCENT");
    if (text == nullptr) return 1;
    std::istringstream input{text};
    int percent = 0;
    if (!(input >> percent) || !input.eof() || percent < 1 || percent > 1000)
        throw std::invalid_argument{"GLCU_ENDURANCE_PERCENT must be a number from 1 to 1000"};
    return percent;
}

/// A meter that changed gets a line with all its readings, because the first and the last alone
/// cannot distinguish a growing pool from a leak.
std::string summary(const std::vector<Trend>& trends, std::chrono::duration<double> time) {
    std::ostringstream still;
    std::ostringstream moved;
    for (const auto& [meter, cycles, readings] : trends) {
        if (std::ranges::min(readings) == std::ranges::max(readings)) {
            still << ", " << meter.name << ' ' << readings.front();
        } else {
            moved << "\n  " << meter.name << ' ' << testing::PrintToString(readings);
        }
    }
    std::ostringstream text;
    text << testing::UnitTest::GetInstance()->current_test_info()->name() << ": "
         << trends.front().cycles << " cycles in " << std::fixed << std::setprecision(1)
         << time.count() << " s" << still.str() << moved.str();
    return text.str();
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(On, Endurance, both_routes(), route_name);

void Endurance::SetUp() {
    RouteTest::SetUp();
    set_gl_loader(find_counting_function);
}

void Endurance::TearDown() {
    set_gl_loader(nullptr);
    if (exporting_route() == Route::automatic) {
        EXPECT_TRUE(reported({"taking the copy route"}));
    }
    RouteTest::TearDown();
}

Route Endurance::exporting_route() {
    return on_stand_in() && GetParam() == Route::direct ? Route::automatic : GetParam();
}

void Endurance::endure(int full_count, const Cycle& cycle) {
    const int percent = chosen_percent();
    const int cycles = full_count / 100 * percent;
    const int warm_up = std::max(cycles / Trend::intervals, 20);

    const auto start = std::chrono::steady_clock::now();
    // The meters warm up too, since they allocate and may be the first to wait for the drivers.
    watch(all_meters(), warm_up, cycle);
    const auto trends = watch(all_meters(), cycles, [&](int number) { cycle(warm_up + number); });
    std::cout << summary(trends, std::chrono::steady_clock::now() - start) << '\n' << std::flush;

    // On a real GPU, only a full run checks memory. A short run may share the GPU with other
    // processes, and is over before the driver's pools stop growing.
    const bool memory_counts = on_stand_in() || percent >= 100;
    for (const Trend& trend : trends) {
        if (memory_counts || !trend.meter.slack) {
            EXPECT_TRUE(trend.is_flat());
        }
    }
}

}  // namespace glcu::test
