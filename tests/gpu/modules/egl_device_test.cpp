// A program of its own, so that egl_device() is called before there is any GL or CUDA context.

#include <glad/gl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <cstdlib>
#include <string_view>
#include <vector>

#include <glcu/device.hpp>
#include <glcu/egl_device.hpp>
#include <glcu/glcu.hpp>

#include "support/checks.hpp"
#include "support/gl_objects.hpp"

namespace glcu::test {
namespace {

EGLDeviceEXT listed_at(int index) {
    const auto query =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::vector<EGLDeviceEXT> listed(static_cast<size_t>(index) + 1);
    EGLint count = 0;
    EXPECT_TRUE(query(index + 1, listed.data(), &count));
    return listed.back();
}

void expect_direct_round_trip() {
    const GlBuffer gl_bytes{Bytes(64)};
    const Buffer<std::byte> bytes{gl_bytes.name()};
    EXPECT_EQ(bytes.route(), Route::direct);
    {
        const ScopedMap mapped{cudaStreamPerThread, bytes};
        EXPECT_TRUE(
            succeeds(cudaMemsetAsync(mapped.span(bytes).data(), 7, 64, cudaStreamPerThread)));
    }
    EXPECT_TRUE(same_bytes(gl_bytes.read(), Bytes(64, std::byte{7})));
}

TEST(EglDevice, AContextOnItTakesTheDirectRoute) {
    if (devices().empty()) {
        const char* required = std::getenv("GLCU_REQUIRE_GPU");
        ASSERT_FALSE(required != nullptr && std::string_view{required} == "1") << "no CUDA device";
        GTEST_SKIP() << "no CUDA device";
    }
    for (const Device device : devices()) {
        SCOPED_TRACE(testing::Message{} << "CUDA device " << device.ordinal());
        EglDevice found = egl_device(device.ordinal());
        EXPECT_EQ(listed_at(egl_device_index(device.ordinal())), found);

        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, found, nullptr);
        ASSERT_TRUE(eglInitialize(display, nullptr, nullptr));
        ASSERT_TRUE(eglBindAPI(EGL_OPENGL_API));
        const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION,
                                            5, EGL_NONE};
        EGLContext context =
            eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        ASSERT_TRUE(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
        ASSERT_NE(gladLoadGL(eglGetProcAddress), 0);
        ASSERT_TRUE(succeeds(cudaSetDevice(device.ordinal())));

        expect_direct_round_trip();

        EXPECT_TRUE(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
        EXPECT_TRUE(eglDestroyContext(display, context));
    }
}

}  // namespace
}  // namespace glcu::test
