// The viewer's CUDA calls, on the stand-in. No kernel runs; see stand_in_kernels.cpp.

#include "common/cuda.hpp"
#include "common/egl_context.hpp"
#include "fake_cuda/fake_cuda.hpp"
#include "support/checks.hpp"
#include "support/message_log.hpp"
#include "unit/viewer/endings.hpp"
#include "unit/viewer/gallery.hpp"
#include "unit/viewer/samples.hpp"
#include "viewer/session/inbox.hpp"

#include <ctime>
#include <optional>

namespace glcu::test {
namespace {

class ViewerOnStandIn : public testing::Test {
protected:
    void SetUp() override {
        before_ = fake_cuda::live();
        viewer.emplace("stand-in", windowless);
    }

    void TearDown() override {
        viewer.reset();
        fake_cuda::configure({});
        EXPECT_EQ(fake_cuda::take_violations(), std::vector<std::string>{});
        EXPECT_EQ(fake_cuda::live(), before_) << fake_cuda::describe(fake_cuda::live());
    }

    /// Sets every element to a value whose bytes are all `byte`.
    void queue_fill(int byte) const {
        ASSERT_TRUE(succeeds(cudaMemsetAsync(device.data(), byte, 4096, stream.get())));
    }

    [[nodiscard]] AnyPixels bytes() const {
        return planar(device.data(), ElementType::uint8, {64, 64, 1}, 1);
    }

    std::vector<float> host = soft_ball(12, {5, 4, 3}, 20);
    demo::Stream stream;
    demo::DeviceArray<float> device{stream, host};
    std::optional<Viewer> viewer;

private:
    demo::EglContext gl_{{}};  ///< It loads the GL functions that the stand-in calls.
    fake_cuda::Live before_;
};

TEST_F(ViewerOnStandIn, DrawsDeviceMemoryAsItDrawsHostMemory) {
    const auto pictures = [&](const float* data) {
        viewer->show_image(stream.get(), interleaved(data, {12, 12, 4}, 3));
        std::vector<demo::Rgba> both = picture_of(*viewer).pixels;
        viewer->show_points(stream.get(), planar(data, {500, 1, 1}, 3),
                            planar(data, {500, 1, 1}, 1));
        std::ranges::copy(picture_of(*viewer).pixels, std::back_inserter(both));
        return both;
    };
    EXPECT_TRUE(pictures(device.data()) == pictures(host.data()));
}

TEST_F(ViewerOnStandIn, TakesTheCopyRouteIfGlIsOnAnotherGpu) {
    const MessageLog log;
    fake_cuda::configure({.gl_device = 1});
    fake_cuda::take_activity();
    viewer->show_image(stream.get(), planar(device.data(), {12, 12, 12}, 1));
    const demo::Image copied = picture_of(*viewer);
    EXPECT_EQ(fake_cuda::take_activity().map_calls, 0U);
    viewer->show_image(stream.get(), planar(host.data(), {12, 12, 12}, 1));
    EXPECT_TRUE(copied.pixels == picture_of(*viewer).pixels);
}

TEST_F(ViewerOnStandIn, HandsAllPanesOverAtOnce) {
    for (const int3 extent : {int3{12, 12, 1}, int3{12, 12, 12}, int3{1, 1, 1}}) {
        for (const char* name : {"first", "second"}) {
            viewer->show_volume(stream.get(), planar(device.data(), extent, 1), {.name = name});
        }
        fake_cuda::take_activity();
        EXPECT_GT(demo::test::find_subject(whole_png(*viewer)).share, 0.5);
        EXPECT_EQ(fake_cuda::take_activity().map_calls, 1U);
    }
}

TEST_F(ViewerOnStandIn, TheWindowShowsDeviceMemory) {
    const demo::DeviceArray<float> values{stream, gallery_values()};
    expect_gallery_on_screen(stream.get(), values.data(), "window-stand-in");
}

TEST_F(ViewerOnStandIn, CopiesAtItsPlaceInTheStreamAndDoesNotWait) {
    queue_fill(1);
    viewer->show_image(stream.get(), bytes());
    ASSERT_EQ(viewer->statistics().max, 1.0);

    const demo::Stream other;
    queue_fill(2);
    viewer->show_image(other.get(), bytes());
    EXPECT_EQ(viewer->statistics().max, 1.0)
        << "the control, on another stream, must miss the fill";

    fake_cuda::take_activity();
    viewer->show_image(stream.get(), bytes());
    queue_fill(3);
    EXPECT_EQ(fake_cuda::take_activity().waits, 0U);
    stream.synchronize();
    EXPECT_EQ(viewer->statistics().max, 2.0);
}

TEST_F(ViewerOnStandIn, RefusesAnotherDeviceACaptureAndAnOverrun) {
    const auto show = [&] { viewer->show_image(stream.get(), bytes()); };
    ASSERT_TRUE(succeeds(cudaSetDevice(1)));
    EXPECT_TRUE(refuses(Reason::wrong_cuda_context, {"cudaSetDevice(0)"}, show));
    ASSERT_TRUE(succeeds(cudaSetDevice(0)));

    ASSERT_TRUE(succeeds(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal)));
    EXPECT_TRUE(refuses(Reason::stream_capturing, {"captured"}, show));
    cudaGraph_t graph = nullptr;
    ASSERT_TRUE(succeeds(cudaStreamEndCapture(stream.get(), &graph)));
    ASSERT_TRUE(succeeds(cudaGraphDestroy(graph)));

