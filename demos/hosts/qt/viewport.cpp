#include "qt/viewport.hpp"

#include <QOpenGLContext>

#include <utility>

Viewport::Viewport(cudaStream_t stream, Painter painter, glcu::Route route)
    : stream_{stream}, painter_{std::move(painter)}, route_{route} {}

Viewport::~Viewport() { release(); }

/// No exception may pass through Qt's event loop.
template <class Work>
void Viewport::guarded(const Work& work) {
    try {
        work();
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
    }
    if (const GLenum error = glGetError()) qCritical("OpenGL error %#x", error);
}

void Viewport::initializeGL() {
    initializeOpenGLFunctions();
    context_ends_ =
        connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::release);
    guarded([&] {
        glGenTextures(1, &texture_);
        glGenFramebuffers(1, &framebuffer_);
        allocate();
        frame_.emplace(texture_, glcu::Options{glcu::Access::write_discard, route_});
    });
}

void Viewport::resizeGL(int /*width*/, int /*height*/) {
    if (frame_) guarded([&] { frame_->reallocate([&] { allocate(); }); });
}

void Viewport::paintGL() {
    if (!frame_) return;
    guarded([&] {
        glcu::ScopedMap mapped{stream_, *frame_};
        painter_(stream_, mapped.surface(*frame_));
        mapped.unmap();

        const int3 size = frame_->extent();
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
        glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_,
                               0);
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, defaultFramebufferObject());
    });
}

void Viewport::allocate() {
    const QSize pixels = (size() * devicePixelRatio()).expandedTo({1, 1});
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels.width(), pixels.height(), 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
}

void Viewport::release() {
    // The base class's destructor destroys the context, and must not call back into this class.
    if (!disconnect(context_ends_)) return;
    makeCurrent();
    guarded([&] {
        frame_.reset();  // Destroy the owner before its texture, with the context current.
        glDeleteFramebuffers(1, &framebuffer_);
        glDeleteTextures(1, &texture_);
    });
    doneCurrent();
}
