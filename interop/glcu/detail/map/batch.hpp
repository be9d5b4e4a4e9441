#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <utility>

#include "glcu/detail/base/trace.hpp"
#include "glcu/detail/map/resource_state.hpp"

namespace glcu::detail {

/// The links of one guard, chained through themselves, and the steps that map and unmap them all.
class Batch {
public:
    enum class OpenCapture { refuse, abandon };

    explicit Batch(cudaStream_t stream) : stream_{stream} {}

    Batch(Batch&& other) noexcept { *this = std::move(other); }
    Batch& operator=(Batch&& other) noexcept {
        if (this != &other) {
            finish();
            stream_ = other.stream_;
            first_ = std::move(other.first_);
            last_ = std::exchange(other.last_, nullptr);
            live_ = std::exchange(other.live_, false);
        }
        return *this;
    }
    ~Batch() { finish(); }

    [[nodiscard]] bool is_live() const { return live_; }
    [[nodiscard]] bool holds(const ResourceState& link) const {
        return first_ && link.batch_ == first_.get();
    }

    void add(const std::shared_ptr<ResourceState>& link) {
        const ResourceState* holder = nullptr;
        if (!link->batch_.compare_exchange_strong(holder, first_ ? first_.get() : link.get())) {
            const Text label = link->request().label();
            if (holder == first_.get()) {
                fail(Reason::listed_twice,
                     {label, " is listed twice in one ScopedMap; list it once"});
            }
            fail(Reason::already_mapped,
                 {label, " is already mapped by another ScopedMap; end that one first"});
        }
        (first_ ? last_->next_ : first_) = link;
        last_ = link.get();
    }

    /// Maps all that was added, or throws and maps none.
    void map() {
        if (first_) {
            const TraceRange range{"glcu map"};
            require_ready_to_map();
            const RelaxedCaptureScope relaxed;
            for_each([](ResourceState& link) { link.reregister_if_changed(); });
            for_each([&](const ResourceState& link) {
                if (link.route() == Route::copy) require_sole_writer(link);
            });
            for_each([](ResourceState& link) { link.backend().leave_gl(); });
            map_registrations();
            try {
                for_each([](ResourceState& link) { link.update_addresses(); });
                for_each([&](ResourceState& link) { link.backend().enter_cuda(stream_); });
            } catch (...) {
                undo();
                throw;
            }
        }
        live_ = true;
    }

    /// A broken rule leaves the batch live, so that the caller can put it right and try again. A
    /// failure of CUDA ends it.
    void unmap(OpenCapture capture = OpenCapture::refuse) {
        if (!live_ || !first_) {
            release();
            return;
        }
        const TraceRange range{"glcu unmap"};
        ContextPair& contexts = first_->contexts();
        const auto action = [&] { return Text{"unmap ", first_->request().label()}; };
        contexts.require_gl_current(action);
        const ContextScope scope{contexts.cuda()};
        if (!scope) contexts.cuda().fail_not_current(action());
        try {
            if (detail::is_capturing(stream_)) {
                if (capture == OpenCapture::refuse) {
                    fail(Reason::stream_capturing,
                         {"cannot ", action(),
                          ": the stream is being captured; end the capture first"});
                }
                abandon_capture();
            }
            hand_back();
        } catch (const Error& error) {
            if (error.reason() == Reason::stream_capturing) throw;
            undo();
            release();
            throw;
        }
        release();
    }

    [[nodiscard]] std::uint64_t generation() const {
        // Generations are small and distinct. Their order counts, since owners may be swapped.
        std::uint64_t hash = 0;
        for_each([&](const ResourceState& link) {
            hash = (hash ^ link.generation()) * 0x9E3779B97F4A7C15U;
            hash ^= hash >> 31;
        });
        return hash;
    }

private:
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (ResourceState* link = first_.get(); link != nullptr; link = link->next_.get())
            visit(*link);
    }

    template <class Visit>
    void for_each_registration(const Visit& visit) const {
        for_each([&](const ResourceState& link) {
            if (Registration* registration = link.backend().registration()) {
                visit(*registration, link.backend().needs_only_order());
            }
        });
    }

    /// Each owner on the copy route has a twin of its own, and the last to be copied back would
    /// win.
    void require_sole_writer(const ResourceState& link) const {
        const Request& added = link.request();
        for_each([&](const ResourceState& other) {
            const Request& known = other.request();
            if (&other == &link || known.name != added.name || known.kind != added.kind ||
                known.read_only || added.read_only || &other.contexts() != &link.contexts()) {
                return;
            }
            fail(Reason::listed_twice,
                 {added.label(), " has two writing owners in one ScopedMap; use one owner"});
        });
    }

