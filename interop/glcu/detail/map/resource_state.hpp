#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "glcu/detail/map/view_cache.hpp"
#include "glcu/detail/route/routing.hpp"

namespace glcu::detail {

/// The state behind an owner: one GL object's tie to CUDA. A guard shares it while it is mapped, so
/// the owner is free to move or go.
class ResourceState : NonMovable {
public:
    /// Registers an object of the caller's.
    explicit ResourceState(const Request& request)
        : contexts_{ContextPair::current({"register ", request.label()})}, request_{request} {
        if (request.read_only && !request.keeps_contents()) {
            fail(Reason::invalid_argument, {request.label(),
                                            " has a const type, so Access::write_discard would "
                                            "discard what CUDA is to read; drop one of the two"});
        }
        if (!exists(contexts_->gl(), request)) {
            fail(Reason::unknown_name,
                 {request.label(),
                  " does not exist in the current OpenGL context; check that the name is a ",
                  request.noun(),
                  "'s, from this share group, and that it has been bound or created"});
        }
        const RelaxedCaptureScope relaxed;
        reconnect(inspect(contexts_->gl(), request_));
    }

    /// Takes an immutable buffer that `connection` owns, and that is therefore never registered
    /// again.
    ResourceState(std::shared_ptr<ContextPair> contexts, const Request& request, size_t bytes,
                  Connection connection)
        : contexts_{std::move(contexts)},
          request_{request},
          storage_{.bytes = bytes},
          connection_{std::move(connection)},
          permanent_{true},
          pointer_{backend().pointer()} {}

    ~ResourceState() {
        or_report([&] { contexts_->report_if_unreachable(request_.label()); });
    }

    [[nodiscard]] ContextPair& contexts() const { return *contexts_; }
    [[nodiscard]] const Request& request() const { return request_; }
    [[nodiscard]] const Storage& storage() const { return storage_; }
    [[nodiscard]] Route route() const { return connection_.route; }
    [[nodiscard]] Backend& backend() const { return *connection_.backend; }
    [[nodiscard]] std::uint64_t generation() const { return generation_; }
    [[nodiscard]] bool is_permanent() const { return permanent_; }
    [[nodiscard]] bool is_mapped() const { return batch_ != nullptr; }

    /// Whether its release must wait for the stream, which CUDA would not do by itself.
    [[nodiscard]] bool needs_stream_mark() const {
        return !views_.empty() || backend().needs_only_order();
    }

    void require_contexts() const {
        contexts_->require_current([&] { return Text{"register ", request_.label(), " again"}; });
    }

    /// Lets go of the GL object until the next reregister_if_changed().
    void disconnect() {
        if (is_mapped()) {
            fail(Reason::already_mapped, {"cannot register ", request_.label(),
                                          " again while it is mapped; unmap it first"});
        }
        require_contexts();
        if (permanent_) return;
        views_.clear();
        connection_.backend.reset();
    }

    /// Once seen to be gone, the object stays so: GL may give its name to somebody else's.
    void require_object() {
        deleted_ = deleted_ || !exists(contexts_->gl(), request_);
        if (deleted_) {
            fail(Reason::object_deleted,
                 {request_.label(),
                  " was deleted after it was registered; destroy the owner before the GL object, "
                  "and make a new one for a new object"});
        }
    }

    /// Before a map: registers again if the object's size or format has changed.
    void reregister_if_changed() {
        require_object();
        // An image that is refused has new storage, even if it next comes back as it was.
        const bool stale = std::exchange(stale_, request_.kind != Kind::buffer);
        const Storage now = inspect(contexts_->gl(), request_);
        if (!permanent_ && (stale || !connection_.backend || now != storage_)) {
            reconnect(now);
        } else if (request_.kind == Kind::texture_cube && route() == Route::copy) {
            require_all_faces(contexts_->gl(), request_, now);
        }
        stale_ = false;
    }

    /// After a map: notes where the memory is this time.
    void update_addresses() {
        const std::uint64_t before = std::exchange(generation_, next_generation());
        const bool moved =
            request_.kind == Kind::buffer ? follow_pointer() : views_.follow(backend());
        if (!moved) generation_ = before;  // A failure half way thus counts as a move.
    }

    [[nodiscard]] void* pointer() const { return pointer_; }

    PartViews& views(Part part) {
        if (PartViews* known = views_.find(part)) return *known;
        const int level = part.level;
        if (level < 0 || level >= storage_.levels) {
            fail(Reason::out_of_range, {request_.label(), " has no level ", level,
                                        "; its levels are 0 to ", storage_.levels - 1});
        }
        const ContextScope scope{contexts_->cuda(), "make a view of an image"};
        const RelaxedCaptureScope relaxed;
        return views_.add(part, backend().array(part));
    }

private:
    friend class Batch;

    GLCU_LOCAL static std::uint64_t next_generation() {
        static std::atomic<std::uint64_t> last{0};
        return last.fetch_add(1, std::memory_order_relaxed) + 1;
    }

    void reconnect(const Storage& storage) {
        views_.clear();
        connection_.backend.reset();
        generation_ = next_generation();
        connection_ = connect(*contexts_, request_, storage);
        storage_ = storage;
    }

    bool follow_pointer() {
        void* now = backend().pointer();
        return std::exchange(pointer_, now) != now;
    }

    std::shared_ptr<ContextPair> contexts_;
    Request request_;
    Storage storage_;
    Connection connection_;
    ViewCache views_{*contexts_};
    bool permanent_ = false;
    bool deleted_ = false;
    bool stale_ = false;
    void* pointer_ = nullptr;
    std::uint64_t generation_ = next_generation();

    // A Batch's, while this is in one. Keeping them here lets a warm map allocate nothing.
    std::atomic<const ResourceState*> batch_{
        nullptr};  ///< The batch's first link, which identifies it.
    std::shared_ptr<ResourceState> next_;
    std::vector<cudaGraphicsResource_t> handles_;  ///< The first link's serves the whole batch.
};

}  // namespace glcu::detail
