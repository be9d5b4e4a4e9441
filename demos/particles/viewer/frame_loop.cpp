#include "particles/viewer/frame_loop.hpp"

#include "common/display/panel.hpp"
#include "common/monitor/fence.hpp"
#include "particles/render/scene_renderer.hpp"

#include <cstdio>
#include <thread>

namespace demo::particles {
namespace {

constexpr int headless_frames = 200;

/// The ball follows a right-drag, and stays where it is released until the scene restarts.
void steer_ball(FrameRequest& request, const Window& window, const View& view, const Sphere& ball) {
    if (const auto pointer = window.right_drag()) {
        request.ball_target =
            point_under(view, {pointer->x, pointer->y}, request.ball_target.value_or(ball.centre));
    }
}

void print_summary(const Timings& timings, const Progress& progress, double seconds) {
    std::printf("Draw: median %.2f ms, 99th percentile %.2f ms\n", timings.draw.quantile(0.5),
                timings.draw.quantile(0.99));
    std::printf("Steps: %lld, %.1f a second, median %.3f ms\n",
                static_cast<long long>(progress.steps),
                static_cast<double>(progress.steps) / seconds, timings.step.quantile(0.5));
    std::printf("Alive: %zu particles\n", progress.count);
}

}  // namespace

void run_frame_loop(FrameLoop loop, Display& display, Engine& engine) {
    Controls& controls = loop.controls;
    Window* const window = display.window();
    const SceneRenderer renderer;
    std::unique_ptr<SplatWriter> splat_writer;
    std::optional<Panel> panel;
    if (window != nullptr) panel.emplace(*window, "Particles");

    Timings timings;
    Progress progress;
    const Stopwatch run_time;
    double run_seconds = 0.0;

    const auto draw = [&](const Frame& frame) {
        const View view =
            make_splat_view(frame.camera, frame.canvas.size(), controls.request.parameters.radius);
        if (window != nullptr) steer_ball(controls.request, *window, view, progress.ball);
        FrameRequest request = controls.request;
        if (controls.paused) request.steps = 0;

        const Snapshot snapshot = engine.advance(request);
        if (snapshot.progress.steps != progress.steps) {
            timings.step.add(snapshot.progress.step_seconds);
        }
        progress = snapshot.progress;

        if (controls.renderer == Renderer::splat) {
            if (!splat_writer) splat_writer = loop.make_splat_writer();
            // Splat before drawing anything, so that the GPU switches between CUDA and GL less
            // often.
            const GLuint splats = splat_writer->write(view, snapshot.vertices);
            renderer.begin(frame.canvas, view, progress.ball);
            renderer.draw_splats(splats);
        } else {
            renderer.begin(frame.canvas, view, progress.ball);
            renderer.draw_sprites(snapshot.vertices);
        }
        renderer.finish(frame.canvas);
    };

    display.run(
        [&](const Frame& frame) {
            if (loop.paced && window == nullptr) {
                std::this_thread::sleep_for(
                    std::chrono::duration<double>{frame.seconds - run_time.seconds()});
            }
            const Stopwatch watch;
            draw(frame);
            if (panel) {
                panel->draw(frame, [&] { show_widgets(controls, loop.setup, progress, timings); });
            }
            gl::finish();
            timings.draw.add(watch.seconds());
            run_seconds = run_time.seconds();
        },
        headless_frames);
    print_summary(timings, progress, run_seconds);
}

}  // namespace demo::particles
