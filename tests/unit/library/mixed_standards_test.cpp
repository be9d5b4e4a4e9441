// One program may pass glcu's objects between C++17 and C++20 files.

#include <gtest/gtest.h>

#include <glcu/jit_options.hpp>
#include <glcu/module.hpp>
#include <glcu/worker.hpp>

#include "unit/library/cxx17_side.hpp"

namespace glcu::test {
namespace {

TEST(MixedStandards, AgreeOnClassSizes) {
    ASSERT_EQ(standard_of_cxx17_side(), 201703);
    EXPECT_EQ(class_sizes_in_cxx17(),
              (std::vector{sizeof(ArgumentBlock), sizeof(Module), sizeof(Kernel),
                           sizeof(JitOptions), sizeof(Worker), sizeof(ContextScope)}));
}

TEST(MixedStandards, ShareAnArgumentBlock) {
    ArgumentBlock block;
    block.add('a');
    const std::vector<Parameter> expected{{0, 1}, {8, 8}, {16, 3}, {20, 4}};
    EXPECT_EQ(append_in_cxx17(block), expected);
    const std::span<const Parameter> layout = block.layout();
    EXPECT_EQ(std::vector(layout.begin(), layout.end()), expected);
}

}  // namespace
}  // namespace glcu::test
