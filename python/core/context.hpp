#pragma once

// What the package keeps for each CUDA context: an event that orders streams, the arrays that
// queued work still uses, and device memory that can be used again.

#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include <glcu/detail/cuda/owned.hpp>

#include "core/held_arrays.hpp"

namespace glcu::python {

/// Makes the host wait for the event, unless it is empty.
void wait_for(const Event& event);

/// Lets one thread at a time use the owners, mappings and contexts. It throws in a child of fork(),
/// where the lock may never come free. Its holder must not need Python's lock.
std::unique_lock<std::mutex> lock_package();

/// From now on, destructors leave their objects to the operating system. At exit, a GL binding may
/// shut its context down in any order with Python's last collections.
void begin_exit();

/// Whether a destructor must not call either driver.
bool must_leak();

/// A device's primary context, which stays alive from then on. This needs the lock.
CUcontext primary_context(int device);

/// Makes the host wait for the work on every stream of the current context. Unlike
/// cudaDeviceSynchronize(), this leaves open graph captures intact.
void wait_for_device(const detail::CudaContext& cuda);

enum class Purpose {
    temporary,  ///< One call uses the memory, on one stream, and drops it with its context current.
    result,     ///< Other libraries may use it on any stream.
};

/// Device memory.
struct Block {
    detail::CudaOwned<void*> memory;
    std::int64_t bytes = 0;
    Purpose purpose{};
    Event finished;  ///< Follows the work that fills a result, or the last use of a temporary.
};

/// The members need the package's lock, and the context to be current.
class Context : detail::NonMovable {
public:
    /// The record of `cuda`. It is never destroyed.
    static Context& of(const detail::CudaContext& cuda);

    /// Waits for the arrays that are held, and frees all idle memory, in every context.
    static void release_all();

    [[nodiscard]] const detail::CudaContext& cuda() const { return cuda_; }

    /// Makes later work on `then` wait for the work that is now queued on `first`.
    void order(cudaStream_t first, cudaStream_t then);

    /// Makes later work on `stream` wait for the work that is now queued on any stream. A driver
    /// older than CUDA 12.5 cannot queue such a wait, so there the host waits. With a newer one,
    /// this ruins any open graph capture.
    void order_after_all(cudaStream_t stream);

    /// Call this after queueing work on `stream` that uses another library's array. It orders that
    /// library's later work after it. If that cannot be done, it returns an event, which the caller
    /// must pass to wait_for() once it has released the lock. It also calls release_finished().
    [[nodiscard]] Event give_back(const ArrayView& array, cudaStream_t stream);

    /// Stops holding the arrays whose work has finished.
    void release_finished() { held_.release_finished(); }

    /// Returns memory that work on `stream` may use. It can be dropped while queued work still uses
    /// it, and a result also on any thread and without the lock.
    std::shared_ptr<Block> allocate(std::int64_t bytes, Purpose purpose, cudaStream_t stream);

private:
    explicit Context(const detail::CudaContext& cuda);

    std::unique_ptr<Block> take_idle(std::int64_t bytes, Purpose purpose);
    void add_idle(std::unique_ptr<Block> block);
    void free_idle();

    detail::CudaContext cuda_;
    Event ordering_;
    HeldArrays held_;

    std::mutex idle_mutex_;
    std::deque<std::unique_ptr<Block>> idle_;
    std::int64_t idle_bytes_ = 0;
};

}  // namespace glcu::python
