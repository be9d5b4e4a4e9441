#pragma once

#include <deque>
#include <map>
#include <vector>

#include <glcu/detail/cuda/owned.hpp>

#include "core/array_view.hpp"

namespace glcu::python {

using Event = detail::CudaOwned<cudaEvent_t>;

/// Keeps other libraries' arrays allocated while queued work uses them. A caching allocator would
/// otherwise give their memory to work on another stream. The members need the package's lock, and
/// the context to be current.
class HeldArrays {
public:
    explicit HeldArrays(const detail::CudaContext& cuda) : cuda_{cuda} {}

    /// Holds the array until the work that is now on `stream` has finished, and releases those
    /// whose work has. It waits if too much memory is held.
    void add(const ArrayView& array, cudaStream_t stream);

    void release_finished();

    /// Waits for the work, and releases the arrays.
    void release_all();

private:
    struct Held {
        Event finished;
        std::shared_ptr<void> keeper;
        Allocation allocation;
        bool on_default_stream = false;
        bool is_recorded = true;  ///< Whether `finished` follows the last work on the array.
    };

    /// Records the event if that was put off. Returns false if it cannot be recorded now.
    static bool record(Held& held);

    /// Releases the arrays whose work has finished, except for the newest `keep`.
    void release_finished(size_t keep);
    /// Returns false, and releases nothing, if the work cannot be awaited now.
    bool wait_and_release_oldest();
    void release_oldest();

    detail::CudaContext cuda_;
    std::vector<Event> spare_events_;
    std::deque<Held> held_;
    std::map<Allocation, int> holds_;  ///< How often each allocation is in `held_`.
    std::int64_t bytes_ = 0;           ///< Of those allocations.
};

}  // namespace glcu::python
