#include <chrono>
#include <iostream>
#include <thread>

#include <glcu/glcu.hpp>
#include <glcu/jit.hpp>
#include <glcu/module.hpp>

#include "common/cuda.hpp"
#include "contract/allocations.hpp"
#include "contract/cuda_context.hpp"
#include "support/gl_objects.hpp"
#include "unit/common/scratch_folder.hpp"
#include "unit/jit/specimens.hpp"

namespace glcu::test {
namespace {

Bytes compiled(const JitOptions& options) {
    return compile({"kernels.cu", kernels_text()}, options).image;
}

const Bytes& cubin() {
    static const Bytes image = compiled({});
    return image;
}

class Modules : public InteropTest {
protected:
    template <class T>
    [[nodiscard]] std::vector<T> read(const T* data, size_t count = 1) const {
        std::vector<T> host(count);
        EXPECT_TRUE(succeeds(
            cudaMemcpyAsync(host.data(), data, count * sizeof(T), cudaMemcpyDefault, stream())));
        EXPECT_TRUE(succeeds(cudaStreamSynchronize(stream())));
        return host;
    }

    [[nodiscard]] int launches(const Module& code) const {
        return read(code.global<int>("launches").data()).front();
    }
};

TEST_F(Modules, DevicesAgreeWithTheRuntime) {
    cudaDeviceProp properties{};
    ASSERT_TRUE(succeeds(cudaGetDeviceProperties(&properties, 0)));
    const Device device = Device::current();
    EXPECT_EQ(devices().at(0), device);
    EXPECT_EQ(device.name(), properties.name);
    EXPECT_EQ(device.memory_bytes(), properties.totalGlobalMem);
    EXPECT_EQ(device.compute_capability(), (ComputeCapability{properties.major, properties.minor}));
    EXPECT_EQ(device.attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE), properties.warpSize);
    EXPECT_TRUE(refuses(Reason::no_cuda_device, {"99"}, [] { static_cast<void>(Device{99}); }));
}

TEST_F(Modules, ScopesRestoreContextsAndLaunchesCheckThem) {
    const Module code{cubin()};
    const Kernel tally = code.kernel("tally");
    CUcontext primary = current_cuda_context();
    std::thread{[&] {
        CUcontext before = current_cuda_context();
        EXPECT_EQ(ContextScope{Device{0}}.handle(), primary);
        EXPECT_EQ(current_cuda_context(), before);
        EXPECT_NO_THROW(tally.launch({.stream = stream()}));
    }}.join();

    const DecoderContext decoder;
    CUcontext other = current_cuda_context();
    EXPECT_TRUE(refuses(Reason::wrong_cuda_context, {"tally"}, [&] { tally.launch({}); }));
    {
        const ContextScope scope{Device{0}};
        EXPECT_EQ(current_cuda_context(), primary);
        EXPECT_TRUE(refuses(Reason::wrong_stream, {"tally"},
                            [&] { tally.launch({.stream = decoder.stream()}); }));
        EXPECT_EQ(launches(code), 1);
        const ContextScope inner{other};
        EXPECT_EQ(current_cuda_context(), other);
    }
    EXPECT_EQ(current_cuda_context(), other);
}

TEST_F(Modules, EveryKindLoadsFromMemoryAndFromAFile) {
    const demo::test::ScratchFolder folder;
    const Bytes ptx = compiled({.output = JitOutput::ptx});
    for (const auto image : {std::span{ptx}, std::span{cubin()}, kernels_fatbin()}) {
        SCOPED_TRACE(testing::Message{} << "the image of " << image.size() << " bytes");
        const auto file =
            folder.write("image", {reinterpret_cast<const char*>(image.data()), image.size()});
        for (const Module& code : {Module{image}, Module::from_file(file)}) {
            code.kernel("tally").launch({.grid = {2, 3}, .block = 5, .stream = stream()});
            EXPECT_EQ(launches(code), 30);
            EXPECT_EQ(code.kernel_names().size(), 5U);
        }
    }
}

TEST_F(Modules, RefusedImagesSayWhy) {
    EXPECT_TRUE(refuses(Reason::invalid_image, {"bad.ptx", "line 4"}, [] {
        static_cast<void>(Module::from_ptx(
            ".version 8.0\n.target sm_75\n.address_size 64\n.entry k() { wrong; }\n", "bad.ptx"));
    }));
    const bool turing = Device::current().compute_capability().major == 7;
    const Bytes foreign =
        compiled({.architecture = turing ? ComputeCapability{9, 0} : ComputeCapability{7, 5}});
    EXPECT_TRUE(refuses(Reason::wrong_architecture, {"compile it for sm_"},
                        [&] { static_cast<void>(Module{foreign}); }));
}

TEST_F(Modules, LookupsNameWhatIsMissing) {
    const Module code{cubin()};
    EXPECT_TRUE(refuses(Reason::unknown_symbol, {"\"taly\"", "tally"},
                        [&] { static_cast<void>(code.kernel("taly")); }));
    EXPECT_TRUE(refuses(Reason::unknown_symbol, {"\"absent\""},
                        [&] { static_cast<void>(code.global("absent")); }));
    EXPECT_TRUE(refuses(Reason::size_mismatch, {"12 bytes"},
                        [&] { static_cast<void>(code.global<double>("weights")); }));
}

TEST_F(Modules, EveryFormPassesAwkwardArguments) {
    const Kernel kernel = Module{cubin()}.kernel("awkward");  // It outlives its Module.
    const LaunchConfig config{.stream = stream()};
    const demo::DeviceArray<double> out{27};
    const float4 four{4, 0, 0, 5};
    const float3 three{6, 0, 7};
    ArgumentBlock block;
    const auto pack = [&](double* to) {
        block.clear();
        block.add('\1')
            .add(2.0)
            .add(to_half(3.0F))
            .add(four)
            .add(true)
            .add(three)
            .add(to)
            .add('\10');
    };
    kernel.launch(config, '\1', 2.0, to_half(3.0F), four, true, three, out.data(), '\10');
    pack(out.data() + 9);
    kernel.launch(config, block);
    pack(out.data() + 18);
    kernel.launch_packed(config, block.bytes());
    for (const int form : {0, 1, 2}) {
        EXPECT_EQ(read(out.data() + 9 * form, 9), (std::vector<double>{1, 2, 3, 4, 5, 1, 6, 7, 8}))
            << "form " << form;
    }
}

TEST_F(Modules, LaunchesAreCheckedAgainstTheKernel) {
    const Kernel weigh = Module{cubin()}.kernel("weigh");
    const Span<float> none;
    const auto mismatch = Reason::argument_mismatch;
    EXPECT_TRUE(refuses(mismatch, {"weigh", "takes 2"}, [&] { weigh.launch({}, none); }));
    EXPECT_TRUE(refuses(mismatch, {"argument 2", "8 bytes"}, [&] { weigh.launch({}, none, 1.0); }));
    EXPECT_TRUE(refuses(mismatch, {"given 0"}, [&] { weigh.launch({}, ArgumentBlock{}); }));
    EXPECT_TRUE(refuses(mismatch, {"takes 20"}, [&] { weigh.launch_packed({}, Bytes(19)); }));
    for (const LaunchConfig& config : {LaunchConfig{.block = 65}, LaunchConfig{.grid = {1, 65536}},
                                       LaunchConfig{.shared_bytes = 1U << 24U}}) {
        EXPECT_TRUE(
            refuses(Reason::launch_limit, {"weigh"}, [&] { weigh.launch(config, none, 1.0F); }));
    }
    EXPECT_NO_THROW(weigh.launch({.grid = 0}, none, 1.0F));
}

TEST_F(Modules, AKernelGetsAllSharedMemory) {
    const int bytes =
        Device::current().attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
    const demo::DeviceArray<int> out{1};
    Module{cubin()}
        .kernel("use_shared")
        .launch({.shared_bytes = static_cast<size_t>(bytes), .stream = stream()}, bytes / 4,
                out.data());
    EXPECT_EQ(read(out.data()).front(), bytes / 4 - 1);
}

TEST_F(Modules, TheRuntimeCapturesALaunch) {
    const Module code{cubin()};
    const Kernel tally = code.kernel("tally");
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t runnable = nullptr;
    ASSERT_TRUE(succeeds(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeGlobal)));
    EXPECT_NO_THROW(tally.launch({.stream = stream()}, ArgumentBlock{}));
    ASSERT_TRUE(succeeds(cudaStreamEndCapture(stream(), &graph)));
    ASSERT_TRUE(succeeds(cudaGraphInstantiate(&runnable, graph, 0)));
    for (int i = 0; i < 3; ++i) EXPECT_TRUE(succeeds(cudaGraphLaunch(runnable, stream())));
    EXPECT_EQ(launches(code), 3);
    EXPECT_TRUE(succeeds(cudaGraphExecDestroy(runnable)));
    EXPECT_TRUE(succeeds(cudaGraphDestroy(graph)));
}

