// Worker and Uploader.

#include <atomic>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <vector>

#include <glcu/uploader.hpp>
#include <glcu/worker.hpp>

#include "contract/cuda_context.hpp"

namespace glcu::test {
namespace {

using Workers = ContractTest;

TEST_F(Workers, RunJobsInOrderAndDrainAtShutdown) {
    std::vector<int> order;
    {
        Worker worker;
        for (int i = 0; i < 199; ++i)
            worker.submit([&order, i](cudaStream_t) { order.push_back(i); });
        worker.submit(
            [&](cudaStream_t) { worker.submit([&](cudaStream_t) { order.push_back(199); }); });
    }
    std::vector<int> expected(200);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(order, expected);
}

TEST_F(Workers, FinishTheirStreamAtShutdown) {
    const DeviceBytes memory{stream(), Bytes(64)};
    Worker{}.submit(
        [&](cudaStream_t own) { return cudaMemsetAsync(memory.span<char>().data(), 7, 64, own); });
    EXPECT_TRUE(same_bytes(memory.read(), Bytes(64, std::byte{7})));
}

TEST_F(Workers, GiveBackResultsAndExceptions) {
    Worker worker;
    auto failed = worker.submit([](cudaStream_t) { throw std::domain_error{"no"}; });
    auto moved = worker.submit(
        [value = std::make_unique<int>(5)](cudaStream_t) mutable { return std::move(value); });
    auto thread = worker.submit([](cudaStream_t) { return std::this_thread::get_id(); });
    EXPECT_NE(thread.get(), std::this_thread::get_id());
    EXPECT_THROW(failed.get(), std::domain_error);
    EXPECT_EQ(*moved.get(), 5);
}

TEST_F(Workers, DropWhatAJobHoldsBeforeItsFutureGoes) {
    auto held = std::make_shared<int>();
    Worker worker;
    const auto done = worker.submit([held](cudaStream_t) {});
    done.wait();
    EXPECT_EQ(held.use_count(), 1);
}

TEST_F(Workers, DropWhatAFailedJobHolds) {
    const auto held = std::make_shared<int>();
    Worker worker;
    const auto failed = worker.submit([held](cudaStream_t) { throw std::domain_error{"no"}; });
    failed.wait();
    EXPECT_EQ(held.use_count(), 1);
}

TEST_F(Workers, GiveBackReferences) {
    int value = 0;
    EXPECT_EQ(&Worker{}.submit([&](cudaStream_t) -> int& { return value; }).get(), &value);
}

TEST_F(Workers, TakeJobsFromManyThreads) {
    int total = 0;
    {
        Worker worker;
        std::vector<std::jthread> callers;
        callers.reserve(4);
        for (int caller = 0; caller < 4; ++caller) {
            callers.emplace_back([&] {
                for (int i = 0; i < 100; ++i) worker.submit([&](cudaStream_t) { ++total; });
            });
        }
    }
    EXPECT_EQ(total, 400);
}

TEST_F(Workers, LeaveTheCallersContextAlone) {
    const DecoderContext decoder;
    CUcontext before = current_cuda_context();
    {
        Worker worker{0};
        EXPECT_NE(worker.submit([](cudaStream_t) { return current_cuda_context(); }).get(), before);
    }
    EXPECT_EQ(current_cuda_context(), before);
}

TEST_F(Workers, TakeTheCurrentDeviceUnlessGivenOne) {
    int count = 0;
    int before = 0;
    ASSERT_EQ(cudaGetDeviceCount(&count), cudaSuccess);
    ASSERT_EQ(cudaGetDevice(&before), cudaSuccess);
    ASSERT_EQ(cudaSetDevice(count - 1), cudaSuccess);
    EXPECT_EQ(Worker{}.device(), count - 1);
    EXPECT_EQ(Worker{0}.device(), 0);
    ASSERT_EQ(cudaSetDevice(before), cudaSuccess);
}

TEST_F(Workers, RefuseADeviceThatDoesNotExist) {
    EXPECT_TRUE(refuses(Reason::no_cuda_device, {"device 99"}, [] { const Worker worker{99}; }));
    EXPECT_TRUE(refuses(Reason::no_cuda_device, {"device -1"}, [] { const Worker worker{-1}; }));
}

using Uploaders = ContractTest;

TEST_F(Uploaders, NeverReuseAHalfInFlight) {
    constexpr std::size_t batch = 1000;
    const Bytes all = pattern(20 * batch);
    const DeviceBytes gathered{stream(), Bytes(all.size())};
    Uploader<std::byte> uploader{batch};
    // The host never waits for this stream, so each of the uploader's two buffers is needed again
    // while the GPU is still using it.
    for (std::size_t at = 0; at < all.size(); at += batch) {
        uploader.append(std::span{all}.subspan(at, 300));
        uploader.append(std::span{all}.subspan(at + 300, batch - 300));
        const Span<std::byte> sent = uploader.flush(stream());
        cudaMemcpyAsync(gathered.span<std::byte>().data() + at, sent.data(), sent.size(),
                        cudaMemcpyDefault, stream());
        EXPECT_TRUE(uploader.flush(stream()).empty());
    }
    EXPECT_TRUE(same_bytes(gathered.read(), all));
}

TEST_F(Uploaders, ChangeStreamsAfterAnEmptyFlush) {
    const DeviceBytes gathered{stream(), Bytes(64)};
    Uploader<std::byte> uploader{64};
    uploader.append(pattern(64, 1));
    const Span<std::byte> sent = uploader.flush(stream());
    cudaMemcpyAsync(gathered.span<std::byte>().data(), sent.data(), 64, cudaMemcpyDefault,
                    stream());
    EXPECT_TRUE(uploader.flush(stream()).empty());
    for (const std::uint32_t seed : {2U, 3U}) {
        uploader.append(pattern(64, seed));
        std::ignore = uploader.flush(cudaStreamPerThread);
    }
    EXPECT_TRUE(succeeds(cudaStreamSynchronize(cudaStreamPerThread)));
    EXPECT_TRUE(same_bytes(gathered.read(), pattern(64, 1)));
}

TEST_F(Uploaders, LoseNothingWhenFull) {
    Uploader<int> uploader{4};
    uploader.append(std::vector{1, 2, 3});
    EXPECT_TRUE(refuses(Reason::out_of_capacity, {"2 items", "capacity 4"},
                        [&] { uploader.append(std::vector{8, 9}); }));
    uploader.append(std::vector{4});
    Uploader<int> moved = std::move(uploader);
    const Span<int> sent = moved.flush(stream());
    EXPECT_TRUE(same_bytes(from_device(stream(), sent.data(), sent.size_bytes()),
                           to_bytes(std::vector{1, 2, 3, 4})));
    EXPECT_EQ(moved.size(), 0U);
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"hold 0"}, [] { const Uploader<int> none{0}; }));
}

TEST_F(Uploaders, KeepTheBatchWhenTheStreamIsForeign) {
    Uploader<int> uploader{4};
    uploader.append(std::vector{1});
    const DecoderContext decoder;
    decoder.leave();
    EXPECT_TRUE(
        refuses(Reason::wrong_stream, {}, [&] { std::ignore = uploader.flush(decoder.stream()); }));
    EXPECT_EQ(uploader.flush(stream()).size(), 1U);
}

}  // namespace
}  // namespace glcu::test
