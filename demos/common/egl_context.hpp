#pragma once

#include <glad/gl.h>

#include <memory>
#include <optional>

namespace demo {

class EglContext;

struct GlVersion {
    int major = 4;
    int minor = 5;
    bool es = false;
};

/// OpenGL 4.5, unless the environment variable GLCU_GL_VERSION names another, such as "3.3". The
/// tests use that to run in the contexts that older programs ask for.
GlVersion default_gl_version();

struct EglOptions {
    /// Prefer the GPU that CUDA knows by this ordinal.
    std::optional<int> cuda_device;
    /// Join this context's share group, on its device.
    const EglContext* share = nullptr;
    /// Take the compatibility profile, as many toolkits do by default.
    bool compatibility = false;
    GlVersion version = default_gl_version();
};

/// An OpenGL context that needs no display and has no default framebuffer.
/// Any number may live at once, and they may be destroyed in any order.
class EglContext {
public:
    /// Makes the new context current and loads the GL functions. Without a match for
    /// `cuda_device` it takes the first device that offers the version. Throws `Unavailable` if
    /// none does.
    explicit EglContext(const EglOptions& options = {});
    EglContext(EglContext&& other) noexcept;
    EglContext& operator=(EglContext&& other) noexcept;
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext();

    /// Throws `Unavailable` if another thread has the context.
    void make_current() const;

    /// Leaves the calling thread without a current context.
    static void release() noexcept;

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace demo
