// Runs glcu-doctor as a user would. CUDA's devices are hidden, so every machine appears to have no
// GPU.

#include <gtest/gtest.h>

#include "support/checks.hpp"
#include "unit/common/process.hpp"

namespace glcu::test {
namespace {

demo::test::Outcome run_doctor(const std::string& arguments) {
    return run_in(demo::test::ScratchFolder{},
                  "CUDA_VISIBLE_DEVICES= glcu-doctor --headless " + arguments);
}

TEST(Doctor, ReportsGlAndARemedyWithoutAGpu) {
    const auto outcome = run_doctor("");
    EXPECT_TRUE(failed_with(outcome, 3, "cannot work here"));
    EXPECT_TRUE(mentions(outcome.output,
                         {"GL renderer", "through EGL", "CUDA runtime", "Remedy", "nvidia-smi"}));
}

TEST(Doctor, PrintsJsonAlone) {
    const auto outcome = run_doctor("--json");
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_TRUE(outcome.output.starts_with('{') && outcome.output.ends_with("}\n"));
    EXPECT_TRUE(
        mentions(outcome.output, {R"("route": null)", R"("finding": "no_d)", R"("devices": [])"}));
}

TEST(Doctor, RefusesAnUnknownOption) {
    EXPECT_TRUE(failed_with(run_doctor("--jason"), 2, "--jason"));
}

}  // namespace
}  // namespace glcu::test
