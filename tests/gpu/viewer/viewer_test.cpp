// The viewer on device memory: its kernels against plain counts and against the CPU's pictures, and
// how it shares the caller's stream and contexts.

#include "common/cuda.hpp"
#include "gpu/viewer/kernels.hpp"
#include "support/checks.hpp"
#include "support/interop_test.hpp"
#include "unit/common/process.hpp"
#include "unit/viewer/endings.hpp"
#include "unit/viewer/gallery.hpp"
#include "unit/viewer/samples.hpp"
#include "viewer/session/session.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define EGL_NO_X11
#include <EGL/egl.h>

#include <atomic>
#include <iostream>
#include <memory>
#include <thread>

namespace glcu::test {
namespace {

using demo::DeviceArray;
using viewer::Kind;

class GpuViewer : public InteropTest {
protected:
    template <class T>
    T* on_device(const std::vector<T>& values) {
        const demo::Stream own;
        return reinterpret_cast<T*>(
            arrays_.emplace_back(own, std::as_bytes(std::span{values})).data());
    }

    template <class T>
    void check_type() {
        constexpr int3 extent{211, 101, 33};
        std::vector<double> values = whole_numbers(211 * 101 * 33);
        if constexpr (!std::is_integral_v<T>) {
            values[77] = values.back() = not_a_number;
            values[400'001] = -infinity;
        }
        std::vector<T> typed;
        typed.reserve(values.size());
        for (const double value : values)
            typed.push_back(static_cast<T>(static_cast<float>(value)));
        const T* const data = on_device(typed);
        Viewer viewer{"types", windowless};
        viewer.show_volume(stream(), planar(data, extent, 1));
        expect_statistics(viewer.statistics(), values);
        viewer.show_image(stream(), interleaved(data, {211, 101, 11}, 3).flipped(),
                          {.range = ValueRange{0, 101}});
        expect_statistics(viewer.statistics(), values);
    }

    struct Seen {
        demo::Image picture;
        std::string readout;
    };

    /// Returns the picture, and what the pointer would read at a place in it.
    Seen look(const viewer::Source& source, const ShowOptions& options, glm::vec2 pointer) const {
        viewer::Session session{"look", windowless};
        session.show(stream(), source, options);
        Seen seen;
        session.with_newest_frames([&](viewer::Stage& stage) {
            const std::vector<std::byte> png = stage.png();
            seen.picture = demo::decode_image(
                {reinterpret_cast<const char*>(png.data()), png.size()}, "png()");
            viewer::Workspace& workspace = stage.workspace();
            workspace.handle({viewer::Input::Type::move, pointer + glm::vec2{0, heading}});
            std::ignore = workspace.draw_panes(stage.gl(), seen.picture.size, true);
            seen.readout = workspace.status().readout;
        });
        return seen;
    }

    /// `describe` returns the source for a pointer to the values.
    template <class Describe>
    void expect_as_on_host(const std::vector<float>& values, Describe describe,
                           const ShowOptions& options, double tolerance, glm::vec2 pointer,
                           const std::string& readout) {
        const Seen host = look(describe(values.data()), options, pointer);
        const Seen device = look(describe(on_device(values)), options, pointer);
        EXPECT_LE(demo::test::difference(device.picture, host.picture), tolerance);
        EXPECT_GT(demo::test::find_subject(device.picture).share, 0.05);
        EXPECT_TRUE(mentions(device.readout, {readout}));
        EXPECT_EQ(device.readout, host.readout);
        EXPECT_NEAR(static_cast<double>(count_magenta(device.picture)),
                    static_cast<double>(count_magenta(host.picture)), 20.0);
    }

    /// Fills and shows many frames while another thread reads them. Returns how many of those did
    /// not hold exactly what was queued before their call.
    int count_wrong_frames(cudaStream_t filling) const {
        constexpr int3 extent{256, 256, 256};
        const DeviceArray<float> values{1U << 24U};
        Viewer viewer{"frames", windowless};
        const auto step = [&](int frame) {
            queue_fill(filling, values.data(), values.size(), static_cast<float>(frame));
            viewer.show_volume(stream(), planar(values.data(), extent, 1));
        };
        step(1);
        int wrong = 0;
        std::atomic<int> checked = 0;
        std::jthread reader{[&](const std::stop_token& stop) {
            for (; !stop.stop_requested(); ++checked) {
                const ArrayStatistics found = viewer.statistics();
                if (found.min != found.max || found.max != static_cast<double>(found.frame))
                    ++wrong;
            }
        }};
        for (int frame = 2; checked < 30; ++frame) step(frame);
        reader = {};
        EXPECT_TRUE(succeeds(cudaDeviceSynchronize()));
        return wrong;
    }

private:
    std::vector<DeviceArray<std::byte>> arrays_;
};

TEST_F(GpuViewer, MeasuresEveryElementType) {
    check_type<std::uint8_t>();
    check_type<std::int8_t>();
    check_type<std::uint16_t>();
    check_type<std::int16_t>();
    check_type<std::uint32_t>();
    check_type<std::int32_t>();
    check_type<__half>();
    check_type<__nv_bfloat16>();
    check_type<float>();
    check_type<double>();
}

TEST_F(GpuViewer, DrawsEachPixelOfAnImageExactly) {
    std::vector<std::uint8_t> bytes(3 * picture_side * picture_side);
    for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = static_cast<std::uint8_t>(i * 7 % 251);
    Viewer viewer{"exact", windowless};
    viewer.show_image(stream(), interleaved(on_device(bytes), {picture_side, picture_side, 1}, 3));
    std::vector<std::uint8_t> drawn;
    for (const demo::Rgba p : picture_of(viewer).pixels) drawn.insert(drawn.end(), {p.r, p.g, p.b});
    EXPECT_TRUE(same_bytes(std::as_bytes(std::span{drawn}), std::as_bytes(std::span{bytes})));
}

TEST_F(GpuViewer, ImagesMatchTheCpu) {
    std::vector<float> values = soft_ball(64, {32, 32, 32}, 50);
    values[1000] = not_a_number;
    for (const int channels : {1, 4}) {
        expect_as_on_host(
            values,
            [&](const float* data) {
                return viewer::Source{Kind::image, planar(data, {64, 64, 64 / channels}, channels)};
            },
            {.colors = ColorMap::ember}, 0.1, {10, 10}, "image 0");
    }
}

TEST_F(GpuViewer, VolumesMatchTheCpu) {
    std::vector<float> values = soft_ball(45, {22, 22, 22}, 30);
    values[(((43 * 45) + 2) * 45) + 2] = not_a_number;
    for (const int depth : {45, 1}) {
        for (const auto& [name, view] : viewer::view_names) {
            SCOPED_TRACE(name + " of depth " + std::to_string(depth));
            const auto describe = [&](const float* data) {
                return viewer::Source{Kind::volume, planar(data + (depth == 1 ? 22 * 45 * 45 : 0),
                                                           {45, 45, depth}, 1)};
            };
            const float at = view == VolumeView::slices && depth > 1 ? 50.0F : 100.0F;
            expect_as_on_host(values, describe,
                              {.view = view, .level = 0.3, .yaw = 0.0F, .pitch = 0.0F}, 1.0,
                              {at, at}, "x 22  y 22");
        }
    }
}

TEST_F(GpuViewer, AnIsosurfaceNearOrBeyondTheEndsOfTheRangeMatchesTheCpu) {
    const auto describe = [](const float* data) {
        return viewer::Source{Kind::volume, planar(data, {45, 45, 45}, 1)};
    };
    for (const ValueRange range : {ValueRange{0, 1e4}, ValueRange{0, 0.1}, ValueRange{0.9, 1}}) {
        SCOPED_TRACE(range.high);
        expect_as_on_host(soft_ball(45, {22, 22, 22}, 30), describe,
                          {.range = range,
                           .colors = ColorMap::spectrum,
                           .view = VolumeView::isosurface,
                           .level = 0.3,
                           .yaw = 0.0F,
                           .pitch = 0.0F},
                          1.0, {100, 100}, "x 22  y 22");
    }
}

TEST_F(GpuViewer, PointsMatchTheCpu) {
    std::vector<float> values{0, 0, 1.5F, 7, 0, 0, -1.5F, not_a_number};
    for (int i = 0; i < 5000; ++i) {
        const auto t = static_cast<float>(i);
        values.insert(values.end(), {std::sin(t), std::sin(1.37F * t), std::sin(0.61F * t), t});
    }
    const auto describe = [](const float* data) {
        return viewer::Source{Kind::points, interleaved(data, {5002, 1, 1}, 4),
                              Pixels<const float>{data + 3, {5002, 1, 1}, 1, {4}}};
    };
    expect_as_on_host(values, describe, {.yaw = 0.0F, .pitch = 0.0F}, 0.5, {100, 100},
                      "point 0 at (0, 0, 1.5)  =  7");
}

TEST_F(GpuViewer, ConcurrentCopyRunsAtItsPlaceInTheStream) {
    void* flag = nullptr;
    ASSERT_TRUE(succeeds(cudaMallocHost(&flag, sizeof(int))));
    const std::unique_ptr<void, decltype(&cudaFreeHost)> owner{flag, cudaFreeHost};
    volatile int& open = *static_cast<volatile int*>(flag);
    const DeviceArray<float> values{64 * 64};
    const auto image = planar(values.data(), {64, 64, 1}, 1);
    const demo::Stream other;
    Viewer viewer{"order", windowless};

    // The first use of each kernel loads it, which may wait for the device.
    open = 1;
    queue_gate(stream(), &open);
    queue_fill(stream(), values.data(), values.size(), 1);
    viewer.show_image(stream(), image);
    ASSERT_EQ(viewer.statistics().max, 1.0);

    open = 0;
    queue_gate(stream(), &open);
    queue_fill(stream(), values.data(), values.size(), 2);
    viewer.show_image(other.get(), image);
    EXPECT_EQ(viewer.statistics().max, 1.0) << "the control, on another stream, must miss the fill";

    viewer.show_image(stream(), image);
    queue_fill(stream(), values.data(), values.size(), 3);
    EXPECT_EQ(cudaStreamQuery(stream()), cudaErrorNotReady) << "a call waited for the stream";
    open = 1;
    const ArrayStatistics found = viewer.statistics();
    EXPECT_EQ(found.min, 2.0);
    EXPECT_EQ(found.max, 2.0);
}

TEST_F(GpuViewer, ConcurrentReaderSeesWholeFrames) {
    EXPECT_EQ(count_wrong_frames(stream()), 0);
    const demo::Stream other;
    EXPECT_GT(count_wrong_frames(other.get()), 0) << "the control, which fills on another stream";
}

TEST_F(GpuViewer, LeavesTheCallersContextsAndPendingErrorAlone) {
    const float* const data = on_device(soft_ball(16, {8, 8, 8}, 6));
    const detail::CudaContext cuda = detail::CudaContext::current();
    EGLContext gl = eglGetCurrentContext();
    ASSERT_NE(gl, EGL_NO_CONTEXT);
    ASSERT_EQ(cudaSetDevice(-1), cudaErrorInvalidDevice);
    {
        Viewer viewer{"contexts", {640, 480}};
        viewer.show_volume(stream(), planar(data, {16, 16, 16}, 1));
        EXPECT_FALSE(viewer.png().empty());
        EXPECT_EQ(cuda.state(), detail::CudaContext::State::current);
        EXPECT_EQ(eglGetCurrentContext(), gl);
    }
    EXPECT_EQ(cuda.state(), detail::CudaContext::State::current);
    EXPECT_EQ(eglGetCurrentContext(), gl);
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
}

TEST_F(GpuViewer, LeavesACaptureIntact) {
    float* const data = on_device(soft_ball(16, {8, 8, 8}, 6));
    const auto volume = planar(data, {16, 16, 16}, 1);
    const demo::Stream other;
    Viewer viewer{"capture", windowless};
    ASSERT_TRUE(succeeds(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeGlobal)));
    EXPECT_TRUE(refuses(Reason::stream_capturing, {"captured"},
                        [&] { viewer.show_volume(stream(), volume); }));
    viewer.show_volume(other.get(), volume);
    EXPECT_EQ(viewer.statistics().max, 1.0);
    cudaGraph_t graph = nullptr;
    ASSERT_TRUE(succeeds(cudaStreamEndCapture(stream(), &graph)));
    EXPECT_TRUE(succeeds(cudaGraphDestroy(graph)));
}

TEST_F(GpuViewer, RefusesMemoryThatKernelsCannotRead) {
    const std::vector<float> host(12);
    const float* const data = on_device(host);
    Viewer viewer{"memory", windowless};
    EXPECT_TRUE(refuses(Reason::out_of_range, {"outside device memory"}, [&] {
        viewer.show_image(stream(),
                          Pixels<const float>{data, {2, 2, 1}, 1, {1, std::ptrdiff_t{1} << 44U}});
    }));
    EXPECT_TRUE(refuses(Reason::host_pointer, {"both"}, [&] {
        viewer.show_points(stream(), interleaved(data, {4, 1, 1}, 3),
                           planar(host.data(), {4, 1, 1}, 1));
    }));
}

/// This has a window if there is a display.
TEST_F(GpuViewer, FollowsALoopWhoseArrayGrows) {
    const DeviceArray<float> values{1U << 21U};
    Viewer viewer{"loop", {640, 480}};
    std::cout << (viewer.is_open() ? "With a window\n" : "Without a window\n");
    constexpr int frames = 2000;
    for (int frame = 1; frame <= frames; ++frame) {
        queue_fill(stream(), values.data(), values.size(), static_cast<float>(frame));
        viewer.show_volume(stream(), planar(values.data(), {128, 128, 8 + (frame / 500 * 30)}, 1),
                           {.force = frame == frames});
    }
    const ArrayStatistics found = viewer.statistics();
    EXPECT_EQ(found.min, frames);
    EXPECT_EQ(found.histogram.back(), values.size());
    EXPECT_GT(demo::test::find_subject(whole_png(viewer)).share, 0.1);
    EXPECT_TRUE(!viewer.is_open() ||
                eventually([&] { return viewer.status().window_updates > 0; }));
}

TEST_F(GpuViewer, ReactionGrowsACoral) {
    const demo::test::ScratchFolder folder;
    const auto outcome = demo::test::run_in(folder, "glcu-reaction");
    ASSERT_EQ(outcome.exit_code, 0) << outcome.errors;
    const demo::Image image = demo::read_image(folder / "glcu-reaction.png");
    EXPECT_EQ(image.size.width, 1280) << outcome.output;
    EXPECT_GT(demo::test::find_subject(image).share, 0.05);
}

/// These come last, because they replace DISPLAY.
class GpuViewerWindow : public GpuViewer {
protected:
    void SetUp() override {
        GpuViewer::SetUp();
        if (!ready()) return;
        const demo::test::ScratchFolder folder;
        if (demo::test::run_in(folder, "command -v Xvfb").exit_code != 0) GTEST_SKIP() << "no Xvfb";
    }
};

TEST_F(GpuViewerWindow, SurvivesAResetOfTheDevice) { expect_to_survive_a_reset(); }

TEST_F(GpuViewerWindow, StopsBeforeTheDriversAtExit) { expect_clean_exits(); }

TEST_F(GpuViewerWindow, ShowsDeviceMemory) {
    expect_gallery_on_screen(stream(), on_device(gallery_values()), "window-gpu");
}

}  // namespace
}  // namespace glcu::test
