// Which frames reach the viewer, with the jobs running on the CPU.

#include "viewer/session/inbox.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

namespace glcu::viewer {
namespace {

class ViewerFrames : public testing::Test {
protected:
    /// Large enough to be skipped.
    static constexpr int3 extent{1024, 300, 1};

    void post(int value, bool force = false) {
        std::ranges::fill(values, value);
        inbox.post(*host, nullptr, {Kind::image, planar(values.data(), extent, 1)},
                   {.force = force});
    }

    /// The value that the next frame is filled with, 0 if none has come, or -1 if it is torn.
    int take() {
        const std::optional<Delivery> delivery = inbox.collect();
        if (!delivery) return 0;
        const Array& array = delivery->header.arrays[0];
        const auto [low, high] =
            std::ranges::minmax(std::span{static_cast<const int*>(array.data), array.pixels()});
        return low == high && static_cast<Word>(low) == delivery->header.serial ? low : -1;
    }

    std::unique_ptr<Processor> host = make_host_processor();
    Inbox inbox{"", std::chrono::hours{1}};
    std::vector<int> values = std::vector<int>(1024 * 300);
};

TEST_F(ViewerFrames, ALoopSkipsFramesUntilTheViewerHasTakenOne) {
    int frame = 0;
    // A frame is also copied after a while, which a busy machine can reach in any one attempt.
    bool skipped = false;
    for (int attempt = 0; attempt < 20 && !skipped; ++attempt) {
        for (int call = 0; call < 8; ++call) post(++frame);
        const int taken = take();
        ASSERT_GT(taken, 0);
        skipped = taken < frame;
    }
    EXPECT_TRUE(skipped);
    EXPECT_EQ(take(), 0);
    post(++frame);
    EXPECT_EQ(take(), frame);
    post(++frame);
    post(++frame, true);
    EXPECT_EQ(take(), frame);
}

TEST_F(ViewerFrames, AFrameThatNobodyTakesIsReplacedAfterAWhile) {
    for (int frame = 1; frame <= 8; ++frame) post(frame);
    std::this_thread::sleep_for(std::chrono::milliseconds{300});
    post(9);
    EXPECT_EQ(take(), 9);
}

TEST_F(ViewerFrames, ACallThatChangesTheOptionsIsNotSkipped) {
    for (int frame = 1; frame <= 8; ++frame) post(frame);
    inbox.post(*host, nullptr, {Kind::image, planar(values.data(), extent, 1)}, {.zoom = 2.0F});
    const Delivery delivery = inbox.collect().value_or(Delivery{});
    EXPECT_EQ(delivery.header.serial, 9U);
    EXPECT_EQ(delivery.options.zoom, 2.0F);
}

TEST_F(ViewerFrames, EachFrameComesWithTheOptionsOfItsCall) {
    constexpr Word frames = 20'000;
    const std::jthread producer{[this] {
        for (Word frame = 1; frame <= frames; ++frame) {
            inbox.post(*host, nullptr, {Kind::image, planar(values.data(), {1, 1, 1}, 1)},
                       {.level = static_cast<double>(frame)});
        }
    }};
    for (Word last = 0; last < frames; std::this_thread::yield()) {
        const std::optional<Delivery> delivery = inbox.collect();
        if (!delivery) continue;
        last = delivery->header.serial;
        ASSERT_EQ(delivery->options.level, static_cast<double>(last));
    }
}

TEST_F(ViewerFrames, NoFrameIsTornOrOlderThanTheLast) {
    constexpr int frames = 300;
    const std::jthread producer{[this] {
        for (int frame = 1; frame <= frames; ++frame) post(frame, true);
    }};
    for (int last = 0; last < frames; std::this_thread::yield()) {
        const int taken = take();
        if (taken == 0) continue;
        ASSERT_GT(taken, last);
        last = taken;
    }
}

TEST(ViewerSlots, AStreamThatLagsCopiesTheFirstFrameAndTheLast) {
    Slots slots;
    Signals signals{.queued = 5};
    std::vector<Word> copied;
    for (Word serial = 1; serial <= 5; ++serial) {
        BeginCopy{&slots, &signals, serial, Overtake::if_last, serial == 1}({});
        if (slots.copying) copied.push_back(serial);
        EndCopy{&slots, &signals, {serial}}({});
    }
    EXPECT_EQ(copied, (std::vector<Word>{1, 5}));
    TakeFrame{&slots, &signals}({});
    EXPECT_EQ(signals.header.serial, 5U);
    EXPECT_EQ(signals.finished, 5U);
}

}  // namespace
}  // namespace glcu::viewer