    EXPECT_TRUE(refuses(Reason::out_of_range, {"outside device memory"}, [&] {
        viewer->show_image(stream.get(), Pixels<float>{device.data(), {2, 2, 1}, 1, {1, 1 << 30}});
    }));
}

TEST_F(ViewerOnStandIn, RecoversFromAFailureOfAnyCall) {
    const auto volume = planar(device.data(), {12, 12, 12}, 1);
    for (int calls = 0;; ++calls) {
        viewer.emplace("failing", ViewerOptions{64, 64, WindowMode::none});
        fake_cuda::inject_failure(calls, cudaErrorMemoryAllocation);
        bool shown = false;
        bool threw = false;
        try {
            viewer->show_volume(stream.get(), volume);
            shown = true;
            std::ignore = viewer->png();
        } catch (const Error&) {
            threw = true;
        }
        const std::string failed = fake_cuda::end_injection();
        if (failed.empty()) break;
        if (!threw) continue;
        SCOPED_TRACE(failed + ", call " + std::to_string(calls));
        if (!shown) viewer->show_volume(stream.get(), volume);
        ASSERT_EQ(viewer->statistics().max, 1.0);
        ASSERT_EQ(pixel_at(whole_png(*viewer), 32, 32).g, 255);
    }
}

TEST_F(ViewerOnStandIn, HoldsOneMailboxForArraysThatNobodyCollects) {
    const std::size_t before = fake_cuda::live().allocations;
    for (int rows = 1; rows <= 64; ++rows) {
        viewer->show_image(stream.get(), planar(device.data(), {27, rows, 1}, 1));
        ASSERT_EQ(fake_cuda::live().allocations, before + 1);
        if (rows > 32) viewer->show_image(stream.get(), planar(host.data(), {2, 2, 1}, 1));
    }
    EXPECT_EQ(viewer->statistics().frame, 96U);
    EXPECT_EQ(fake_cuda::live().allocations, before);
}

TEST_F(ViewerOnStandIn, AFrameKeepsItsOptionsWhileLaterCallsAreQueued) {
    const auto processor = viewer::make_cuda_processor([] {});
    viewer::Inbox inbox{"", {}};
    const auto post = [&](const char* orientation) {
        inbox.post(*processor, stream.get(), {viewer::Kind::volume, bytes()},
                   {.orientation = orientation});
    };
    const auto collect = [&] {
        viewer::Delivery delivery;
        std::jthread{[&] { delivery = inbox.collect().value_or(delivery); }}.join();
        return std::to_string(delivery.header.serial) + delivery.options.orientation;
    };
    post("RAS");
    post("LPS");  // The stand-in runs each copy when the next is queued.
    EXPECT_EQ(collect(), "1RAS");
    post("LPS");
    post("ASL");
    EXPECT_EQ(collect(), "3LPS");
    inbox.wait();
    EXPECT_EQ(collect(), "4ASL");
}

TEST_F(ViewerOnStandIn, TheWindowClosesWhileTheDeviceIsBusy) {
    const VirtualScreen screen;
    Viewer busy{"busy", {200, 200, WindowMode::required}};
    busy.show_image(stream.get(), bytes());
    std::ignore = busy.png();
    fake_cuda::configure({.queries_run_work = false});
    xdotool("mousemove 100 50 key c sleep 0.3");

    const std::clock_t start = std::clock();
    std::this_thread::sleep_for(std::chrono::milliseconds{400});
    EXPECT_LT(std::clock() - start, CLOCKS_PER_SEC / 10) << "a thread spins";
    xdotool("key Escape");
    EXPECT_TRUE(busy.wait_for(20.0));
    fake_cuda::configure({});
}

TEST_F(ViewerOnStandIn, ThrowsAFailureOfItsThreadOnce) {
    const VirtualScreen screen;
    Viewer failing{"failing", {200, 200, WindowMode::required}};
    queue_fill(1);
    failing.show_image(stream.get(), bytes());
    std::ignore = failing.png();
    fake_cuda::configure({.queries_run_work = false});
    xdotool("mousemove 100 50 key c sleep 0.3");
    // A call that only asks about the context may fail without harm, so this tries again.
    EXPECT_TRUE(eventually([&] {
        fake_cuda::inject_failure(0, cudaErrorMemoryAllocation);
        try {
            std::ignore = failing.wait_for(0.5);
        } catch (const Error&) {
            return true;
        }
        return false;
    }));
    fake_cuda::end_injection();
    fake_cuda::configure({});
    EXPECT_FALSE(failing.is_open());
    EXPECT_EQ(failing.statistics().max, 1.0);
}

TEST_F(ViewerOnStandIn, SurvivesAResetOfTheDevice) { expect_to_survive_a_reset(); }

TEST_F(ViewerOnStandIn, StopsBeforeTheDriversAtExit) { expect_clean_exits(); }

}  // namespace
}  // namespace glcu::test