    void require_ready_to_map() const {
        const ContextPair* checked = nullptr;
        for_each([&](const ResourceState& link) {
            if (&link.contexts() == std::exchange(checked, &link.contexts())) return;
            link.contexts().require_current([&] { return Text{"map ", link.request().label()}; });
        });
        if (detail::is_capturing(stream_)) {
            fail(Reason::stream_capturing, {"cannot map ", first_->request().label(),
                                            ": the stream is being captured; map before the "
                                            "capture begins, and unmap after it ends"});
        }
        checked->cuda().require_stream(stream_, "map");
    }

    /// One call for all. A registration that only orders is left out where another does that.
    void map_registrations() {
        auto& handles = first_->handles_;
        handles.clear();
        Registration* token = nullptr;
        for_each_registration([&](Registration& registration, bool only_orders) {
            registration.finish_failed_unmap(stream_);
            if (only_orders) {
                token = &registration;
            } else {
                handles.push_back(registration.handle());
            }
        });
        if (!handles.empty()) token = nullptr;
        if (token != nullptr) handles.push_back(token->handle());
        if (handles.empty()) return;
        detail::check(
            cudaGraphicsMapResources(static_cast<int>(handles.size()), handles.data(), stream_),
            "cudaGraphicsMapResources");
        for_each_registration([&](Registration& registration, bool only_orders) {
            registration.set_mapped(!only_orders || &registration == token);
        });
    }

    [[nodiscard]] cudaError_t unmap_registrations() noexcept {
        auto& handles = first_->handles_;
        if (handles.empty()) return cudaSuccess;
        const cudaError_t status = detail::cleared(
            cudaGraphicsUnmapResources(static_cast<int>(handles.size()), handles.data(), stream_));
        if (status == cudaSuccess) {
            handles.clear();
            for_each_registration(
                [](Registration& registration, bool) { registration.set_mapped(false); });
        }
        return status;
    }

    void hand_back() {
        const RelaxedCaptureScope relaxed;
        mark_stream();
        for_each([&](ResourceState& link) { link.backend().leave_cuda(stream_); });
        detail::check(unmap_registrations(), "cudaGraphicsUnmapResources");
        // One object that GL has spoilt meanwhile must not cost the others their contents.
        std::exception_ptr failure;
        bool unseen_writes = false;
        for_each([&](ResourceState& link) {
            unseen_writes = unseen_writes || link.backend().needs_only_order();
            try {
                link.backend().enter_gl(stream_);
            } catch (const Error&) {
                if (!failure) failure = std::current_exception();
            }
        });
        if (unseen_writes) first_->contexts().gl().memory_barrier(gl::all_barrier_bits);
        if (failure) std::rethrow_exception(failure);
    }

    void mark_stream() const {
        const ContextPair* marked = nullptr;
        for_each([&](const ResourceState& link) {
            if (link.needs_stream_mark() &&
                &link.contexts() != std::exchange(marked, &link.contexts())) {
                link.contexts().mark_stream(stream_);
            }
        });
    }

    /// After a failure: nothing stays mapped, and no queued work still uses the resources.
    void undo() noexcept {
        detail::cleared(cudaStreamSynchronize(stream_));
        static_cast<void>(unmap_registrations());
    }

    /// The destructor's unmap. Where it cannot unmap, it at least waits, since owners may go next.
    void finish() noexcept {
        try {
            unmap(OpenCapture::abandon);
        } catch (const std::exception& error) {
            or_report([&] {
                report(
                    Text{error.what(), ". What CUDA wrote in this map may not reach OpenGL"}.str());
            });
        }
        if (live_) {
            if (const ContextScope scope{first_->contexts().cuda()})
                detail::cleared(cudaStreamSynchronize(stream_));
        }
        release();
    }

    /// CUDA cannot unmap during a capture, and the graph would use memory that is GL's again.
    void abandon_capture() const {
        report(
            "a ScopedMap ended inside a stream capture, so the capture was abandoned; end the "
            "capture first");
        cudaGraph_t graph = nullptr;
        if (detail::cleared(cudaStreamEndCapture(stream_, &graph)) == cudaSuccess)
            detail::cleared(cudaGraphDestroy(graph));
    }

    /// The first link, whose address identifies the batch, is the last that another may take.
    void release() noexcept {
        live_ = false;
        last_ = nullptr;
        const std::shared_ptr<ResourceState> first = std::move(first_);
        if (!first) return;
        for (std::shared_ptr<ResourceState> link = std::move(first->next_); link;) {
            std::shared_ptr<ResourceState> next = std::move(link->next_);
            link->batch_ = nullptr;
            link = std::move(next);
        }
        first->batch_ = nullptr;
    }

    cudaStream_t stream_ = nullptr;
    std::shared_ptr<ResourceState> first_;
    ResourceState* last_ = nullptr;
    bool live_ = false;
};

}  // namespace glcu::detail
