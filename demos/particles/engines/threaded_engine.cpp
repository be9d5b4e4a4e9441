// The pattern for plug-ins: a worker thread simulates and publishes frames, and the GL thread draws
// the newest one.

#include "common/monitor/watchdog.hpp"
#include "particles/engines/stepper.hpp"

#include <glcu/swap_chain.hpp>
#include <glcu/worker.hpp>

#include <chrono>
#include <deque>
#include <exception>
#include <future>
#include <optional>

namespace demo::particles {
namespace {

class ThreadedEngine final : public Engine {
public:
    explicit ThreadedEngine(const CudaSetup& cuda)
        : chain_{
              cuda.setup.count,
              {.route = cuda.route, .producer_device = cuda.device, .frames = swap_chain_frames}},
          worker_{cuda.device} {
        worker_.submit([&](cudaStream_t /*stream*/) { stepper_.emplace(cuda); }).get();
    }

    ~ThreadedEngine() override {
        // After a normal run GL is known to work, so the last steps may take as long as they need.
        if (std::uncaught_exceptions() > 0) return;
        const Watchdog::Pause while_stepping;
        for (const std::future<Progress>& job : jobs_) {
            if (job.valid()) job.wait();
        }
    }

    Snapshot advance(const FrameRequest& request) override {
        while (!jobs_.empty() && is_ready(jobs_.front())) {
            progress_ = jobs_.front().get();  // Rethrows the job's exception.
            jobs_.pop_front();
        }
        // Keep a second job queued, so that the worker does not idle until the next frame.
        if (jobs_.size() < 2) {
            jobs_.push_back(worker_.submit(
                [this, request](cudaStream_t stream) { return step(stream, request); }));
        }
        const auto frame = chain_.latest();
        if (!frame) return {.progress = progress_};
        return {{frame->gl_name<0>(), frame->gl_name<1>(), frame->count, frame->serial}, progress_};
    }

private:
    /// Runs on the worker, which has no GL context.
    Progress step(cudaStream_t stream, const FrameRequest& request) {
        const Progress progress = stepper_->advance(stream, request);
        if (auto frame = chain_.try_acquire(stream)) {
            stepper_->simulation().write(stream, frame->span<0>(), frame->span<1>());
            frame->publish(progress.count);
        }
        return progress;
    }

    static bool is_ready(const std::future<Progress>& job) {
        return job.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
    }

    glcu::SwapChain<float4, uchar4> chain_;
    std::optional<Stepper> stepper_;
    std::deque<std::future<Progress>> jobs_;
    Progress progress_;
    // Declared last, so that its jobs end before the members that they use are destroyed.
    glcu::Worker worker_;
};

}  // namespace

std::unique_ptr<Engine> make_threaded_engine(const CudaSetup& cuda) {
    return std::make_unique<ThreadedEngine>(cuda);
}

}  // namespace demo::particles
