#pragma once

#include "glcu/detail/base/non_movable.hpp"
#include "glcu/detail/gl/functions.hpp"

namespace glcu::detail {

/// Hides the GL errors of a scope from glGetError and from debug output. It is for the few
/// questions that GL answers only by failing. An error that the user had left pending is raised
/// again afterwards.
class QuietErrors : NonMovable {
public:
    explicit QuietErrors(const Gl& gl)
        : gl_{gl}, pending_{gl.GetError()}, debugging_{gl.IsEnabled(gl::debug_output) != 0} {
        if (debugging_) gl_.Disable(gl::debug_output);
    }

    ~QuietErrors() {
        gl_.GetError();
        // GL has no call that sets the error, so each of these is invalid on purpose.
        GlName unused = 0;
        if (pending_ == gl::invalid_enum) {
            gl_.ActiveTexture(0);
        } else if (pending_ == gl::invalid_value) {
            gl_.GenSamplers(-1, &unused);
        } else if (pending_ != 0) {
            gl_.BindSampler(0, ~0U);  // GL_INVALID_OPERATION
        }
        if (debugging_) gl_.Enable(gl::debug_output);
    }

private:
    const Gl& gl_;
    gl::Enum pending_;
    bool debugging_;
};

}  // namespace glcu::detail
