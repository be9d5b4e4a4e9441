#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <utility>

#include "glcu/detail/base/trace.hpp"
#include "glcu/detail/map/resource_state.hpp"

namespace glcu::detail {

/// The resources of one guard, as an intrusive list, and the steps that map and unmap them
/// together.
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
    [[nodiscard]] bool holds(const ResourceState& state) const {
        return first_ && state.batch_ == first_.get();
    }

    void add(const std::shared_ptr<ResourceState>& state) {
        const ResourceState* holder = nullptr;
        if (!state->batch_.compare_exchange_strong(holder, first_ ? first_.get() : state.get())) {
            const Text label = state->request().label();
            if (holder == first_.get()) {
                fail(Reason::listed_twice,
                     {label, " is listed twice in one ScopedMap; list it once"});
            }
            fail(Reason::already_mapped,
                 {label, " is already mapped by another ScopedMap; end that one first"});
        }
        (first_ ? last_->next_ : first_) = state;
        last_ = state.get();
    }

    /// Maps everything that was added, or throws and maps nothing.
    void map() {
        if (first_) {
            const TraceRange range{"glcu map"};
            require_ready_to_map();
            const RelaxedCaptureScope relaxed;
            for_each([](ResourceState& state) { state.reregister_if_changed(); });
            require_sole_writers();
            for_each_registration([&](Registration& registration, bool) {
                registration.finish_failed_unmap(stream_);
            });
            for_each([](ResourceState& state) { state.backend().leave_gl(); });
            map_registrations();
            try {
                for_each([](ResourceState& state) { state.update_addresses(); });
                for_each([&](ResourceState& state) { state.backend().enter_cuda(stream_); });
            } catch (...) {
                undo();
                throw;
            }
        }
        live_ = true;
    }

    /// After a usage error the batch stays live, so that the caller can fix the mistake and try
    /// again. After a failure of CUDA it is released.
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
            return_to_gl();
        } catch (const Error& error) {
            if (error.reason() == Reason::stream_capturing) throw;
            undo();
            release();
            throw;
        }
        release();
    }

    [[nodiscard]] std::uint64_t generation() const {
        // The hash depends on the order of the resources, since two owners may be swapped.
        std::uint64_t hash = 0;
        for_each([&](const ResourceState& state) {
            hash = (hash ^ state.generation()) * 0x9E3779B97F4A7C15U;
            hash ^= hash >> 31;
        });
        return hash;
    }

private:
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (ResourceState* state = first_.get(); state != nullptr; state = state->next_.get())
            visit(*state);
    }

    template <class Visit>
    void for_each_registration(const Visit& visit) const {
        for_each([&](const ResourceState& state) {
            if (Registration* registration = state.backend().registration()) {
                visit(*registration, state.backend().needs_only_order());
            }
        });
    }

    /// Two owners of one object may both write it only if neither works on a copy. Otherwise the
    /// last copy to be written back would undo the other's writes. A hash table keeps this check
    /// linear.
    void require_sole_writers() const {
        size_t count = 0;
        bool any_copy = false;
        for_each([&](const ResourceState& state) {
            if (state.request().read_only) return;
            ++count;
            any_copy = any_copy || state.backend().is_copy();
        });
        if (count < 2 || !any_copy) return;

        auto& table = first_->writers_;
        table.assign(2 * count, nullptr);
        for_each([&](const ResourceState& state) {
            const Request& request = state.request();
            if (request.read_only) return;
            size_t slot = (request.name * std::uint64_t{0x9E3779B97F4A7C15U} >> 32) % table.size();
            for (; table[slot] != nullptr; slot = (slot + 1) % table.size()) {
                const ResourceState& other = *table[slot];
                if (other.request().name == request.name &&
                    other.request().name_space() == request.name_space() &&
                    (state.backend().is_copy() || other.backend().is_copy())) {
                    fail(Reason::listed_twice,
                         {request.label(),
                          " has two writing owners in one ScopedMap; use one owner"});
                }
            }
            table[slot] = &state;
        });
    }

    void require_ready_to_map() const {
        const ContextPair* checked = nullptr;
        for_each([&](const ResourceState& state) {
            if (&state.contexts() == std::exchange(checked, &state.contexts())) return;
            state.contexts().require_current([&] { return Text{"map ", state.request().label()}; });
            state.contexts().release_deferred();
        });
        if (detail::is_capturing(stream_)) {
            fail(Reason::stream_capturing, {"cannot map ", first_->request().label(),
                                            ": the stream is being captured; map before the "
                                            "capture begins, and unmap after it ends"});
        }
        checked->cuda().require_stream(stream_, "map");
    }

    /// Maps all the registrations in one call. Any of them orders the two APIs, so a SharedBuffer's
    /// token is included only if there is no other.
    void map_registrations() {
        auto& handles = first_->handles_;
        handles.clear();
        Registration* token = nullptr;
        for_each_registration([&](Registration& registration, bool only_orders) {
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

    void return_to_gl() {
        const RelaxedCaptureScope relaxed;
        record_stream_events();
        for_each([&](ResourceState& state) {
            if (state.is_written()) state.backend().leave_cuda(stream_);
        });
        detail::check(unmap_registrations(), "cudaGraphicsUnmapResources");
        // If one object was changed during the map and now fails, the others must still get their
        // contents.
        std::exception_ptr failure;
        bool unseen_writes = false;
        for_each([&](ResourceState& state) {
            unseen_writes = unseen_writes || state.backend().needs_only_order();
            try {
                state.return_to_gl(stream_);
            } catch (const Error&) {
                if (!failure) failure = std::current_exception();
            }
        });
        if (unseen_writes) first_->contexts().gl().memory_barrier(gl::all_barrier_bits);
        if (failure) std::rethrow_exception(failure);
    }

    void record_stream_events() const {
        const ContextPair* marked = nullptr;
        for_each([&](const ResourceState& state) {
            if (state.needs_stream_event() &&
                &state.contexts() != std::exchange(marked, &state.contexts())) {
                state.contexts().stream_events().record(state.contexts().cuda(), stream_);
            }
        });
    }

    /// After a failure, makes sure that nothing stays mapped and that no queued work uses the
    /// resources.
    void undo() noexcept {
        detail::cleared(cudaStreamSynchronize(stream_));
        static_cast<void>(unmap_registrations());
    }

    /// The destructor's unmap. If it cannot unmap, it still waits for the stream, because the
    /// owners may be destroyed next.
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

    /// CUDA cannot unmap during a capture, and the graph would use memory that belongs to GL again.
    void abandon_capture() const {
        report(
            "a ScopedMap ended inside a stream capture, so the capture was abandoned; end the "
            "capture first");
        cudaGraph_t graph = nullptr;
        if (detail::cleared(cudaStreamEndCapture(stream_, &graph)) == cudaSuccess)
            detail::cleared(cudaGraphDestroy(graph));
    }

    /// The first state's address identifies the batch, so it is the last to be freed for other
    /// batches.
    void release() noexcept {
        live_ = false;
        last_ = nullptr;
        const std::shared_ptr<ResourceState> first = std::move(first_);
        if (!first) return;
        for (std::shared_ptr<ResourceState> state = std::move(first->next_); state;) {
            std::shared_ptr<ResourceState> next = std::move(state->next_);
            state->batch_ = nullptr;
            state = std::move(next);
        }
        first->batch_ = nullptr;
    }

    cudaStream_t stream_ = nullptr;
    std::shared_ptr<ResourceState> first_;
    ResourceState* last_ = nullptr;
    bool live_ = false;
};

}  // namespace glcu::detail
