#pragma once

#include <concepts>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <type_traits>
#include <utility>

#include "glcu/detail/cuda/primary_context.hpp"

namespace glcu {

/// A thread with a stream of its own, on one device's primary context. It has no GL context, and it
/// leaves the CUDA state of the threads that use it alone.
class Worker {
public:
    /// On the calling thread's current device. Waits and throws like the other constructor.
    Worker(SourceLocation where = SourceLocation::current())
        : Worker{detail::located(where, detail::current_device), where} {}

    /// Waits for the thread to start. Throws Error if the device does not exist or cannot be used.
    explicit Worker(int device, SourceLocation where = SourceLocation::current())
        : device_{device} {
        std::promise<void> started;
        std::future<void> outcome = started.get_future();
        thread_ = std::thread{[this, started = std::move(started)]() mutable { run(started); }};
        try {
            detail::located(where, [&] { outcome.get(); });
        } catch (...) {
            thread_.join();
            throw;
        }
    }

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Waits for every job, those that jobs submit included, and for the stream. A job must not
    /// destroy its own worker.
    ~Worker() {
        {
            const std::lock_guard lock{mutex_};
            stopping_ = true;
        }
        wake_.notify_one();
        thread_.join();
    }

    /// The device of its stream.
    [[nodiscard]] int device() const noexcept { return device_; }

    /// Queues `job(stream)` from any thread, and neither waits nor throws an Error. Jobs run one at
    /// a time, in order. The future gets what the job returns or throws, as soon as it does: its
    /// kernels may still be running. After cudaDeviceReset no job runs, and the future gets an
    /// Error.
    template <std::invocable<cudaStream_t> Job>
    std::future<std::invoke_result_t<Job&, cudaStream_t>> submit(Job job) {
        std::packaged_task<std::invoke_result_t<Job&, cudaStream_t>(cudaStream_t)> task{
            [this, job = std::move(job)](cudaStream_t stream) mutable -> decltype(auto) {
                // What the job holds ends here, on this thread, and not with its future.
                Job own = std::move(job);
                context_.require_alive("run a job of the Worker");
                return own(stream);
            }};
        auto result = task.get_future();
        const std::lock_guard lock{mutex_};
        jobs_.emplace_back(std::move(task));
        wake_.notify_one();
        return result;
    }

private:
    using Task = std::packaged_task<void(cudaStream_t)>;

    void run(std::promise<void>& started) {
        cudaStream_t stream = nullptr;
        try {
            detail::require_device(device_);
            detail::check(cudaSetDevice(device_), "cudaSetDevice");
            context_ = detail::CudaContext::current();
            detail::check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking),
                          "cudaStreamCreateWithFlags");
        } catch (...) {
            started.set_exception(std::current_exception());
            return;
        }
        started.set_value();
        while (run_next(stream)) {
        }
        if (context_.is_destroyed()) return;
        const cudaError_t status = cudaStreamSynchronize(stream);
        if (status != cudaErrorCudartUnloading)
            detail::or_report([&] { detail::check(status, "stopping a Worker"); });
        detail::check_release(cudaStreamDestroy(stream), "cudaStreamDestroy");
    }

    bool run_next(cudaStream_t stream) {
        std::unique_lock lock{mutex_};
        wake_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
        if (jobs_.empty()) return false;
        Task task = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        task(stream);
        return true;
    }

    int device_;
    detail::CudaContext context_;  ///< The thread's alone.
    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<Task> jobs_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace glcu
