// Devices, modules, launches and the compiler.

#include <glcu/jit.hpp>
#include <glcu/module.hpp>

#include "gives.hpp"

namespace api {

static_assert(glcu::ComputeCapability{8, 9} < glcu::ComputeCapability{9, 0});
static_assert(glcu::JitVersion{.major = 12, .minor = 5} < glcu::JitVersion{13, 0});
static_assert(numbered_in_order(glcu::JitOutput::cubin, glcu::JitOutput::ptx));
static_assert(glcu::KernelArgument<glcu::Span<int>> && !glcu::KernelArgument<std::string>);
static_assert(glcu::ArgumentBlock::max_bytes >= 32764);
static_assert(glcu::Parameter{.offset_bytes = 4, .size_bytes = 8} == glcu::Parameter{4, 8});

void use_devices() {
    gives<std::vector<glcu::Device>>(glcu::devices());
    const glcu::Device device{0};
    gives<bool>(device == glcu::Device::current());
    gives<int>(device.ordinal());
    gives<std::string>(device.name());
    gives<glcu::ComputeCapability>(device.compute_capability());
    gives<size_t>(device.memory_bytes());
    gives<int>(device.attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE));
    const glcu::ContextScope primary{device};
    const glcu::ContextScope numbered{0};
    const glcu::ContextScope given{primary.handle()};
    gives<CUcontext>(given.handle());
}

void use_kernel(cudaStream_t stream, const glcu::Kernel& kernel) {
    static_assert(std::copyable<glcu::Kernel>);
    gives<std::string>(kernel.name());
    gives<std::span<const glcu::Parameter>>(kernel.parameters());
    gives<unsigned>(kernel.max_threads());
    gives<int>(kernel.attribute(CU_FUNC_ATTRIBUTE_NUM_REGS));
    gives<CUfunction>(kernel.handle());

    const glcu::LaunchConfig config{
        .grid = {4, 4}, .block = 256, .shared_bytes = 0, .stream = stream};
    kernel.launch(config);
    kernel.launch(config, glcu::Span<int>{}, 1.0F);
    glcu::ArgumentBlock block;
    block.add(1.0F).add_bytes(std::array<std::byte, 4>{}, 4);
    gives<std::span<const glcu::Parameter>>(block.layout());
    kernel.launch(config, block);
    kernel.launch_packed(config, block.bytes());
    block.clear();
}

void use_module(std::span<const std::byte> image) {
    static_assert(std::copyable<glcu::Module>);
    const glcu::Module loaded{image};
    gives<std::string>(glcu::Module{image, "name"}.name());
    gives<glcu::Module>(glcu::Module::from_ptx("text"));
    gives<glcu::Module>(glcu::Module::from_ptx("text", "name"));
    gives<glcu::Module>(glcu::Module::from_file("kernels.cubin"));
    gives<glcu::Kernel>(loaded.kernel("name"));
    gives<std::vector<std::string>>(loaded.kernel_names());
    gives<glcu::Span<std::byte>>(loaded.global("name"));
    gives<glcu::Span<float>>(loaded.global<float>("name"));
    gives<std::string>(loaded.log());
    gives<CUmodule>(loaded.handle());
}

void use_compiler() {
    const glcu::Source source = glcu::Source::from_file("kernels.cu");
    const glcu::JitOptions options{.architecture = glcu::ComputeCapability{9, 0},
                                   .output = glcu::JitOutput::ptx,
                                   .include_paths = {"include"},
                                   .headers = {{.name = "n.h", .text = "#define N 4"}},
                                   .flags = {"--use_fast_math"},
                                   .names = {"blur<float>"}};
    const glcu::Compiled compiled = glcu::compile(source, options);
    gives<std::vector<std::byte>>(compiled.image);
    gives<std::string>(glcu::compile(source).log);
    gives<std::vector<std::string>>(compiled.symbols);
    gives<std::vector<std::filesystem::path>>(glcu::included_files(source));
    gives<std::vector<std::filesystem::path>>(glcu::included_files(source, options));
    gives<glcu::JitVersion>(glcu::jit_version());
    gives<std::vector<glcu::Source>>(glcu::jit_views());
}

}  // namespace api
