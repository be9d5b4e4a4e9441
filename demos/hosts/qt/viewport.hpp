#pragma once

#include <QOpenGLExtraFunctions>
#include <QOpenGLWidget>

#include <functional>
#include <glcu/glcu.hpp>
#include <optional>

/// A widget that shows what CUDA paints. It needs a QSurfaceFormat of OpenGL 4.5, and sends its
/// failures to qCritical.
class Viewport : public QOpenGLWidget, private QOpenGLExtraFunctions {
public:
    /// Queues work on the stream that writes every texel.
    using Painter = std::function<void(cudaStream_t, glcu::Surface2D<uchar4>)>;

    Viewport(cudaStream_t stream, Painter painter, glcu::Route route = glcu::Route::automatic);
    ~Viewport() override;

protected:
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;

private:
    template <class Work>
    void guarded(const Work& work);
    void allocate();
    void release();

    cudaStream_t stream_;
    Painter painter_;
    glcu::Route route_;

    // These belong to one context, and Qt creates a new one when the widget changes windows.
    QMetaObject::Connection context_ends_;
    GLuint texture_ = 0;
    GLuint framebuffer_ = 0;
    std::optional<glcu::Texture2D<uchar4>> frame_;
};
