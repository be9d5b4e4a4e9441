#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <utility>
#include <vector>

#include "glcu/detail/base/non_movable.hpp"
#include "glcu/detail/base/shutdown.hpp"
#include "glcu/detail/gl/features.hpp"

namespace glcu::detail {

/// Recognises the GL share group that was current when this was made, and deletes glcu's own
/// objects in it.
///
/// GL gives share groups no names and recycles context handles, so this leaves an unused sampler
/// object with a unique label in the group. A sync object would not do, because NVIDIA's driver
/// shows those to every context of the process.
class ShareGroup : NonMovable {
public:
    /// Deletes the GL object that has this name, or this address if it is a sync object.
    using Deleter = void (*)(const Gl&, std::uintptr_t);

    /// The base of what other parts of glcu keep with a group, such as compiled programs.
    struct Cache : NonMovable {
        virtual ~Cache() = default;
    };
    enum class CacheSlot { shaders, pack_scratch };

    explicit ShareGroup(Gl gl) : gl_{std::move(gl)} {
        gl_.features = find_features(gl_);
        std::snprintf(label_.data(), label_.size(), "glcu %p %llx", static_cast<void*>(this),
                      static_cast<unsigned long long>(now_nanoseconds()));
        create_mark();
        gl_.ObjectLabel(gl::sampler, mark_, -1, label_.data());
        if (!has_mark()) fail_lost_gl_context("use OpenGL");
    }

    ~ShareGroup() {
        for (const Cache* cache : caches_) delete cache;
        if (!is_current()) return;
        delete_deferred();
        gl_.DeleteSamplers(1, &mark_);
    }

    [[nodiscard]] const Gl& gl() const { return gl_; }

    /// Makes the slot's cache when it is first asked for. The group must be current.
    template <class Kept>
    Kept& cache(CacheSlot slot) {
        const std::lock_guard lock{cache_mutex_};
        Cache*& kept = caches_[static_cast<size_t>(slot)];
        if (kept == nullptr) kept = new Kept{*this};
        return static_cast<Kept&>(*kept);
    }

    /// Whether the thread has a GL context at all, of this group or another.
    [[nodiscard]] bool any_context_is_current() const noexcept {
        return !drivers_are_gone() && gl_.has_current_context();
    }

    /// This makes no GL call without a context, so destructors can use it.
    [[nodiscard]] bool is_current() const noexcept {
        return any_context_is_current() && has_mark();
    }

    /// is_current() for maps and unmaps. It skips asking EGL, which would cost more than all the
    /// other checks together.
    [[nodiscard]] bool is_current_quickly() const noexcept {
        return gl_calls_need_no_context ? !drivers_are_gone() && has_mark() : is_current();
    }

    [[noreturn]] void fail_not_current(const Text& action) const {
        refuse_if_forked(action);
        if (!Gl::find().has_current_context()) fail_without_gl_context(action);
        if (is_lost()) fail_lost_gl_context(action);
        fail(Reason::wrong_share_group,
             {"cannot ", action,
              ": the current OpenGL context is outside its share group; make current the context "
              "in which it was registered, or one that shares with it"});
    }

    /// Whether the current context reports a GPU reset.
    [[nodiscard]] bool is_lost() const {
        return !drivers_are_gone() && gl_.features.has_reset_status &&
               gl_.GetGraphicsResetStatus() != 0;
    }

    /// Deletes an object now if the group is current, and otherwise in a later delete_deferred().
    /// If the group is destroyed first, the object is destroyed with it.
    void delete_object(Deleter deleter, std::uintptr_t object) noexcept {
        if (is_current()) {
            deleter(gl_, object);
        } else if (!drivers_are_gone()) {
            or_report([&] {
                const std::lock_guard lock{mutex_};
                deferred_.push_back({deleter, object});
                has_deferred_ = true;
            });
        }
    }

    [[nodiscard]] bool has_deferred() const noexcept {
        return has_deferred_.load(std::memory_order_relaxed);
    }

    /// The group must be current.
    void delete_deferred() noexcept {
        if (!has_deferred()) return;
        const std::lock_guard lock{mutex_};
        for (const Deferred& entry : deferred_) entry.deleter(gl_, entry.object);
        deferred_.clear();
        has_deferred_ = false;
    }

private:
    using Label = std::array<char, 48>;

    struct Deferred {
        Deleter deleter;
        std::uintptr_t object;
    };

    /// A name from glGenSamplers cannot be labelled before it has been bound.
    void create_mark() {
        if (!gl_.features.is_es) {
            gl_.CreateSamplers(1, &mark_);
            return;
        }
        const auto unit = static_cast<unsigned>(gl_.integer(gl::active_texture)) - gl::texture0;
        const auto previous = static_cast<GlName>(gl_.integer(gl::sampler_binding));
        gl_.GenSamplers(1, &mark_);
        gl_.BindSampler(unit, mark_);
        gl_.BindSampler(unit, gl_.IsSampler(previous) != 0 ? previous : 0);
    }

    [[nodiscard]] bool has_mark() const noexcept {
        if (gl_.IsSampler(mark_) == 0) return false;
        Label label{};
        gl_.GetObjectLabel(gl::sampler, mark_, static_cast<int>(label.size()), nullptr,
                           label.data());
        return std::strcmp(label.data(), label_.data()) == 0;
    }

    Gl gl_;
    GlName mark_ = 0;
    Label label_{};
    std::mutex mutex_;
    std::vector<Deferred> deferred_;
    std::atomic<bool> has_deferred_{false};
    std::mutex cache_mutex_;
    Cache* caches_[2] = {};  ///< Owned.
};

}  // namespace glcu::detail
