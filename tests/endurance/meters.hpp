#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace glcu::test {

/// The growth that a run may show: the larger of the two.
struct Slack {
    std::int64_t in_all = 0;
    double each_cycle = 0;
};

/// One thing that the process could leak.
struct Meter {
    std::string_view name;
    std::int64_t (*read)();
    /// For memory, which allocators and drivers keep in pools. Any other count must not change.
    std::optional<Slack> slack;
};

std::vector<Meter> all_meters();

}  // namespace glcu::test
