#pragma once

#include <future>
#include <memory>
#include <type_traits>
#include <utility>

#include "glcu/detail/cuda/worker_thread.hpp"

namespace glcu {

/// A thread that runs CUDA jobs on its own stream, in one device's primary context.
///
///     glcu::Worker worker;
///     std::future<void> queued = worker.submit([&](cudaStream_t stream) {
///         step<<<grid, block, 0, stream>>>(particles);
///     });
///
/// The thread has no GL context. A Worker does not change the CUDA state of the threads that use
/// it. Its destructor waits for the stream and for all jobs, including those that jobs submit, so a
/// job must not destroy its own Worker.
class Worker {
public:
    /// Uses the calling thread's current device. Waits and throws like the other constructor.
    Worker(SourceLocation where = SourceLocation::current())
        : Worker{detail::located(where, detail::current_device), where} {}

    /// Waits for the thread to start. Throws Error if the device does not exist or cannot be used.
    explicit Worker(int device, SourceLocation where = SourceLocation::current())
        : thread_{device, where} {}

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// The device that its stream is on.
    [[nodiscard]] int device() const noexcept { return thread_.device(); }

    /// Queues `job(stream)`. Any thread may call this, and it neither waits nor throws an Error.
    /// Jobs run one at a time, in order, and may be move-only.
    ///
    /// The future is ready as soon as the job returns or throws, when its kernels may still be
    /// running. After cudaDeviceReset, jobs are not run and their futures hold an Error.
    template <class Job>
    std::future<std::invoke_result_t<Job&, cudaStream_t>> submit(Job job) {
        auto queued = std::make_unique<detail::JobWithPromise<Job>>(std::move(job));
        auto result = queued->future();
        thread_.push(std::move(queued));
        return result;
    }

private:
    detail::WorkerThread thread_;
};

}  // namespace glcu
