#include "core/held_arrays.hpp"

namespace glcu::python {
namespace {

/// A program that runs far ahead of the GPU would otherwise hold a new array for every frame.
constexpr std::int64_t most_held_bytes = std::int64_t{512} << 20;
constexpr size_t frames_in_flight = 2;

/// A failure counts as finished, because a context that has failed runs no more work.
bool has_finished(const Event& event) {
    return detail::cleared(cudaEventQuery(event.get())) != cudaErrorNotReady;
}

Allocation allocation_of(const ArrayView& array) {
    if (array.allocation) return *array.allocation;
    const ByteRange range = array.range();
    return {reinterpret_cast<std::uintptr_t>(array.data + range.begin), range.end - range.begin};
}

}  // namespace

void HeldArrays::add(const ArrayView& array, cudaStream_t stream) {
    // A program that passes the same array in every call needs no event until it passes another.
    // This holds only for the default stream, because any other may have been destroyed by then.
    if (stream == nullptr && !held_.empty() && held_.back().on_default_stream &&
        array.allocation == held_.back().allocation) {
        held_.back().keeper = array.keeper;
        held_.back().is_recorded = false;
        release_finished(1);
        return;
    }

    release_finished();
    if (spare_events_.empty()) spare_events_.push_back(detail::make_event(cuda_));
    detail::check(cudaEventRecord(spare_events_.back().get(), stream), "cudaEventRecord");
    const Allocation allocation = allocation_of(array);
    held_.push_back({std::move(spare_events_.back()), array.keeper, allocation, stream == nullptr});
    spare_events_.pop_back();
    if (++holds_[allocation] == 1) bytes_ += allocation.bytes;

    while (bytes_ > most_held_bytes && holds_.size() > frames_in_flight) {
        if (!wait_and_release_oldest()) break;
    }
}

void HeldArrays::release_finished() {
    if (!held_.empty()) record(held_.back());
    release_finished(0);
}

void HeldArrays::release_all() {
    while (!held_.empty()) {
        if (!wait_and_release_oldest()) break;
    }
}

bool HeldArrays::record(Held& held) {
    if (held.is_recorded) return true;
    // The default stream cannot be used while a blocking stream is being captured.
    cudaStreamCaptureStatus capture{};
    if (detail::cleared(cudaStreamIsCapturing(nullptr, &capture)) == cudaErrorStreamCaptureImplicit)
        return false;
    held.is_recorded =
        detail::cleared(cudaEventRecord(held.finished.get(), nullptr)) == cudaSuccess;
    return held.is_recorded;
}

void HeldArrays::release_finished(size_t keep) {
    while (held_.size() > keep && record(held_.front()) && has_finished(held_.front().finished))
        release_oldest();
}

bool HeldArrays::wait_and_release_oldest() {
    if (!record(held_.front())) return false;
    detail::cleared(cudaEventSynchronize(held_.front().finished.get()));
    release_oldest();
    return true;
}

void HeldArrays::release_oldest() {
    Held& oldest = held_.front();
    spare_events_.push_back(std::move(oldest.finished));
    if (--holds_[oldest.allocation] == 0) {
        holds_.erase(oldest.allocation);
        bytes_ -= oldest.allocation.bytes;
    }
    held_.pop_front();
}

}  // namespace glcu::python
