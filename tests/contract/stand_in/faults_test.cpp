// Failures that can be injected only with the fake CUDA runtime.

#include <functional>
#include <set>
#include <vector>

#include <glcu/shared_buffer.hpp>
#include <glcu/swap_chain.hpp>
#include <glcu/uploader.hpp>

#include "contract/cuda_context.hpp"
#include "contract/subject.hpp"
#include "fake_cuda/fake_cuda.hpp"

namespace glcu::test {
namespace {

/// Creates, maps, resizes and destroys an owner. Every CUDA call in here is made by glcu.
void live_once(Kind kind, Route route, cudaStream_t stream) {
    Subject subject{kind, {.route = route}};
    for (const int scale : {3, 4}) {
        for (const bool early : {true, false}) {
            ScopedMap mapped{stream, subject.owner()};
            subject.view(mapped);
            if (early) mapped.unmap();
        }
        subject.resize(scale);
    }
    subject.owner().refresh();
}

/// Runs `life` with the CUDA call after the first `calls_before` made to fail. Returns the name of
/// that call, or "" if `life` made too few calls to reach it.
std::string fail_call(int calls_before, const std::function<void()>& life) {
    const fake_cuda::Live before = fake_cuda::live();
    fake_cuda::inject_failure(calls_before, cudaErrorMemoryAllocation);
    try {
        life();
    } catch (const Error& error) {
        EXPECT_EQ(error.reason(), Reason::out_of_memory) << error.what();
        EXPECT_EQ(error.cuda_status(), cudaErrorMemoryAllocation) << error.what();
    }
    std::string call = fake_cuda::end_injection();
    SCOPED_TRACE(testing::Message() << "call " << calls_before << ", " << call);
    EXPECT_EQ(fake_cuda::describe(fake_cuda::live()), fake_cuda::describe(before));
    EXPECT_EQ(fake_cuda::take_violations(), std::vector<std::string>{});
    EXPECT_TRUE(succeeds(cudaGetLastError()));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    // The call that failed may have been the one that restores the thread's capture mode.
    cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
    cudaThreadExchangeStreamCaptureMode(&mode);
    return call;
}

/// Makes each CUDA call in `life` fail in turn, and returns the names of those calls.
std::set<std::string> fail_each_call(MessageLog& messages, const std::function<void()>& life) {
    life();  // The first run looks up the driver's functions, which later runs do not repeat.
    std::set<std::string> failed;
    for (int calls_before = 0; !failed.contains(""); ++calls_before) {
        failed.insert(fail_call(calls_before, life));
        messages.take();
    }
    return failed;
}

using Injection = OwnerTest;
INSTANTIATE_TEST_SUITE_P(
    Each, Injection,
    testing::Combine(testing::Values(Kind::buffer, Kind::array, Kind::renderbuffer), both_routes()),
    owner_name);

TEST_P(Injection, AtEachCallInTurnLeavesNothingBehind) {
    fake_cuda::configure({.move_arrays = true});
    const auto failed = fail_each_call(messages(), [&] { live_once(kind(), route(), stream()); });
    EXPECT_TRUE(failed.contains(route() == Route::direct ? "cudaGraphicsUnmapResources"
                                                         : "cudaStreamSynchronize"));
}

using InjectionBeyondTheCore = ContractTest;

TEST_F(InjectionBeyondTheCore, LeavesNothingOfASharedBuffer) {
    const auto failed = fail_each_call(messages(), [&] {
        const SharedBuffer<int> buffer{100, {.route = Route::copy}};
        ScopedMap mapped{stream(), buffer};
        mapped.unmap();
    });
    EXPECT_TRUE(failed.contains("cudaMemsetAsync"));
}

TEST_F(InjectionBeyondTheCore, LeavesNothingOfASwapChain) {
    const auto failed = fail_each_call(messages(), [&] {
        SwapChain<int, char> chain{100, {.route = Route::copy, .producer_device = 0}};
        chain.try_acquire(stream()).value().publish(100);
        EXPECT_TRUE(chain.latest());
    });
    EXPECT_TRUE(failed.contains("cudaMemcpyAsync"));
}

TEST_F(InjectionBeyondTheCore, LeavesNothingOfAnUploader) {
    const auto failed = fail_each_call(messages(), [&] {
        Uploader<int> uploader{2};
        for (int batch = 0; batch < 3; ++batch) {
            uploader.append(std::vector{batch, batch});
            EXPECT_EQ(uploader.flush(stream()).size(), 2U);
        }
    });
    EXPECT_TRUE(failed.contains("cudaStreamWaitEvent"));
}

using Faults = RouteTest;
INSTANTIATE_TEST_SUITE_P(On, Faults, both_routes(), route_name);

TEST_P(Faults, OfAKernelAreNotBlamedOnTheUnmap) {
    const DecoderContext doomed;
    Subject thrown{Kind::texture_2d, options()};
    Subject told{Kind::buffer, options()};
    {
        ScopedMap throwing{doomed.stream(), thrown.owner()};
        const ScopedMap telling{doomed.stream(), told.owner()};
        thrown.view(throwing);
        fake_cuda::fault_kernel();
        EXPECT_TRUE(refuses(Reason::earlier_kernel_fault,
                            {"earlier kernel", "cudaErrorIllegalAddress"},
                            [&] { throwing.unmap(); }));
    }
    EXPECT_TRUE(reported({"earlier kernel"}));
    EXPECT_TRUE(refuses(Reason::earlier_kernel_fault, {}, [&] { told.touch(doomed.stream()); }));
    thrown.destroy_owner();
    told.destroy_owner();
    EXPECT_EQ(cudaGetLastError(), cudaErrorIllegalAddress);
}

TEST_P(Faults, ThatEndAContextAreEachNamed) {
    const auto expect_named = [](int code, Reason reason, Words words) {
        const DecoderContext doomed;
        const Subject subject{Kind::buffer, options()};
        fake_cuda::fault_kernel(static_cast<cudaError_t>(code));
        EXPECT_TRUE(refuses(reason, words, [&] { subject.touch(doomed.stream()); })) << code;
    };
    expect_named(cudaErrorLaunchTimeout, Reason::kernel_timeout, {"watchdog", "702"});
    for (const int code : {226, 700, 710, 714, 715, 716, 717, 718, 719, 721}) {
        expect_named(code, Reason::earlier_kernel_fault, {"earlier kernel", "context is lost"});
    }
    for (const int code : {810, 911})
        expect_named(code, Reason::cuda_failure, {"outside this program", "context is lost"});
    cudaGetLastError();
}

TEST_P(Faults, OfAMachineWithNoDeviceAreNamed) {
    fake_cuda::configure({.device_count = 0});
    EXPECT_TRUE(refuses(Reason::no_cuda_device, {"no CUDA device"},
                        [] { const Subject subject{Kind::buffer, options()}; }));
}

TEST_P(Faults, OfChoosingAnotherDeviceAreNamed) {
    Subject subject{Kind::texture_2d, options()};
    EXPECT_TRUE(subject.round_trips(stream()));
    cudaStream_t foreign = nullptr;
    ASSERT_TRUE(succeeds(cudaSetDevice(1)));
    ASSERT_TRUE(succeeds(cudaStreamCreate(&foreign)));
    EXPECT_TRUE(refuses(Reason::wrong_cuda_context, {subject.label(), "cudaSetDevice(0)"},
                        [&] { subject.touch(foreign); }));
    ASSERT_TRUE(succeeds(cudaSetDevice(0)));
    EXPECT_TRUE(refuses(Reason::wrong_stream, {"device"}, [&] { subject.touch(foreign); }));

    ASSERT_TRUE(succeeds(cudaSetDevice(1)));
    subject.destroy_owner();
    int device = 0;
    EXPECT_TRUE(succeeds(cudaGetDevice(&device)));
    EXPECT_EQ(device, 1);
    EXPECT_TRUE(succeeds(cudaStreamDestroy(foreign)));
}

}  // namespace
}  // namespace glcu::test
