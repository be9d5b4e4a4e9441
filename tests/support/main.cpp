#include <gtest/gtest.h>

#include <cstdlib>

/// Runs the tests. A run with skips and no failure has its own exit code, so that CTest shows it.
int main(int argc, char** argv) {
    constexpr int exit_skipped = 77;
    // A forked copy of a process cannot use its CUDA context, so subprocesses start afresh.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    testing::InitGoogleTest(&argc, argv);
    if (RUN_ALL_TESTS() != 0) return EXIT_FAILURE;
    return testing::UnitTest::GetInstance()->skipped_test_count() > 0 ? exit_skipped : EXIT_SUCCESS;
}
