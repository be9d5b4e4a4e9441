#pragma once

// The thread and the job queue behind Worker.

#include <condition_variable>
#include <deque>
#include <exception>
#include <future>
#include <memory>
#include <mutex>
#include <thread>
#include <type_traits>
#include <utility>

#include "glcu/detail/cuda/primary_context.hpp"

namespace glcu::detail {

/// A job of any type. std::packaged_task would do, but MSVC's rejects move-only callables.
class QueuedJob : NonMovable {
public:
    virtual ~QueuedJob() = default;
    virtual void run(const CudaContext& context, cudaStream_t stream) = 0;
};

/// Delivers a job's result or exception to a future.
template <class Job>
class JobWithPromise final : public QueuedJob {
public:
    using Result = std::invoke_result_t<Job&, cudaStream_t>;

    explicit JobWithPromise(Job&& job) : job_{std::make_unique<Job>(std::move(job))} {}

    std::future<Result> future() { return promise_.get_future(); }

    void run(const CudaContext& context, cudaStream_t stream) override {
        std::exception_ptr failure;
        try {
            if constexpr (std::is_void_v<Result>) {
                call(context, stream);
                promise_.set_value();
            } else {
                promise_.set_value(call(context, stream));
            }
        } catch (...) {
            failure = std::current_exception();
        }
        // Outside the handler, so that this thread is done with the exception before another sees
        // it.
        if (failure) promise_.set_exception(std::move(failure));
    }

private:
    /// Destroys the job and its captures on this thread, before the future becomes ready.
    Result call(const CudaContext& context, cudaStream_t stream) {
        const std::unique_ptr<Job> job = std::move(job_);
        context.require_alive("run a job of the Worker");
        return (*job)(stream);
    }

    std::unique_ptr<Job> job_;
    std::promise<Result> promise_;
};

class WorkerThread {
public:
    /// Waits until the thread has its stream, and throws what the thread threw if it failed.
    WorkerThread(int device, SourceLocation where) : device_{device} {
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

    WorkerThread(const WorkerThread&) = delete;
    WorkerThread& operator=(const WorkerThread&) = delete;

    /// Waits until the queue is empty and the stream is idle.
    ~WorkerThread() {
        {
            const std::lock_guard lock{mutex_};
            stopping_ = true;
        }
        wake_.notify_one();
        thread_.join();
    }

    [[nodiscard]] int device() const noexcept { return device_; }

    void push(std::unique_ptr<QueuedJob> job) {
        const std::lock_guard lock{mutex_};
        jobs_.push_back(std::move(job));
        wake_.notify_one();
    }

private:
    void run(std::promise<void>& started) {
        CudaContext context;
        cudaStream_t stream = nullptr;
        try {
            require_device(device_);
            detail::check(cudaSetDevice(device_), "cudaSetDevice");
            context = CudaContext::current();
            detail::check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking),
                          "cudaStreamCreateWithFlags");
        } catch (...) {
            started.set_exception(std::current_exception());
            return;
        }
        started.set_value();
        while (const std::unique_ptr<QueuedJob> job = next_job()) job->run(context, stream);
        if (context.is_destroyed()) return;
        const cudaError_t status = cudaStreamSynchronize(stream);
        if (status != cudaErrorCudartUnloading)
            detail::or_report([&] { detail::check(status, "stopping a Worker"); });
        detail::check_release(cudaStreamDestroy(stream), "cudaStreamDestroy");
    }

    /// Waits for a job. Returns null once the destructor has been called and the queue is empty.
    std::unique_ptr<QueuedJob> next_job() {
        std::unique_lock lock{mutex_};
        wake_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
        if (jobs_.empty()) return nullptr;
        std::unique_ptr<QueuedJob> job = std::move(jobs_.front());
        jobs_.pop_front();
        return job;
    }

    int device_;
    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<std::unique_ptr<QueuedJob>> jobs_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace glcu::detail
