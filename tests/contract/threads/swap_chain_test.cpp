#include <atomic>
#include <string_view>
#include <thread>
#include <vector>

#include <glcu/swap_chain.hpp>
#include <glcu/worker.hpp>

#include "contract/cuda_context.hpp"

namespace glcu::test {
namespace {

using Chain = SwapChain<int, char>;
constexpr std::size_t capacity = 100;

/// Publishes `count` elements whose bytes are all `value`, if a frame is free.
bool produce(Chain& chain, cudaStream_t stream, int value, std::size_t count = capacity) {
    auto frame = chain.try_acquire(stream);
    if (!frame) return false;
    cudaMemsetAsync(frame->span<0>().data(), value, count * sizeof(int), stream);
    cudaMemsetAsync(frame->span<1>().data(), value, count, stream);
    frame->publish(count);
    return true;
}

testing::AssertionResult holds(const Chain::Latest& frame, int value) {
    Bytes seen = read_buffer(frame.gl_name<0>());
    seen.resize(frame.count * sizeof(int));
    const Bytes chars = read_buffer(frame.gl_name<1>());
    seen.insert(seen.end(), chars.begin(),
                chars.begin() + static_cast<std::ptrdiff_t>(frame.count));
    return same_bytes(seen, Bytes(seen.size(), static_cast<std::byte>(value)));
}

class SwapChains : public RouteTest {
protected:
    void TearDown() override {
        set_gl_loader(nullptr);
        RouteTest::TearDown();
    }

    Chain make(std::optional<int> device = {}) {
        Chain chain{capacity, {.route = GetParam(), .producer_device = device}};
        messages().take();
        return chain;
    }

    /// Shows `frames` frames that a worker on `device` makes as fast as it can.
    void stream_frames(int device, std::uint64_t frames) {
        Chain chain = make(device);
        EXPECT_EQ(chain.device(), device);
        std::atomic<bool> stop = false;
        Worker worker{device};
        auto producer = worker.submit([&](cudaStream_t own) {
            for (int serial = 1; !stop; std::this_thread::yield())
                serial += produce(chain, own, serial % 256) ? 1 : 0;
        });
        std::uint64_t last = 0;
        for (std::uint64_t shown = 0; shown < frames && producer.wait_for(std::chrono::microseconds{
                                                            50}) == std::future_status::timeout;) {
            const auto frame = chain.latest();
            if (!frame) continue;
            EXPECT_GE(frame->serial, last);
            const auto whole = holds(*frame, static_cast<int>(frame->serial % 256));
            EXPECT_TRUE(whole);
            if (!whole) break;
            shown += std::exchange(last, frame->serial) != frame->serial ? 1U : 0U;
        }
        stop = true;
        producer.get();
    }
};
INSTANTIATE_TEST_SUITE_P(On, SwapChains, testing::Values(Route::automatic, Route::copy),
                         route_name);

TEST_P(SwapChains, GiveTheNewestWholeFrame) {
    Chain chain = make();
    EXPECT_FALSE(chain.latest());
    for (int value = 1; value <= 9; ++value) ASSERT_TRUE(produce(chain, stream(), value, 40));
    auto unpublished = chain.try_acquire(stream());
    for (int repeat = 0; repeat < 2; ++repeat) {
        const auto frame = chain.latest();
        ASSERT_TRUE(frame);
        EXPECT_EQ(frame->serial, 9U);
        EXPECT_EQ(frame->count, 40U);
        EXPECT_TRUE(holds(*frame, 9));
    }
    unpublished->publish(0);
    EXPECT_EQ(chain.latest()->count, 0U);
}

TEST_P(SwapChains, TakeAbandonedFramesBack) {
    Chain chain = make();
    for (int round = 0; round < 2; ++round) {
        std::vector<Chain::Frame> held;
        while (auto frame = chain.try_acquire(stream())) held.push_back(std::move(*frame));
        EXPECT_EQ(held.size(), 4U);
    }
    EXPECT_FALSE(chain.latest());
}

TEST_P(SwapChains, KeepAFrameUntilGlsFencePasses) {
    static bool gl_is_busy = true;
    gl_is_busy = true;
    set_gl_loader([find = detail::current_window_system().find_function](const char* name) {
        const PFNGLCLIENTWAITSYNCPROC wait = [](GLsync sync, GLbitfield flags, GLuint64 time) {
            return gl_is_busy ? GLenum{GL_TIMEOUT_EXPIRED} : glClientWaitSync(sync, flags, time);
        };
        return std::string_view{name} == "glClientWaitSync" ? reinterpret_cast<void*>(wait)
                                                            : find(name);
    });
    Chain chain = make();
    std::vector<Chain::Latest> drawn;
    while (drawn.size() < 9 && produce(chain, stream(), static_cast<int>(drawn.size())))
        drawn.push_back(*chain.latest());
    ASSERT_EQ(drawn.size(), 4U);
    for (int value = 0; const Chain::Latest& frame : drawn) EXPECT_TRUE(holds(frame, value++));

    gl_is_busy = false;
    glFinish();
    EXPECT_EQ(chain.latest()->serial, 4U);
    EXPECT_TRUE(produce(chain, stream(), 5));
}

TEST_P(SwapChains, CarryFramesFromAWorkerWithoutGl) { stream_frames(0, 100); }

// The fake runtime has two devices, and GL runs on the first.
TEST_P(SwapChains, CarryFramesFromTheLastDevice) {
    int devices = 0;
    ASSERT_TRUE(succeeds(cudaGetDeviceCount(&devices)));
    const DecoderContext decoder;
    CUcontext before = current_cuda_context();
    stream_frames(devices - 1, 20);
    EXPECT_EQ(current_cuda_context(), before);
}

TEST_P(SwapChains, RefuseMisuse) {
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"hold 0"}, [] { const Chain chain{0}; }));
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"2 frames"},
                        [] { const Chain chain{1, {.frames = 1}}; }));
    EXPECT_TRUE(refuses(Reason::no_cuda_device, {"device 99"}, [&] { make(99); }));

    Chain chain = make();
    auto frame = chain.try_acquire(stream());
    EXPECT_TRUE(
        refuses(Reason::out_of_capacity, {"101", "100"}, [&] { frame->publish(capacity + 1); }));
    frame->publish(1);
    EXPECT_TRUE(refuses(Reason::map_ended, {"published"}, [&] { std::ignore = frame->span<0>(); }));

    const DecoderContext decoder;
    decoder.leave();
    EXPECT_TRUE(refuses(Reason::wrong_stream, {},
                        [&] { std::ignore = chain.try_acquire(decoder.stream()); }));
    demo::EglContext::release();
    EXPECT_TRUE(refuses(Reason::no_gl_context, {}, [&] { std::ignore = chain.latest(); }));
    gl_context().make_current();
    EXPECT_EQ(chain.latest()->serial, 1U);
}

}  // namespace
}  // namespace glcu::test