TEST_F(Modules, ALaunchAllocatesNothing) {
    constexpr int rounds = 500;
    const Kernel weigh = Module{cubin()}.kernel("weigh");
    const auto launch = [&] { weigh.launch({.stream = stream()}, Span<float>{}, 1.0F); };
    launch();
    const size_t before = allocations_on_this_thread();
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < rounds; ++i) launch();
    const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
    EXPECT_EQ(allocations_on_this_thread(), before);
    std::cout << "a launch took " << took.count() / rounds << " us of host time, unoptimised\n";
}

TEST_F(Modules, KernelsWorkOnViews) {
    const Module code{cubin()};
    const GlBuffer gl_values{to_bytes(std::vector<float>{1, 2, 3, 4})};
    const GlTexture gl_from{{.extent = {8, 4, 1}}};
    const GlTexture gl_to{{.extent = {8, 4, 1}}};
    Bytes texels = pattern(gl_from.size_bytes());
    gl_from.upload(texels);
    Buffer<float> values{gl_values.name()};
    Texture2D<const uchar4> from{gl_from.name()};
    Texture2D<uchar4> to{gl_to.name()};
    {
        ScopedMap mapped{stream(), values, from, to};
        const float3 factors{10, 20, 30};
        const Span<float> weights = code.global<float>("weights");
        ASSERT_TRUE(succeeds(cudaMemcpyAsync(weights.data(), &factors, weights.size_bytes(),
                                             cudaMemcpyHostToDevice, stream())));
        code.kernel("weigh").launch({.block = 64, .stream = stream()}, mapped.span(values), 0.5F);
        code.kernel("swap_channels")
            .launch({.block = {8, 4}, .stream = stream()}, mapped.sampler(from),
                    mapped.surface(to));
    }
    for (size_t i = 0; i < texels.size(); i += 4) std::swap(texels[i], texels[i + 2]);
    EXPECT_TRUE(same_bytes(gl_to.read(), texels));
    EXPECT_EQ(from_bytes<float>(gl_values.read()), (std::vector{10.5F, 40.5F, 90.5F, 40.5F}));
}

}  // namespace
}  // namespace glcu::test
