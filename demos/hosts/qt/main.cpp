// Shows a Viewport, resizes it, moves it between windows and destroys it, on each route.

#include <QApplication>
#include <QEventLoop>
#include <QImage>
#include <QOpenGLContext>
#include <QPointer>
#include <QTimer>

// These must compile under Qt's macros: slots, signals and emit.
#include <glcu/swap_chain.hpp>
#include <glcu/worker.hpp>

#include "common/checks.hpp"
#include "qt/viewport.hpp"

namespace {

void on_qt_message(QtMsgType type, const QMessageLogContext& /*place*/, const QString& text) {
    if (type == QtCriticalMsg) return host::fail(text.toStdString());
    std::printf("Qt: %s\n", qPrintable(text));
}

host::Picture picture_of(const QImage& grabbed) {
    const QImage image = grabbed.convertToFormat(QImage::Format_RGBA8888);
    host::Picture picture;
    for (int y = image.height() - 1; y >= 0; --y) {
        const auto* row = reinterpret_cast<const uchar4*>(image.constScanLine(y));
        picture.insert(picture.end(), row, row + image.width());
    }
    return picture;
}

bool reaches_screen(Viewport& viewport) {
    constexpr int patience_ms = 5000;
    QEventLoop loop;
    QObject::connect(&viewport, &Viewport::frameSwapped, &loop, &QEventLoop::quit);
    QTimer::singleShot(patience_ms, &loop, [&] { loop.exit(1); });
    viewport.update();
    return loop.exec() == 0;
}

void live_through(glcu::Route route, const char* route_name) {
    const host::Stream stream;
    int frame = 0;
    const auto paint = [&](cudaStream_t on, glcu::Surface2D<uchar4> surface) {
        const auto picture = host::test_picture(surface.extent().x, surface.extent().y, frame);
        glcu::copy(on, glcu::Span<const uchar4>{picture.data(), picture.size()}, surface);
    };
    QWidget windows[2];
    for (QWidget& window : windows) window.resize(320, 240);
    auto* viewport = new Viewport{stream.get(), paint, route};

    const auto check = [&](const char* step) {
        ++frame;
        host::expect(reaches_screen(*viewport), "Qt showed no frame");
        const QSize size = viewport->size() * viewport->devicePixelRatio();
        std::printf("%s route, %s: %d x %d\n", route_name, step, size.width(), size.height());
        host::expect_same(picture_of(viewport->grabFramebuffer()),
                          host::test_picture(size.width(), size.height(), frame), step);
    };
    const auto move_to = [&](QWidget& window) {
        const QPointer<QOpenGLContext> before = viewport->context();
        viewport->setParent(&window);
        viewport->show();
        window.show();
        check("in another window");
        host::expect(before.isNull(), "Qt kept the context, so its end was not tested");
    };

    for (const int index : {0, 1, 0}) {
        move_to(windows[index]);
        for (const QSize size : {QSize{301, 203}, QSize{33, 17 + index}}) {
            viewport->resize(size);
            check("resized");
        }
    }
    viewport->makeCurrent();
    std::printf("drawn by %s\n", viewport->context()->functions()->glGetString(GL_RENDERER));
    viewport->doneCurrent();
    delete viewport;

    // This viewport is destroyed together with its window.
    viewport = new Viewport{stream.get(), paint, route};
    move_to(windows[1]);
}

}  // namespace

int main(int argc, char** argv) {
    return host::run([&] {
        glcu::set_message_handler(host::fail);
        qInstallMessageHandler(on_qt_message);

        QSurfaceFormat format;
        format.setVersion(4, 5);
        format.setProfile(QSurfaceFormat::CoreProfile);
        QSurfaceFormat::setDefaultFormat(format);
        const QApplication application{argc, argv};

        live_through(glcu::Route::direct, "direct");
        live_through(glcu::Route::copy, "copy");
    });
}
