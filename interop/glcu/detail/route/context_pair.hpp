#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "glcu/detail/cuda/stream_events.hpp"
#include "glcu/detail/route/deferred.hpp"

namespace glcu::detail {

/// The GL share group and the CUDA context to which an owner belongs. Owners of the same two share
/// one ContextPair, so a map checks it once however many resources it has.
class ContextPair : NonMovable {
public:
    /// The pair of the contexts that are current. `action` goes into the error if there are none.
    GLCU_LOCAL static std::shared_ptr<ContextPair> current(const Text& action) {
        Gl gl = require_gl(action);
        const CudaContext cuda = CudaContext::current();
        // Made before the watch, so that at exit it is destroyed after the drivers count as gone.
        static Registry registry;
        watch_for_shutdown();
        std::shared_ptr<ContextPair> pair = find_or_add(registry, std::move(gl), cuda);
        pair->release_deferred();
        registry.deferred.release_current_groups();
        return pair;
    }

    ~ContextPair() {
        if (!listed_) return;
        {
            const std::lock_guard lock{registry_.mutex};
            ContextPair** link = &registry_.first;
            while (*link != this) link = &(*link)->next_;
            *link = next_;
        }
        if (drivers_are_gone() || group_->is_current()) return;
        or_report([&] { registry_.deferred.add(std::move(group_)); });
    }

    [[nodiscard]] ShareGroup& group() const { return *group_; }
    [[nodiscard]] const Gl& gl() const { return group_->gl(); }
    [[nodiscard]] const CudaContext& cuda() const { return cuda_; }
    [[nodiscard]] StreamEvents& stream_events() { return stream_events_; }

    /// `action` returns the words for the error, and is called only if there is one.
    template <class Action>
    void require_gl_current(const Action& action) const {
        if (!group_->is_current_quickly()) group_->fail_not_current(action());
    }

    template <class Action>
    void require_current(const Action& action) const {
        require_gl_current(action);
        if (!cuda_.is_current()) cuda_.fail_not_current(action());
    }

    /// Unregisters now if any GL context is current, and otherwise in a later glcu call.
    void unregister(cudaGraphicsResource_t handle, bool mapped) const noexcept {
        SpentRegistration spent{cuda_, handle, mapped};
        if (group_->any_context_is_current()) {
            static_cast<void>(spent.release());
        } else if (!drivers_are_gone()) {
            or_report([&] { registry_.deferred.add(spent); });
        }
    }

    /// Releases what earlier destructors had to put off. The share group must be current.
    void release_deferred() const noexcept {
        registry_.deferred.release_registrations();
        group_->delete_deferred();
    }

    /// For the destructor of an owner. A user's own CUDA context that is not current may have been
    /// destroyed, so glcu can neither enter it now nor keep it for later: that leak is final.
    void prepare_to_release(const Text& owner) const {
        if (group_->is_current()) release_deferred();
        if (cuda_.state() != CudaContext::State::unknown) return;
        report(Text{owner,
                    " was leaked, because its CUDA context is not current; make that context "
                    "current to destroy the owner"}
                   .str());
    }

private:
    struct Registry {
        std::mutex mutex;
        ContextPair* first = nullptr;
        DeferredReleases deferred;
    };

    static std::shared_ptr<ContextPair> find_or_add(Registry& registry, Gl gl,
                                                    const CudaContext& cuda) {
        std::shared_ptr<ContextPair> pair;  // Declared before the lock, which its destructor takes.
        const std::lock_guard lock{registry.mutex};
        for (const ContextPair* known = registry.first; known != nullptr && !pair;
             known = known->next_) {
            if (known->cuda_ == cuda && known->group_->is_current()) pair = known->self_.lock();
        }
        if (!pair) {
            pair.reset(new ContextPair{std::move(gl), cuda, registry});
            pair->self_ = pair;
            pair->next_ = std::exchange(registry.first, pair.get());
            pair->listed_ = true;
        }
        return pair;
    }

    ContextPair(Gl gl, const CudaContext& cuda, Registry& registry)
        : group_{std::make_unique<ShareGroup>(std::move(gl))}, cuda_{cuda}, registry_{registry} {}

    std::unique_ptr<ShareGroup> group_;
    CudaContext cuda_;
    StreamEvents stream_events_;
    Registry& registry_;
    bool listed_ = false;
    ContextPair* next_ = nullptr;
    std::weak_ptr<ContextPair> self_;
};

}  // namespace glcu::detail
