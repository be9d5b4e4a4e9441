// The demos with CUDA, on a GL loader that drops their work. The GPU itself stays healthy.

#include "support/interop_test.hpp"
#include "unit/common/faulty_gl.hpp"
#include "unit/common/process.hpp"

#include <string>

namespace demo::test {
namespace {

class LostContextOnGpu : public glcu::test::InteropTest {
protected:
    /// `command` succeeds on a healthy context, and fails with exit code 3 on a dead one.
    void expect_detection(const std::string& command, int after) const {
        const Outcome healthy = run_in(folder, with_faulty_gl("none", 0, 60) + command);
        EXPECT_EQ(healthy.exit_code, 0) << command << '\n' << healthy.errors;
        for (const char* fault : {"drop", "reset", "fence"}) {
            const Outcome outcome = run_in(folder, with_faulty_gl(fault, after, 5) + command);
            EXPECT_EQ(outcome.exit_code, 3) << fault << ": " << command;
            EXPECT_NE(outcome.errors.find("context is lost"), std::string::npos) << outcome.errors;
        }
    }

    ScratchFolder folder;
};

TEST_F(LostContextOnGpu, EndsVolumeAndParticles) {
    const std::string options = " --headless --device cuda --size 64x64 --frames 30";
    expect_detection("glcu-volume --resolution 32" + options, 6);
    expect_detection("glcu-particles --count 1000 --renderer splat" + options, 6);
    expect_detection("glcu-particles --count 1000 --mode threaded" + options, 6);
}

TEST_F(LostContextOnGpu, EndsCook) {
    ASSERT_EQ(run_in(folder, "glcu-cook new sample").exit_code, 0);
    expect_detection("glcu-cook run sample.json --headless --size 64x64 --frames 30", 6);
    expect_detection("glcu-cook test sample.json", 1);
}

}  // namespace
}  // namespace demo::test
