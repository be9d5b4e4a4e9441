// The advice for each kind of machine, from made-up facts.

#include <gtest/gtest.h>

#include <glcu/diagnosis.hpp>

#include "support/checks.hpp"

namespace glcu::test {
namespace {

Facts workstation() {
    return {.gl = GlFacts{"NVIDIA Corporation", "NVIDIA RTX A4000", "4.6.0 NVIDIA", "GLX", true},
            .cuda = {13000,
                     13000,
                     cudaSuccess,
                     {{"NVIDIA RTX A4000", {8, 6}}, {"NVIDIA L4", {8, 9}}},
                     0},
            .gl_devices = {0},
            .registration = cudaSuccess,
            .round_trip = RoundTripFacts{350}};
}

Facts with_foreign_gl(const char* vendor, const char* renderer) {
    Facts facts = workstation();
    facts.gl->vendor = vendor;
    facts.gl->renderer = renderer;
    facts.gl_devices.clear();
    facts.registration.reset();
    return facts;
}

void expect_advice(const Facts& facts, Finding finding, std::optional<Route> route, Words cause,
                   Words remedy) {
    const Advice advice = advise(facts);
    EXPECT_EQ(advice.finding, finding);
    EXPECT_EQ(advice.route, route);
    EXPECT_TRUE(mentions(advice.cause, cause));
    EXPECT_TRUE(mentions(advice.remedy, remedy));
}

TEST(Advice, OnAWorkstation) {
    expect_advice(workstation(), Finding::direct_works, Route::direct, {"share memory"}, {});
    EXPECT_EQ(advise(workstation()).remedy, "");
}

TEST(Advice, OnAHybridLaptop) {
    expect_advice(with_foreign_gl("Intel", "Mesa Intel(R) Xe Graphics"), Finding::hybrid_graphics,
                  Route::copy, {"Xe Graphics"},
                  {"__NV_PRIME_RENDER_OFFLOAD=1", "__GLX_VENDOR_LIBRARY_NAME=nvidia"});
}

TEST(Advice, UnderWsl2ThoughTheRendererNamesTheCard) {
    Facts facts = with_foreign_gl("Microsoft Corporation", "D3D12 (NVIDIA RTX A4000)");
    facts.wsl = true;
    expect_advice(facts, Finding::wsl2, Route::copy, {"WSL2"}, {"copy route"});
}

TEST(Advice, OnASoftwareRenderer) {
    expect_advice(with_foreign_gl("Mesa", "llvmpipe (LLVM 15.0.6, 256 bits)"),
                  Finding::software_renderer, Route::copy, {"llvmpipe", "remote desktop"},
                  {"VirtualGL"});
}

TEST(Advice, WhereGlIsOnAnotherCard) {
    Facts facts = workstation();
    facts.gl_devices = {1};
    facts.registration.reset();
    expect_advice(facts, Finding::other_gpu, Route::copy, {"device 1", "is 0"},
                  {"cudaSetDevice(1)"});
    facts.gl->window_system = "EGL";
    expect_advice(facts, Finding::other_egl_device, Route::copy, {"device 1"},
                  {"EGL_CUDA_DEVICE_NV attribute is 0"});
}

TEST(Advice, WhereCudaFindsNoDeviceForNvidiasGl) {
    Facts facts = workstation();
    facts.gl_devices.clear();
    facts.registration.reset();
    expect_advice(facts, Finding::registration_refused, Route::copy, {"no device"},
                  {"EGL and GLX"});
}

TEST(Advice, WhereRegistrationIsRefused) {
    Facts facts = workstation();
    facts.registration = cudaErrorOperatingSystem;
    expect_advice(facts, Finding::registration_refused, Route::copy, {"304"},
                  {"CUDA_VISIBLE_DEVICES"});
}

TEST(Advice, WithoutAUsableDriver) {
    Facts facts = workstation();
    facts.cuda = {0, 13000, cudaErrorInsufficientDriver};
    expect_advice(facts, Finding::no_driver, {}, {"No NVIDIA driver"}, {"nvidia-smi"});
    facts.cuda.driver_version = 12040;
    expect_advice(facts, Finding::old_driver, {}, {"12.4", "13.0"}, {"Update the driver"});
    facts.cuda = {13000, 13000, cudaErrorNoDevice};
    expect_advice(facts, Finding::no_device, {}, {"100"}, {"CUDA_VISIBLE_DEVICES"});
}

TEST(Advice, WithoutAUsableContext) {
    Facts facts = workstation();
    facts.gl = GlFacts{.version = "OpenGL ES 3.2"};
    expect_advice(facts, Finding::gl_too_old, {}, {"OpenGL ES 3.2"}, {"4.5"});
    facts.gl.reset();
    expect_advice(facts, Finding::no_gl_context, {}, {"No OpenGL context"}, {"make it current"});
}

TEST(Advice, AfterAFailedRoundTrip) {
    Facts facts = workstation();
    facts.round_trip->failure = "out of memory";
    expect_advice(facts, Finding::round_trip_failed, Route::direct, {"out of memory"},
                  {"other route"});
}

}  // namespace
}  // namespace glcu::test
