#include "support/interop_test.hpp"

#include <cstdlib>
#include <iostream>
#include <string_view>

#include "support/checks.hpp"

namespace glcu::test {
namespace {

bool gpu_required() {
    const char* value = std::getenv("GLCU_REQUIRE_GPU");
    return value != nullptr && std::string_view{value} == "1";
}

}  // namespace

const demo::EglContext& InteropTest::gl_context() {
    // Never destroyed, since the drivers' exit handlers may run before a static's destructor.
    static const demo::EglContext* const context = [] {
        const auto* made = new demo::EglContext{{.cuda_device = 0}};
        std::cout << "GL renderer: " << glGetString(GL_RENDERER) << '\n';
        return made;
    }();
    return *context;
}

void InteropTest::SetUp() {
    int devices = 0;
    const cudaError_t status = cudaGetDeviceCount(&devices);
    if (status != cudaSuccess || devices == 0) {
        if (gpu_required()) FAIL() << "GLCU_REQUIRE_GPU=1, but: " << cudaGetErrorString(status);
        GTEST_SKIP() << "no CUDA device: " << cudaGetErrorString(status);
    }
    gl_context().make_current();
    ASSERT_TRUE(succeeds(cudaSetDevice(0)));
    ASSERT_TRUE(succeeds(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking)));
}

void InteropTest::TearDown() {
    if (!ready()) return;
    gl_context().make_current();
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}) << "a GL error was left pending";
    EXPECT_TRUE(succeeds(cudaGetLastError())) << "a CUDA error was left pending";
    EXPECT_TRUE(succeeds(cudaStreamSynchronize(stream_)));
    EXPECT_TRUE(succeeds(cudaStreamDestroy(stream_)));
    cudaGetLastError();  // Keeps a failure above from reaching the next test.
}

}  // namespace glcu::test
