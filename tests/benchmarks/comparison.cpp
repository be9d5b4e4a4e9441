#include "benchmarks/comparison.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "common/cuda.hpp"
#include "common/gl.hpp"

namespace bench {
namespace {

/// The result of the row that is running or ran last.
Result& latest() {
    static Result result;
    return result;
}

class Forwarder : public benchmark::BenchmarkReporter {
public:
    explicit Forwarder(std::function<void(const Result&)> finished)
        : finished_{std::move(finished)} {}

    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& /*runs*/) override { finished_(latest()); }

private:
    std::function<void(const Result&)> finished_;
};

class Event {
public:
    explicit Event(cudaStream_t stream) {
        demo::check(cudaEventCreate(&event_), "create an event");
        demo::check(cudaEventRecord(event_, stream), "record an event");
    }
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;
    ~Event() { cudaEventDestroy(event_); }

    [[nodiscard]] double seconds_since(const Event& start) const {
        float milliseconds = 0;
        demo::check(cudaEventSynchronize(event_), "run the timed kernels");
        demo::check(cudaEventElapsedTime(&milliseconds, start.event_, event_), "time the kernels");
        return milliseconds / 1e3;
    }

private:
    cudaEvent_t event_ = nullptr;
};

}  // namespace

double quantile(std::vector<double> samples, double fraction) {
    std::ranges::sort(samples);
    return samples.at(
        static_cast<std::size_t>(std::lround(fraction * static_cast<double>(samples.size() - 1))));
}

std::vector<double> Row::time(const std::vector<Contender>& contenders) {
    for (const Contender& contender : contenders) contender.sample();
    std::vector<std::vector<double>> samples(contenders.size());
    while (state_.KeepRunning()) {
        for (std::size_t i = 0; i < contenders.size(); ++i)
            samples[i].push_back(contenders[i].sample());
        state_.SetIterationTime(samples.front().back());
    }
    std::vector<double> medians;
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        medians.push_back(quantile(samples[i], 0.5));
        result_.timings.push_back({contenders[i].name, medians.back(),
                                   quantile(samples[i], 0.75) - quantile(samples[i], 0.25)});
    }
    return medians;
}

double Row::on_device(const std::function<void()>& launch, int repeats) const {
    launch();  // Keeps the GPU busy while the timed launches are queued.
    const Event start{stream_};
    for (int i = 0; i < repeats; ++i) launch();
    const Event end{stream_};
    demo::check(cudaGetLastError(), "launch the timed kernels");
    return end.seconds_since(start) / repeats;
}

void Row::verify(bool right, const std::string& what) {
    if (!right) throw std::runtime_error{"wrong result in " + what};
}

double on_host(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

void add_row(const std::string& name, int samples, std::function<void(Row&)> body) {
    const auto run = [name, body = std::move(body)](benchmark::State& state) {
        latest() = {.name = name};
        try {
            const demo::Stream stream;
            Row row{state, latest(), stream.get()};
            body(row);
            demo::gl::check("run the row");
        } catch (const std::exception& error) {
            latest().failure = error.what();
            state.SkipWithError(error.what());
        }
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->UseManualTime()->Iterations(samples);
}

void run_rows(const std::string& filter, const std::function<void(const Result&)>& finished) {
    Forwarder forwarder{finished};
    benchmark::RunSpecifiedBenchmarks(&forwarder, filter);
}

}  // namespace bench
