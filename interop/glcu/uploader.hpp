#pragma once

#include <type_traits>

#include "glcu/detail/base/counts.hpp"
#include "glcu/detail/base/host_span.hpp"
#include "glcu/detail/cuda/upload_queue.hpp"
#include "glcu/message.hpp"
#include "glcu/span.hpp"

namespace glcu {

/// Brings batches of host items to the device while kernels run.
///
///     glcu::Uploader<Particle> uploader{4096};
///     uploader.append(new_particles);
///     spawn<<<grid, block, 0, stream>>>(uploader.flush(stream));
///
/// It has two halves, so one batch can be appended and sent while kernels read the one before. It
/// is move-only, belongs to the CUDA context that was current when it was made, and serves one
/// thread at a time. Its destructor waits for the device.
template <class T>
class Uploader {
    static_assert(std::is_trivially_copyable_v<T>, "glcu: an Uploader copies its items as bytes");

public:
    /// `capacity` is the most items in one batch. Throws Error for 0, or out of memory. The driver
    /// may wait for the device.
    explicit Uploader(size_t capacity, SourceLocation where = SourceLocation::current())
        : queue_{detail::located(where, [&] {
              return detail::UploadQueue{detail::bytes_of(capacity, sizeof(T), "an Uploader")};
          })} {}

    /// The items appended since the last flush. It neither throws nor waits.
    [[nodiscard]] size_t size() const { return queue_.size() / sizeof(T); }

    /// The most items in one batch, or 0 after a move. It neither throws nor waits.
    [[nodiscard]] size_t capacity() const { return queue_.capacity() / sizeof(T); }

    /// Copies the items, such as a std::span or a std::vector, into the batch. It waits only if the
    /// batch before the last is still being sent. If they do not all fit, it throws
    /// Reason::out_of_capacity, takes none and keeps the others. It also throws if its CUDA context
    /// is gone, or is your own and not current.
    void append(detail::HostSpan<const T> items, SourceLocation where = SourceLocation::current()) {
        if (items.empty()) return;
        detail::located(where, [&] {
            if (capacity() > 0 && items.size() > capacity() - size()) {
                detail::fail(Reason::out_of_capacity,
                             {"cannot append ", items.size(), " items to the ", size(),
                              " in an Uploader of capacity ", capacity(),
                              "; flush first, or make a larger one"});
            }
            queue_.append(items.data(), items.size_bytes());
        });
    }

    /// Sends the batch on a stream of its own, makes `stream` wait for it, and gives it in device
    /// memory. The host does not wait. The span is for work that is queued before the next flush,
    /// on that flush's stream or ahead of it. Throws Error, keeping the batch, for a foreign or
    /// capturing stream.
    [[nodiscard]] Span<T> flush(cudaStream_t stream,
                                SourceLocation where = SourceLocation::current()) {
        const Span<std::byte> batch = detail::located(where, [&] { return queue_.flush(stream); });
        return {reinterpret_cast<T*>(batch.data()), batch.size() / sizeof(T)};
    }

private:
    detail::UploadQueue queue_;
};

}  // namespace glcu
