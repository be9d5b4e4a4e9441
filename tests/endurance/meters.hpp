#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace glcu::test {

/// How much a meter may grow in a run: in total or per cycle, whichever allows more.
struct Slack {
    std::int64_t in_all = 0;
    double each_cycle = 0;
};

/// Measures one resource that the process could leak.
struct Meter {
    std::string_view name;
    std::int64_t (*read)();
    /// Set only for memory, which allocators and drivers pool. Other counts must not change at all.
    std::optional<Slack> slack;
};

std::vector<Meter> all_meters();

}  // namespace glcu::test
