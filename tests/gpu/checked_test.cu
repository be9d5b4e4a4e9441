// Built with GLCU_CHECKED. A trap makes the CUDA context unusable, so each test that traps runs in
// a process of its own.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include <glcu/fill.cuh>

#include "gpu/kernel_fixture.hpp"
#include "gpu/pattern.cuh"

namespace glcu::test {
namespace {

class Checked : public KernelTest {
protected:
    Checked() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};
INSTANTIATE_TEST_SUITE_P(Routes, Checked, both_routes(), route_name);

__global__ void touch(Surface3D<float> volume, int3 p, Span<float> values, size_t index) {
    volume.write(p, values[index]);
}

/// Prints the kernel's and the unmap's messages, and exits with 0 if the unmap reports a kernel
/// fault.
[[noreturn]] void touch_and_exit(cudaStream_t stream, int3 p, size_t index) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    const GlTexture texture{{GL_TEXTURE_3D, GL_R32F, {4, 5, 6}}};
    const GlBuffer buffer{3 * sizeof(float)};
    const Texture3D<float> volume{texture.name(), KernelTest::options()};
    const Buffer<float> values{buffer.name(), KernelTest::options()};
    ScopedMap mapped{stream, volume, values};
    touch<<<1, 1, 0, stream>>>(mapped.surface(volume), p, mapped.span(values), index);
    cudaStreamSynchronize(stream);
    const auto blamed =
        refuses(Reason::earlier_kernel_fault, {"earlier kernel"}, [&] { mapped.unmap(); });
    std::puts(blamed.message());
    std::fflush(stdout);
    std::_Exit(blamed ? 0 : 1);
}

TEST_P(Checked, FaultNamesTheTexel) {
    EXPECT_EXIT(touch_and_exit(stream(), {1, -2, 3}, 0), testing::ExitedWithCode(0),
                "texel \\(1, -2, 3\\) is outside a surface of 4 x 5 x 6");
}

TEST_P(Checked, FaultNamesTheIndex) {
    EXPECT_EXIT(touch_and_exit(stream(), {}, 3), testing::ExitedWithCode(0),
                "index 3 is outside a span of 3");
}

TEST_P(Checked, FillStaysInside) {
    const GlTexture texture{{GL_TEXTURE_3D, GL_R8, {37, 21, 50}}};
    const Texture3D<unsigned char> volume{texture.name(), options()};
    {
        const ScopedMap mapped{stream(), volume};
        fill(stream(), mapped.surface(volume), Pattern<unsigned char>{1});
    }
    EXPECT_TRUE(same_bytes(texture.read(), pattern_image(texture.extent(), 1, 1)));
}

}  // namespace
}  // namespace glcu::test
