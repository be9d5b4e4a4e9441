// The demos on a GL context that dies, or is only slow. They run their host references.

#include "common/monitor/watchdog.hpp"
#include "unit/common/faulty_gl.hpp"
#include "unit/common/process.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <optional>
#include <string>

namespace demo::test {
namespace {

const std::string volume = "glcu-volume --device cpu --size 32x32 --resolution 16 --output a.png ";
const std::string particles = "glcu-particles --device cpu --size 32x32 --count 50 --output a.png ";

struct Fault {
    const char* name;
    const char* cause;
};

constexpr std::array<Fault, 7> faults{{{"drop", "does not execute them"},
                                       {"drop-draws", "does not execute them"},
                                       {"drop-dispatches", "does not execute them"},
                                       {"reset", "the driver reset the GPU"},
                                       {"error", "GL_CONTEXT_LOST"},
                                       {"fence", "finished no work for 1 s"},
                                       {"block", "finished no work for 1 s"}}};

class LostContext : public testing::Test {
protected:
    void expect_lost(const std::string& command, const std::string& cause) const {
        const Outcome outcome = run_in(folder, command);
        EXPECT_TRUE(failed_with(outcome, 3, "the OpenGL context is lost")) << command;
        EXPECT_TRUE(failed_with(outcome, 3, cause)) << command;
        EXPECT_FALSE(std::filesystem::exists(folder / "a.png")) << command;
    }

    void expect_picture(const std::string& command) const {
        const Outcome outcome = run_in(folder, command);
        ASSERT_EQ(outcome.exit_code, 0) << command << '\n' << outcome.errors;
        EXPECT_GT(find_subject(read_image(folder / "a.png")).share, 0.01) << command;
    }

    ScratchFolder folder;
};

TEST_F(LostContext, EndsADemoAtTheStart) {
    for (const auto& [fault, cause] : faults) expect_lost(with_faulty_gl(fault, 0) + volume, cause);
}

TEST_F(LostContext, EndsADemoInMidRun) {
    for (const auto& [fault, cause] : faults) {
        for (const std::string& program : {volume, particles}) {
            expect_lost(with_faulty_gl(fault, 6) + program + "--frames 1000000", cause);
        }
    }
}

TEST_F(LostContext, NeverSavesABlackPicture) {
    // The fault begins one fence later each time. The fourth is created after the read-back.
    for (int after = 1; after <= 3; ++after) {
        expect_lost(with_faulty_gl("drop", after) + volume, "does not execute them");
    }
}

TEST_F(LostContext, EndsADemoInAWindow) {
    expect_lost(with_display() + with_faulty_gl("drop", 6, 60) + volume, "does not execute them");
    expect_lost(with_display() + with_faulty_gl("fence", 6) + particles, "finished no work");
}

TEST_F(LostContext, EndsADemoWhileAGpuDriverSpins) {
    expect_lost(with_faulty_gl("spin", 3) + "FAULTY_GL_IS_GPU=1 " + particles, "finished no work");
}

TEST_F(LostContext, IsNotASlowSoftwareRenderer) {
    expect_picture(with_faulty_gl("slow", 1) + volume);
}

TEST_F(LostContext, IsNotASlowGpuWithinTheTimeout) {
    expect_picture(with_faulty_gl("slow", 1, 60) + "FAULTY_GL_IS_GPU=1 " + volume);
}

TEST_F(LostContext, BadTimeoutIsRefused) {
    for (const char* value : {"0 ", "-1 ", "nan ", "5s "}) {
        EXPECT_TRUE(failed_with(run_in(folder, std::string{"GLCU_DEMO_TIMEOUT="} + value + volume),
                                2, "GLCU_DEMO_TIMEOUT takes"));
    }
}

// Without a GPU they get no further than their first check. glcu-gpu-lost-context goes on.
TEST_F(LostContext, EndsTheMinimalExamples) {
    write_image(folder / "in.png", Image::blank({4, 4}));
    for (const char* example : {"buffer", "cameras", "texture2d in.png", "texture3d"}) {
        for (const char* fault : {"drop", "reset", "fence"}) {
            expect_lost(with_display() + with_faulty_gl(fault, 0) + "glcu-minimal-" + example,
                        "stopped executing commands");
        }
    }
}

TEST(WatchdogDeathTest, PauseSuspendsTheTimeout) {
    const auto sleep_past_timeout = [](bool paused) {
        const Watchdog watchdog{Watchdog::Seconds{0.3}, false};
        std::optional<Watchdog::Pause> pause;
        if (paused) pause.emplace();
        std::this_thread::sleep_for(std::chrono::seconds{paused ? 1 : 60});
        std::_Exit(0);
    };
    EXPECT_EXIT(sleep_past_timeout(true), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(sleep_past_timeout(false), testing::ExitedWithCode(3), "finished no work");
}

}  // namespace
}  // namespace demo::test
