// egl_device() with a fake EGL and the fake CUDA runtime, which has two devices.

#include <tuple>

#include <glcu/egl_device.hpp>

#include "fake_cuda/fake_cuda.hpp"
#include "fake_egl.hpp"
#include "support/checks.hpp"

namespace glcu::test {
namespace {

using EglDevices = std::vector<fake_egl::Device>;

std::array<char, 16> uuid_of(int cuda_device) {
    cudaDeviceProp properties{};
    EXPECT_TRUE(succeeds(cudaGetDeviceProperties(&properties, cuda_device)));
    return std::to_array(properties.uuid.bytes);
}

/// A GPU that CUDA_VISIBLE_DEVICES hides from CUDA.
constexpr std::array<char, 16> hidden_uuid{'h', 'i', 'd', 'd', 'e', 'n'};
const fake_egl::Device software{.nvidia = false};

void expect_found(int cuda_device, int index) {
    EXPECT_EQ(egl_device_index(cuda_device), index);
    EXPECT_EQ(egl_device(cuda_device), fake_egl::handle(index));
}

testing::AssertionResult is_refused(int cuda_device, Reason reason, Words words) {
    EXPECT_TRUE(refuses(reason, words, [&] { std::ignore = egl_device_index(cuda_device); }));
    return refuses(reason, words, [&] { std::ignore = egl_device(cuda_device); });
}

TEST(EglDevice, IsFoundByUuidWhateverTheNumbersSay) {
    fake_egl::configure(EglDevices{{.uuid = hidden_uuid, .cuda_device = 0},
                                   {.uuid = uuid_of(1), .cuda_device = 1},
                                   software,
                                   {.uuid = uuid_of(0), .cuda_device = 2}});
    expect_found(0, 3);
    expect_found(1, 1);
}

TEST(EglDevice, IsFoundByItsCudaNumberWhereThereAreNoUuids) {
    fake_egl::configure(EglDevices{software, {}, {.cuda_device = 1}, {.cuda_device = 0}});
    expect_found(0, 3);
    expect_found(1, 2);
}

TEST(EglDevice, IsNeverAnotherDriversEntryForTheSameGpu) {
    fake_egl::configure(EglDevices{{.nvidia = false, .uuid = uuid_of(0)}, {.uuid = uuid_of(0)}});
    expect_found(0, 1);
}

TEST(EglDevice, IsFoundInALongList) {
    EglDevices devices(99, {.uuid = hidden_uuid});
    devices.push_back({.uuid = uuid_of(0)});
    fake_egl::configure(devices);
    expect_found(0, 99);
}

TEST(EglDevice, ErrorsNameTheCause) {
    fake_egl::configure(EglDevices{{.uuid = uuid_of(0), .cuda_device = 1}, software});
    EXPECT_TRUE(is_refused(1, Reason::no_egl_device, {"CUDA device 1", "other NVIDIA GPUs"}));
    EXPECT_TRUE(is_refused(2, Reason::no_cuda_device, {"no CUDA device 2"}));
    EXPECT_TRUE(is_refused(-1, Reason::no_cuda_device, {"no CUDA device -1"}));
    for (const EglDevices& devices : {EglDevices{}, EglDevices{software}}) {
        fake_egl::configure(devices);
        EXPECT_TRUE(is_refused(0, Reason::no_egl_device, {"no NVIDIA GPU", "\"graphics\""}));
    }
    fake_egl::configure(std::nullopt);
    EXPECT_TRUE(is_refused(0, Reason::no_egl_device, {"EGL_EXT_device_base"}));
    EXPECT_TRUE(succeeds(cudaGetLastError()));
}

}  // namespace
}  // namespace glcu::test
