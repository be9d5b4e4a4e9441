#pragma once

// A row of the benchmark table times glcu and its baselines alternately, in the same run.

#include <cuda_runtime_api.h>

#include <functional>
#include <string>
#include <vector>

namespace benchmark {
class State;
}

namespace bench {

/// One implementation of a row's work. `sample` runs it once and returns the time in seconds.
struct Contender {
    std::string name;
    std::function<double()> sample;
};

/// In seconds.
struct Timing {
    std::string name;
    double median = 0;
    double spread = 0;  ///< The interquartile range.
};

enum class Bound { at_least, at_most, none };

/// A figure derived from the timings, and the target that it should meet.
struct Figure {
    std::string name;
    double value = 0;
    Bound bound = Bound::none;
    double target = 0;

    [[nodiscard]] bool missed() const {
        return (bound == Bound::at_least && !(value >= target)) ||
               (bound == Bound::at_most && !(value <= target));
    }
};

struct Result {
    std::string name;
    std::vector<Timing> timings;
    std::vector<Figure> figures;
    std::string failure;  ///< Empty if the row ran and its output was right.
};

/// The value below which `fraction` of the samples lie.
double quantile(std::vector<double> samples, double fraction);

class Row {
public:
    Row(benchmark::State& state, Result& result, cudaStream_t stream)
        : state_{state}, result_{result}, stream_{stream} {}

    [[nodiscard]] cudaStream_t stream() const { return stream_; }

    /// Warms up the contenders, samples them alternately and returns their medians. The first
    /// contender is glcu. A row calls this once.
    std::vector<double> time(const std::vector<Contender>& contenders);

    /// Returns the GPU time in seconds of the work that `launch` queues, averaged over `repeats`.
    [[nodiscard]] double on_device(const std::function<void()>& launch, int repeats = 1) const;

    void report(Figure figure) { result_.figures.push_back(std::move(figure)); }

    /// Fails the row unless `right`. `what` names the output that was checked.
    static void verify(bool right, const std::string& what);

private:
    benchmark::State& state_;
    Result& result_;
    cudaStream_t stream_;
};

/// Returns the wall-clock time of `work` in seconds.
double on_host(const std::function<void()>& work);

/// Adds a row that takes `samples` samples of each contender.
void add_row(const std::string& name, int samples, std::function<void(Row&)> body);

/// Runs the rows whose names match the regular expression, and reports each result when its row
/// ends.
void run_rows(const std::string& filter, const std::function<void(const Result&)>& finished);

}  // namespace bench
