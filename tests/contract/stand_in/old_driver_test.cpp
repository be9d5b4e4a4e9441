// glcu on the drivers of CUDA 12.0 to 12.4, which only the fake runtime can imitate.

#include <tuple>

#include <glcu/device.hpp>
#include <glcu/module.hpp>

#include "contract/subject.hpp"
#include "fake_cuda/fake_cuda.hpp"
#include "fake_cuda/modules.hpp"

namespace glcu::test {
namespace {

class OldDriver : public ContractTest {
protected:
    /// Runs `body` in a new process, because glcu keeps the functions that it has looked up.
    void with_driver(int version, const std::function<void()>& body) {
        in_subprocess([&] {
            fake_cuda::configure({.driver_version = version});
            body();
            EXPECT_TRUE(succeeds(cudaGetLastError()));
            EXPECT_EQ(messages().take(), std::vector<std::string>{});
        });
    }

    static Module load_scale() { return Module::from_ptx(".version 8.0"); }

    void expect_every_form_to_launch(const Kernel& scale) {
        const LaunchConfig config{.stream = stream()};
        scale.launch(config, 1.0, 2.0F);
        scale.launch(config, ArgumentBlock{}.add(3.0).add(4.0F));
        scale.launch_packed(config, ArgumentBlock{}.add(5.0).add(6.0F).bytes());
        EXPECT_EQ(fake_cuda::take_launches(),
                  (std::vector<fake_cuda::ScaleArguments>{{1, 2}, {3, 4}, {5, 6}}));
        EXPECT_TRUE(refuses(Reason::launch_limit, {"257 threads"},
                            [&] { scale.launch({.block = 257}, 1.0, 2.0F); }));
    }
};

TEST_F(OldDriver, OfCuda120RunsTheOwnersAndDeviceQueries) {
    with_driver(12000, [&] {
        EXPECT_EQ(Device{0}.name(), "CUDA stand-in");
        EXPECT_EQ(Device{0}.compute_capability(), (ComputeCapability{9, 0}));
        EXPECT_GT(Device{0}.memory_bytes(), 0U);
        EXPECT_NE(ContextScope{1}.handle(), nullptr);
        for (const Route route : {Route::direct, Route::copy}) {
            for (const Kind kind : {Kind::buffer, Kind::texture_2d}) {
                Subject subject{kind, {.route = route}};
                EXPECT_TRUE(subject.round_trips(stream()));
            }
        }
    });
}

TEST_F(OldDriver, BeforeCuda124LaunchesUncheckedAndSaysSo) {
    for (const int version : {12000, 12030}) {
        with_driver(version, [&] {
            const Module code = load_scale();
            const Kernel scale = code.kernel("scale");
            expect_every_form_to_launch(code.kernel("scale"));
            EXPECT_TRUE(reported({"not checked", "driver 550"}));
            EXPECT_TRUE(refuses(Reason::unknown_symbol, {"no kernel \"scal\""},
                                [&] { std::ignore = code.kernel("scal"); }));
            EXPECT_TRUE(refuses(Reason::no_cuda_device,
                                {"cuFuncGetParamInfo", "driver 550", "CUDA 12.4"},
                                [&] { std::ignore = scale.parameters(); }));
            EXPECT_TRUE(refuses(Reason::no_cuda_device,
                                {"cuModuleGetFunctionCount", "driver 550", "CUDA 12.4"},
                                [&] { std::ignore = code.kernel_names(); }));
        });
    }
}

TEST_F(OldDriver, OfCuda124ChecksLaunches) {
    with_driver(12040, [&] {
        const Module code = load_scale();
        const Kernel scale = code.kernel("scale");
        expect_every_form_to_launch(scale);
        EXPECT_EQ(code.kernel_names(), std::vector<std::string>{"scale"});
        EXPECT_EQ(scale.parameters().size(), 2U);
        EXPECT_TRUE(refuses(Reason::argument_mismatch, {"argument 2"},
                            [&] { scale.launch({}, 1.0, 2.0); }));
    });
}

TEST_F(OldDriver, IsAskedForEachFunctionOnlyOnce) {
    const detail::DriverFunction<PFN_cuDeviceGet_v2000> device_get{"cuDeviceGet", 2000};
    CUdevice device = 0;
    const auto second_cuda_call = [&] {
        fake_cuda::inject_failure(1, cudaErrorUnknown);
        device_get(&device, 0);
        return fake_cuda::end_injection();
    };
    EXPECT_EQ(second_cuda_call(), "device_get");  // The first was the lookup.
    EXPECT_EQ(second_cuda_call(), "");
}

TEST_F(OldDriver, IsAskedAgainAfterAFailedLookup) {
    const detail::DriverFunction<PFN_cuDeviceGet_v2000> device_get{"cuDeviceGet", 2000};
    const detail::NoThrowDriverFunction<PFN_cuDeviceGet_v2000> quiet_get{"cuDeviceGet", 2000};
    CUdevice device = 0;
    fake_cuda::inject_failure(0, cudaErrorMemoryAllocation);
    EXPECT_TRUE(
        refuses(Reason::out_of_memory, {"cuGetProcAddress"}, [&] { device_get(&device, 0); }));
    fake_cuda::inject_failure(0, cudaErrorMemoryAllocation);
    EXPECT_EQ(quiet_get(&device, 0), CUDA_ERROR_OUT_OF_MEMORY);
    EXPECT_EQ(device_get(&device, 0), CUDA_SUCCESS);
    EXPECT_EQ(quiet_get(&device, 0), CUDA_SUCCESS);
}

}  // namespace
}  // namespace glcu::test
