#pragma once

#include <array>
#include <cstdio>
#include <cstring>

#include "glcu/detail/base/non_movable.hpp"
#include "glcu/detail/base/shutdown.hpp"
#include "glcu/detail/gl/functions.hpp"

namespace glcu::detail {

/// Recognises the GL share group that was current when it was made. GL gives share groups no name
/// and recycles context handles, so this leaves an unused sampler object with a unique label in the
/// group. A sync object would not do: NVIDIA's driver shows those to every context of the process.
class ShareGroup : NonMovable {
public:
    explicit ShareGroup(const Gl& gl) : gl_{gl} {
        std::snprintf(label_.data(), label_.size(), "glcu %p %llx", static_cast<void*>(this),
                      static_cast<unsigned long long>(now_nanoseconds()));
        gl_.create_samplers(1, &mark_);
        gl_.set_label(gl::sampler, mark_, -1, label_.data());
    }

    ~ShareGroup() {
        if (is_current()) gl_.delete_samplers(1, &mark_);
    }

    /// Makes no GL call without a context, so it suits destructors.
    [[nodiscard]] bool is_current() const noexcept {
        return !drivers_are_gone() && gl_.has_current_context() && has_mark();
    }

    /// The same for each map and unmap, where asking EGL would cost more than all other checks
    /// together.
    [[nodiscard]] bool is_current_quickly() const noexcept {
        return gl_calls_need_no_context ? !drivers_are_gone() && has_mark() : is_current();
    }

    [[noreturn]] static void fail_not_current(const Text& action) {
        if (!Gl::find().has_current_context()) fail_without_gl_context(action);
        fail(Reason::wrong_share_group,
             {"cannot ", action,
              ": the current OpenGL context is outside its share group; make current the context "
              "in which it was registered, or one that shares with it"});
    }

private:
    using Label = std::array<char, 48>;

    [[nodiscard]] bool has_mark() const noexcept {
        if (gl_.is_sampler(mark_) == 0) return false;
        Label label{};
        gl_.get_label(gl::sampler, mark_, static_cast<int>(label.size()), nullptr, label.data());
        return std::strcmp(label.data(), label_.data()) == 0;
    }

    const Gl& gl_;
    GlName mark_ = 0;
    Label label_{};
};

}  // namespace glcu::detail
