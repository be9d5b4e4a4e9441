// The packing of kernel arguments and the validation of a launch, which make no CUDA call.

#include <array>

#include <glcu/detail/module/launch_rules.hpp>

#include "support/bytes.hpp"
#include "support/checks.hpp"

namespace glcu::test {
namespace {

static_assert(KernelArgument<const float*> && KernelArgument<float4>);
static_assert(!KernelArgument<std::vector<int>> && !KernelArgument<int[2]>);

/// The launch limits of a kernel blur(char, double) that uses many registers.
detail::LaunchRules blur() {
    return {"blur", {{0, 1}, {8, 8}}, {1U << 30U, 65535, 65535}, {1024, 1024, 64}, 1024, 256, 4096};
}

TEST(ArgumentBlock, AlignsEachArgument) {
    ArgumentBlock block;
    block.add(1.0).clear();
    block.add('a').add(float3{}).add('b').add(float4{1, 2, 3, 4}).add(short{5});
    EXPECT_EQ(std::vector(block.layout().begin(), block.layout().end()),
              (std::vector<Parameter>{{0, 1}, {4, 12}, {16, 1}, {32, 16}, {48, 2}}));
    EXPECT_EQ(from_bytes<float>(block.bytes().subspan(32)), (std::vector<float>{1, 2, 3, 4}));
}

TEST(ArgumentBlock, RefusesWhatNoKernelTakes) {
    ArgumentBlock block;
    const Bytes most(ArgumentBlock::max_bytes);
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"to 3"}, [&] { block.add_bytes(most, 3); }));
    block.add_bytes(most, 4);
    EXPECT_TRUE(refuses(Reason::out_of_capacity, {"argument 2"}, [&] { block.add('x'); }));
}

TEST(LaunchRules, NameTheKernelAndTheArgument) {
    const auto mismatched = [](std::vector<Parameter> layout, Words words) {
        return refuses(Reason::argument_mismatch, words, [&] { blur().check_layout(layout); });
    };
    EXPECT_NO_THROW(blur().check_sizes(std::array<size_t, 2>{1, 8}));
    EXPECT_TRUE(mismatched({{0, 1}}, {"blur", "takes 2 arguments", "given 1"}));
    EXPECT_TRUE(mismatched({{0, 1}, {4, 4}}, {"argument 2 of 2 has 4 bytes", "takes 8"}));
    EXPECT_TRUE(mismatched({{0, 1}, {4, 8}}, {"argument 2 of 2 is at offset 4", "at 8"}));
    EXPECT_TRUE(refuses(Reason::argument_mismatch, {"have 9"}, [] { blur().check_packed(9); }));
    EXPECT_TRUE(refuses(Reason::argument_mismatch, {"have 24"}, [] { blur().check_packed(24); }));
}

TEST(LaunchRules, NameTheLimit) {
    const auto beyond = [](const LaunchConfig& config, Words words) {
        return refuses(Reason::launch_limit, words, [&] { blur().check_config(config); });
    };
    EXPECT_NO_THROW(blur().check_config({.grid = 0, .block = {16, 16}, .shared_bytes = 4096}));
    EXPECT_TRUE(beyond({.grid = {1, 65536}}, {"blur", "grid of 1x65536x1"}));
    EXPECT_TRUE(beyond({.block = {1, 1, 65}}, {"1024x1024x64"}));
    EXPECT_TRUE(beyond({.block = {8, 0}}, {"no thread"}));
    EXPECT_TRUE(beyond({.block = {16, 17}}, {"272 threads", "allow 256"}));
    EXPECT_TRUE(beyond({.shared_bytes = 4097}, {"4097", "4096"}));
}

}  // namespace
}  // namespace glcu::test
