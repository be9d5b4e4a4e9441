#pragma once

// The objects behind glcu.Texture, glcu.Buffer and the others, and behind glcu.mapped.

#include <functional>
#include <optional>

#include <glcu/scoped_map.hpp>

#include "core/context.hpp"
#include "core/outside_writes.hpp"

namespace glcu::python {

class Mapping;

enum class Kind { texture, renderbuffer, buffer };

struct OwnerOptions {
    Access access = Access::read_write;
    Route route = Route::automatic;
    std::optional<int> device;  ///< The current CUDA context is used if this is empty.
};

/// A GL object that is registered with CUDA. It may be destroyed on any thread, without the lock.
struct Owner {
    std::unique_ptr<Resource> resource;
    Context& context;
    Text label;  ///< For example, "texture 3".
    /// A SharedBuffer's memory.
    std::optional<ArrayView> shared;
    /// For a SharedBuffer on the copy route.
    std::optional<OutsideWrites> outside_writes;

    // The package's lock guards these.
    Mapping* mapping = nullptr;
    bool lent = false;  ///< Whether another library has been given the shared memory.
    /// Whether that has happened since the last map, as when a program fills a new buffer.
    bool newly_lent = false;

    [[nodiscard]] detail::ResourceState& state() const {
        return *detail::ResourceAccess::state(*resource);
    }
};

using OwnerPointer = std::shared_ptr<Owner>;

// These take the lock and enter the owner's context themselves.

OwnerPointer make_owner(Kind kind, unsigned gl_name, const OwnerOptions& options);
OwnerPointer make_shared_buffer(Dtype dtype, const Shape& shape, const OwnerOptions& options);

/// The two halves of Resource::reallocate(). No Python code may run under the lock.
void unregister(Owner& owner);
void register_again(Owner& owner);

/// Returns a SharedBuffer's memory, which keeps the buffer alive. If the buffer is mapped, the
/// view's stream is that of the mapping, and `user` is ordered after the map and before the unmap.
ArrayView lend(const OwnerPointer& owner, std::optional<cudaStream_t> user);

/// Maps owners until end(). Its members need the lock.
class Mapping : detail::NonMovable {
public:
    /// Maps on the first of `streams`. The others may use the memory of shared buffers too. There
    /// must be at least one owner and one stream, and the streams must outlive the mapping.
    Mapping(std::vector<OwnerPointer> owners, std::vector<cudaStream_t> streams);
    ~Mapping();

    /// Unmaps. The mapping is over even if this throws.
    void end();

    [[nodiscard]] const ScopedMap& guard() const { return *guard_; }
    [[nodiscard]] cudaStream_t stream() const { return streams_.front(); }

    /// Makes the other streams wait for the mapping's own.
    void fork() const;
    /// Makes the mapping's stream wait for the others.
    void join() const;
    /// Lets a stream that may be destroyed at any time use the shared buffers.
    void admit(cudaStream_t guest);

private:
    void map();

    std::vector<OwnerPointer> owners_;
    std::vector<cudaStream_t> streams_;
    Context& context_;
    std::optional<ScopedMap> guard_;
    bool has_guests_ = false;
};

/// Throws if `stream` is being captured. A graph would keep the addresses of the array and the GL
/// object after they have become invalid, and the reuse of memory would ruin any open capture.
void refuse_capture(cudaStream_t stream);

/// Maps and unmaps a SharedBuffer on the copy route if its array may have been filled outside a
/// map, so that GL's next write comes after that. This needs the lock.
void send_outside_writes(const OwnerPointer& owner);

using Work = std::function<void(const Mapping&)>;

// Each of these runs one write() or read(). It takes the lock, maps the owner unless it is mapped,
// and calls `work`, which queues its work on the mapping's stream. That work is ordered with the
// array's stream.

/// If the owner's own map is about to discard its contents, this first calls `require_whole`, which
/// must throw unless the write will replace them all.
void write_owner(const OwnerPointer& owner, const ArrayView& from,
                 const std::function<void()>& require_whole, const Work& work);
void read_owner(const OwnerPointer& owner, const ArrayView& to, const Work& work);
/// For a read into a new array. It maps the owner on `stream`.
void read_owner(const OwnerPointer& owner, cudaStream_t stream, const Work& work);

}  // namespace glcu::python
