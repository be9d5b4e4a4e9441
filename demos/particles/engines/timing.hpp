#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <deque>
#include <vector>

namespace demo::particles {

class Stopwatch {
public:
    [[nodiscard]] double seconds() const {
        return std::chrono::duration<double>{std::chrono::steady_clock::now() - start_}.count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Keeps the most recent durations, in milliseconds.
class History {
public:
    static constexpr std::size_t capacity = 100'000;

    void add(double seconds) {
        if (samples_.size() == capacity) samples_.pop_front();
        samples_.push_back(static_cast<float>(1000.0 * seconds));
    }

    /// Returns the last `count` samples or fewer, oldest first.
    [[nodiscard]] std::vector<float> latest(std::size_t count) const {
        return {samples_.end() - static_cast<std::ptrdiff_t>(std::min(count, samples_.size())),
                samples_.end()};
    }

    /// Returns the nearest-rank quantile for `share` (0 to 1), or zero if there are no samples.
    [[nodiscard]] float quantile(double share) const {
        if (samples_.empty()) return 0.0F;
        std::vector<float> sorted = latest(capacity);
        std::ranges::sort(sorted);
        const double rank = std::ceil(share * static_cast<double>(sorted.size()));
        return sorted[static_cast<std::size_t>(std::max(rank, 1.0)) - 1];
    }

private:
    std::deque<float> samples_;
};

}  // namespace demo::particles
