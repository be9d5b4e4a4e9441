// NVRTC, and what Module refuses before it needs a GPU.

#include <glcu/jit.hpp>
#include <glcu/module.hpp>

#include "support/bytes.hpp"
#include "support/checks.hpp"
#include "unit/common/scratch_folder.hpp"
#include "unit/jit/specimens.hpp"

namespace glcu::test {
namespace {

using demo::test::ScratchFolder;

constexpr ComputeCapability hopper{9, 0};
constexpr const char* empty_kernel = "extern \"C\" __global__ void k() {}\n";

std::string_view text_of(std::span<const std::byte> image) {
    return {reinterpret_cast<const char*>(image.data()), image.size()};
}

void check_image(std::span<const std::byte> image) {
    detail::BinaryCheck{text_of(image), "x"}.run();
}

void build(const Source& source, JitOptions options = {}) {
    options.architecture = options.architecture.value_or(hopper);
    check_image(compile(source, options).image);
}

TEST(Jit, SourceIncludesTheViewsWithNoPath) {
    const Compiled ptx =
        compile({"kernels.cu", kernels_text()}, {.architecture = hopper, .output = JitOutput::ptx});
    EXPECT_TRUE(mentions(text_of(ptx.image), {".target sm_90", ".entry swap_channels", "sust.b"}));
    EXPECT_EQ(ptx.log, "");
}

TEST(Jit, SourceIncludesTheToolkitsStandardLibrary) {
    EXPECT_NO_THROW(
        build({"a.cu", "#include <cuda/std/cstdint>\n__device__ cuda::std::int8_t x;"}));
}

TEST(Jit, ErrorsGiveFileAndLine) {
    EXPECT_TRUE(refuses(Reason::compile_failed, {"cannot compile op.cu", "op.cu(2)", "misspelt"},
                        [] { build({"op.cu", "\n__global__ void k() { misspelt(); }"}); }));
    EXPECT_TRUE(refuses(Reason::compile_failed, {"h.cuh(3)"}, [] {
        build({"op.cu", "#include <h.cuh>"}, {.headers = {{"h.cuh", "\n\nwrong x;"}}});
    }));
}

TEST(Jit, KeepsWarningsAndTakesFlags) {
    const Compiled compiled =
        compile({"w.cu", "__global__ void k() { int NAME; }"},
                {.architecture = hopper, .flags = {"-DNAME=idle", "-std=c++17"}});
    EXPECT_TRUE(mentions(compiled.log, {"w.cu(1)", "idle"}));
}

TEST(Jit, RefusesBadInputByName) {
    EXPECT_TRUE(refuses(Reason::compile_failed, {"--nonsense"},
                        [] { build({"a.cu", empty_kernel}, {.flags = {"--nonsense"}}); }));
    EXPECT_TRUE(refuses(Reason::compile_failed, {"UTF-8"}, [] { build({"a.cu", {"i\0n\0", 4}}); }));
    EXPECT_TRUE(refuses(Reason::wrong_architecture, {"sm_20"},
                        [] { build({"a.cu", ""}, {.architecture = ComputeCapability{2, 0}}); }));
    const ScratchFolder folder;
    EXPECT_TRUE(refuses(Reason::unreadable_file, {"absent.cu", "No such file"},
                        [&] { build(Source::from_file(folder / "absent.cu")); }));
    EXPECT_TRUE(refuses(Reason::unreadable_file, {"directory"},
                        [&] { static_cast<void>(Module::from_file(folder / "")); }));
}

TEST(Jit, AFutureArchitectureGetsPtx) {
    const Compiled compiled =
        compile({"a.cu", empty_kernel}, {.architecture = ComputeCapability{99, 0}});
    EXPECT_TRUE(mentions(text_of(compiled.image), {".entry k"}));
}

TEST(Jit, InstantiatesTemplates) {
    const Compiled compiled = compile({"t.cu", "template <class T> __global__ void k(T) {}"},
                                      {.architecture = hopper, .names = {"k<float>", "k<int>"}});
    EXPECT_EQ(compiled.symbols, (std::vector<std::string>{"_Z1kIfEvT_", "_Z1kIiEvT_"}));
}

TEST(Jit, FindsAndListsIncludedFiles) {
    const ScratchFolder own;
    const ScratchFolder other;
    const auto near =
        own.write("near.h", "#pragma once\n#include \"near.h\"\n # include <mid.h>\n");
    const auto far = other.write("far.h", "constexpr int n = 1;\n");
    own.write("unused.h", "");
    const Source source = Source::from_file(
        own.write("a.cu",
                  "\xEF\xBB\xBF#include \"near.h\"\r\n// #include \"unused.h\"\r\n"
                  "#include <glcu/span.hpp>\r\n__device__ int x = n;\r\n"));
    const JitOptions options{.include_paths = {other / ""},
                             .headers = {{"mid.h", "\xEF\xBB\xBF#include <far.h>"}}};
    EXPECT_NO_THROW(build(source, options));
    EXPECT_EQ(included_files(source, options), (std::vector{canonical(near), canonical(far)}));
}

void expect_only_whole(std::span<const std::byte> image) {
    EXPECT_NO_THROW(check_image(image));
    for (size_t size = 0; size < image.size(); size += size < 128 ? 1 : 61) {
        ASSERT_TRUE(refuses(Reason::invalid_image, {"cannot load cut"},
                            [&] { static_cast<void>(Module(image.first(size), "cut")); }))
            << size << " of " << image.size();
    }
    EXPECT_THROW(check_image(image.first(image.size() - 1)), Error);
}

TEST(Images, CutImagesNeverReachTheDriver) {
    expect_only_whole(kernels_fatbin());
    for (const ComputeCapability architecture : {ComputeCapability{7, 5}, hopper, {12, 0}}) {
        const Bytes image =
            compile({"kernels.cu", kernels_text()}, {.architecture = architecture}).image;
        if (text_of(image).starts_with("\177ELF")) expect_only_whole(image);
    }
}

TEST(Images, ForeignFilesAreNamed) {
    const auto load = [](std::string_view text) { static_cast<void>(Module::from_ptx(text)); };
    EXPECT_TRUE(refuses(Reason::invalid_image, {"CUDA source"}, [&] { load(empty_kernel); }));
    EXPECT_TRUE(refuses(Reason::invalid_image, {"not PTX"}, [&] { load(text_of(pattern(999))); }));
    EXPECT_TRUE(refuses(Reason::invalid_image, {"for a CPU"},
                        [] { static_cast<void>(Module::from_file("/proc/self/exe")); }));
}

}  // namespace
}  // namespace glcu::test
