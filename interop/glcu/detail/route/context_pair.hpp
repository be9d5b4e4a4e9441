#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "glcu/detail/cuda/context.hpp"
#include "glcu/detail/cuda/stream_events.hpp"
#include "glcu/detail/gl/share_group.hpp"

namespace glcu::detail {

/// A GL share group and a CUDA context: the pair to which an owner belongs. Owners of the same pair
/// share one ContextPair, so that a map checks it once however many resources it has.
class ContextPair : NonMovable {
public:
    /// The ContextPair of the contexts that are current. `action` is what fails if there are none.
    GLCU_LOCAL static std::shared_ptr<ContextPair> current(const Text& action) {
        Gl gl = require_gl(action);
        const CudaContext cuda = CudaContext::current();
        watch_for_shutdown();
        std::shared_ptr<ContextPair> contexts;  // Outlives the lock, which its destructor takes.
        Registry& registry = ContextPair::registry();
        const std::lock_guard lock{registry.mutex};
        for (const ContextPair* known = registry.first; known != nullptr && !contexts;
             known = known->next_) {
            if (known->cuda_ == cuda && known->group_.is_current()) contexts = known->self_.lock();
        }
        if (!contexts) {
            contexts.reset(new ContextPair{std::move(gl), cuda, registry});
            contexts->self_ = contexts;
            contexts->next_ = std::exchange(registry.first, contexts.get());
            contexts->listed_ = true;
        }
        return contexts;
    }

    ~ContextPair() {
        if (!listed_) return;
        const std::lock_guard lock{registry_.mutex};
        ContextPair** link = &registry_.first;
        while (*link != this) link = &(*link)->next_;
        *link = next_;
    }

    [[nodiscard]] const Gl& gl() const { return gl_; }
    [[nodiscard]] const CudaContext& cuda() const { return cuda_; }
    [[nodiscard]] bool gl_is_current() const noexcept { return group_.is_current(); }

    /// `action` is called for the message only.
    template <class Action>
    void require_gl_current(const Action& action) const {
        if (!group_.is_current_quickly()) ShareGroup::fail_not_current(action());
    }

    template <class Action>
    void require_current(const Action& action) const {
        require_gl_current(action);
        if (!cuda_.is_current()) cuda_.fail_not_current(action());
    }

    void mark_stream(cudaStream_t stream) { marks_.mark(cuda_, stream); }
    void wait_for_marked_streams() noexcept { marks_.wait(cuda_); }

    /// Says so where a destructor cannot release `object`.
    void report_if_unreachable(const Text& object) const {
        if (drivers_are_gone()) return;
        if (!gl_is_current()) {
            report(Text{object,
                        " was leaked, because its OpenGL share group is not current; destroy the "
                        "owner on a thread where it is, before the context goes"}
                       .str());
        } else if (cuda_.state() == CudaContext::State::unknown) {
            report(Text{object,
                        " was leaked, because its CUDA context is not current; make that context "
                        "current to destroy the owner"}
                       .str());
        }
    }

private:
    struct Registry {
        std::mutex mutex;
        ContextPair* first = nullptr;
    };

    GLCU_LOCAL static Registry& registry() {
        static Registry registry;
        return registry;
    }

    ContextPair(Gl gl, const CudaContext& cuda, Registry& registry)
        : gl_{std::move(gl)}, cuda_{cuda}, registry_{registry} {}

    Gl gl_;
    ShareGroup group_{gl_};
    CudaContext cuda_;
    StreamEvents marks_;
    Registry& registry_;
    bool listed_ = false;
    ContextPair* next_ = nullptr;
    std::weak_ptr<ContextPair> self_;
};

}  // namespace glcu::detail
