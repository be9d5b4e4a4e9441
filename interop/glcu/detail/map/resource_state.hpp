#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "glcu/detail/base/in_place.hpp"
#include "glcu/detail/gl/identity.hpp"
#include "glcu/detail/gl/upload_order.hpp"
#include "glcu/detail/map/view_cache.hpp"
#include "glcu/detail/route/connect.hpp"

namespace glcu::detail {

/// The state behind an owner: a GL object, and the backend that shares it with CUDA. A guard holds
/// a reference to it while it is mapped, so the owner may be moved or destroyed meanwhile.
class ResourceState : NonMovable {
public:
    /// Registers one of the user's objects.
    explicit ResourceState(const Request& request)
        : contexts_{ContextPair::current({"register ", request.label()})}, request_{request} {
        require_consistent(request);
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

    /// Takes an immutable buffer that `connection` owns. It is never registered again.
    ResourceState(std::shared_ptr<ContextPair> contexts, const Request& request, size_t bytes,
                  Connection connection)
        : contexts_{std::move(contexts)},
          request_{request},
          storage_{bytes},
          connection_{std::move(connection)},
          permanent_{true},
          pointer_{backend().pointer()} {
        identity_.adopt(contexts_->gl(), request_, storage_);
    }

    ~ResourceState() {
        or_report([&] { contexts_->prepare_to_release(request_.label()); });
    }

    [[nodiscard]] ContextPair& contexts() const { return *contexts_; }
    [[nodiscard]] const Request& request() const { return request_; }
    [[nodiscard]] const Storage& storage() const { return storage_; }
    [[nodiscard]] Route route() const { return connection_.route; }
    [[nodiscard]] Backend& backend() const { return *connection_.backend; }
    [[nodiscard]] std::uint64_t generation() const { return generation_; }
    [[nodiscard]] bool is_permanent() const { return permanent_; }
    [[nodiscard]] bool is_mapped() const { return batch_ != nullptr; }

    /// Whether the unmap must copy CUDA's side back. A caller that sees every use of the views may
    /// clear this. That saves the copy, and keeps a converted image from being rounded by a read.
    [[nodiscard]] bool is_written() const { return written_; }
    void set_written(bool written) { written_ = written; }

    /// Whether releasing this must wait for the stream, which CUDA would not do by itself.
    [[nodiscard]] bool needs_stream_event() const {
        return !views_.empty() || backend().needs_only_order();
    }

    void require_contexts() const {
        contexts_->require_current([&] { return Text{"register ", request_.label(), " again"}; });
    }

    /// Unregisters the object. The next reregister_if_changed() takes whichever object has the name
    /// then.
    void disconnect() {
        if (is_mapped()) {
            fail(Reason::already_mapped, {"cannot register ", request_.label(),
                                          " again while it is mapped; unmap it first"});
        }
        require_contexts();
        if (permanent_) return;
        drop_backend();
        trusts_name_ = true;
        replaced_ = false;
    }

    /// Throws if the object has been deleted, even if its name now stands for a new one.
    void require_object() {
        if (is_deleted()) {
            fail(Reason::object_deleted,
                 {request_.label(),
                  " was deleted after it was registered; destroy the owner before the GL object, "
                  "and make a new one for a new object. To replace an object under the same name, "
                  "do so inside reallocate()"});
        }
    }

    /// Called before each map. Registers again if the object's size or format has changed.
    void reregister_if_changed() {
        require_object();
        // An image that inspect() refuses has new storage, even if it later looks as it did before.
        const bool stale = std::exchange(stale_, stale_ || request_.kind != Kind::buffer);
        Storage before = storage_;
        if (trusts_name_) before.target = 0;  // Another object may have another target.
        const Storage now = inspect(contexts_->gl(), request_, before);
        if (!permanent_ && (stale || !connection_.backend || now != storage_)) {
            reconnect(now);
        } else if (backend().is_copy()) {
            require_all_faces(contexts_->gl(), request_, now);
        }
        stale_ = false;
    }

    /// Called after each map, since the driver may put the memory somewhere else each time.
    void update_addresses() {
        const std::uint64_t before = std::exchange(generation_, next_generation());
        const bool moved =
            request_.kind == Kind::buffer ? update_pointer() : views_.update(backend());
        if (!moved) generation_ = before;  // So an exception above counts as a move.
    }

    /// Called after each unmap. Writes to an object that was deleted or reallocated during the map
    /// go nowhere, whether CUDA worked on a copy or not.
    void return_to_gl(cudaStream_t stream) {
        backend().enter_gl(stream);
        if (backend().is_copy() && !request_.read_only && written_) write_back();
        if (ordering_read_ && exists(contexts_->gl(), request_))
            ordering_read_->hold_back_uploads(request_.name);
    }

    [[nodiscard]] void* pointer() const { return pointer_; }

    ArrayObjects& objects(Subimage subimage) {
        if (ArrayObjects* known = views_.find(subimage)) return *known;
        if (subimage.level < 0 || subimage.level >= storage_.levels) {
            fail(Reason::out_of_range, {request_.label(), " has no level ", subimage.level,
                                        "; its levels are 0 to ", storage_.levels - 1});
        }
        const ContextScope scope{contexts_->cuda(), "make a view of an image"};
        const RelaxedCaptureScope relaxed;
        return views_.add(subimage, backend().array(subimage));
    }

private:
    friend class Batch;

    GLCU_LOCAL static std::uint64_t next_generation() {
        static std::atomic<std::uint64_t> last{0};
        return last.fetch_add(1, std::memory_order_relaxed) + 1;
    }

    static void require_consistent(const Request& request) {
        if (request.read_only && !request.keeps_contents()) {
            fail(Reason::invalid_argument, {request.label(),
                                            " has a const type, so Access::write_discard would "
                                            "discard what CUDA is to read; drop one of the two"});
        }
        if (!request.read_only && request.options.access == Access::read_only) {
            fail(Reason::invalid_argument,
                 {request.label(),
                  " has Access::read_only, but its views would be writable; "
                  "give the owner a const type"});
        }
    }

    /// Once the object is known to be gone it stays so, because GL may give its name to another.
    bool is_deleted() {
        deleted_ = deleted_ || !exists(contexts_->gl(), request_);
        if (deleted_ || replaced_ || trusts_name_) return deleted_ || replaced_;
        const ObjectIdentity::Verdict verdict = identity_.check(contexts_->gl(), request_);
        replaced_ = verdict == ObjectIdentity::Verdict::replaced;
        if (verdict == ObjectIdentity::Verdict::unsure) {
            // A backend that copies goes by the name. Any other must not keep what may be a dead
            // object.
            if (permanent_ || (connection_.backend && backend().is_copy())) {
                identity_.adopt(contexts_->gl(), request_, storage_);
            } else {
                stale_ = true;
            }
        }
        return replaced_;
    }

    void drop_backend() {
        views_.clear();
        ordering_texture_.reset();
        ordering_read_.reset();
        connection_.backend.reset();
    }

    void reconnect(const Storage& storage) {
        drop_backend();
        generation_ = next_generation();
        identity_.adopt(contexts_->gl(), request_, storage);
        trusts_name_ = false;
        connection_ = connect(*contexts_, request_, storage, identity_.is_ambiguous(request_));
        storage_ = storage;
        if (storage.bytes > 0 && storage.takes_uploads && contexts_->gl().features.is_nvidia) {
            const bool mappable =
                BufferParameters{contexts_->gl(), request_.name}.is_mappable_for_writing();
            if (mappable && !storage.persistent)
                ordering_texture_.emplace(contexts_->group(), request_.name);
            if (!mappable || backend().is_copy()) ordering_read_.emplace(contexts_->group());
        }
        if (!backend().is_copy() && !storage.empty()) identity_.mark(contexts_->gl(), request_);
    }

    void write_back() {
        if (is_deleted()) return;
        if (inspect(contexts_->gl(), request_, storage_) != storage_) return;
        require_all_faces(contexts_->gl(), request_, storage_);
        backend().write_back();
    }

    bool update_pointer() {
        void* now = backend().pointer();
        return std::exchange(pointer_, now) != now;
    }

    std::shared_ptr<ContextPair> contexts_;
    Request request_;
    Storage storage_;
    ObjectIdentity identity_;
    Connection connection_;
    InPlace<OrderingTexture> ordering_texture_;
    InPlace<OrderingRead> ordering_read_;
    ViewCache views_{*contexts_};
    bool permanent_ = false;
    bool deleted_ = false;      ///< Whether the name was seen to stand for nothing.
    bool replaced_ = false;     ///< Whether it was seen to stand for another object.
    bool stale_ = false;        ///< Whether the next map must register again.
    bool trusts_name_ = false;  ///< Set by disconnect().
    bool written_ = true;
    void* pointer_ = nullptr;
    std::uint64_t generation_ = next_generation();

    // These belong to the Batch that this is in. Keeping them here lets a warm map allocate
    // nothing.
    std::atomic<const ResourceState*> batch_{
        nullptr};  ///< The batch's first state, which identifies it.
    std::shared_ptr<ResourceState> next_;
    // A batch uses these two of its first state.
    std::vector<cudaGraphicsResource_t> handles_;
    std::vector<const ResourceState*> writers_;
};

}  // namespace glcu::detail
