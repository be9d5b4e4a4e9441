#include "contract/contract_test.hpp"

#include <unistd.h>

#include <iostream>

namespace glcu::test {
namespace {

/// Prints the failures so far to standard error, the only output that the parent process shows, and
/// exits.
[[noreturn]] void exit_with_verdict() {
    const auto& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int i = 0; i < result.total_part_count(); ++i) std::cerr << result.GetTestPartResult(i);
    std::exit(result.Failed() ? EXIT_FAILURE : EXIT_SUCCESS);
}

}  // namespace

void ContractTest::SetUp() {
    InteropTest::SetUp();
    if (ready()) begin_runtime_checks();
}

void ContractTest::TearDown() {
    if (!ready()) return;
    for (const std::string& message : messages_.take()) ADD_FAILURE() << "unexpected: " << message;
    end_runtime_checks();
    InteropTest::TearDown();
}

testing::AssertionResult ContractTest::reported(Words words) {
    const auto taken = messages_.take();
    if (taken.size() == 1) return mentions(taken.front(), words);
    return testing::AssertionFailure() << "not one message but " << testing::PrintToString(taken);
}

void ContractTest::in_subprocess(const std::function<void()>& body) {
    EXPECT_EXIT(
        {
            constexpr unsigned patience_seconds = 60;
            alarm(patience_seconds);  // Kills the process if it hangs.
            body();
            exit_with_verdict();
        },
        testing::ExitedWithCode(EXIT_SUCCESS), "");
}

std::string route_name(const testing::TestParamInfo<Route>& info) {
    if (info.param == Route::automatic) return "automatic";
    return info.param == Route::direct ? "direct" : "copy";
}

void to_device(cudaStream_t stream, void* device, std::span<const std::byte> bytes) {
    EXPECT_TRUE(succeeds(
        cudaMemcpyAsync(device, bytes.data(), bytes.size(), cudaMemcpyHostToDevice, stream)));
    EXPECT_TRUE(succeeds(cudaStreamSynchronize(stream)));
}

Bytes from_device(cudaStream_t stream, const void* device, std::size_t size) {
    Bytes bytes(size);
    EXPECT_TRUE(
        succeeds(cudaMemcpyAsync(bytes.data(), device, size, cudaMemcpyDeviceToHost, stream)));
    EXPECT_TRUE(succeeds(cudaStreamSynchronize(stream)));
    return bytes;
}

DeviceBytes::DeviceBytes(cudaStream_t stream, std::span<const std::byte> contents)
    : stream_{stream}, size_{contents.size()} {
    EXPECT_TRUE(succeeds(cudaMalloc(&data_, size_)));
    to_device(stream, data_, contents);
}

DeviceBytes::~DeviceBytes() {
    EXPECT_TRUE(succeeds(cudaStreamSynchronize(stream_)));
    EXPECT_TRUE(succeeds(cudaFree(data_)));
}

}  // namespace glcu::test
